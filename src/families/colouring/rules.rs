//! The two ends of an edge differ in colour.

use std::ops::ControlFlow;

use super::puzzle::{Colouring, vertex_name};
use crate::instance::check::{Check, Marks, Report, misfit};
use crate::instance::fault::Fault;

impl Check for Colouring {
    fn check(&self, colours: &[u32], _: &mut Marks, report: Report) -> ControlFlow<()> {
        if let Some(fault) = misfit(self, colours, "vertices") {
            return report(fault);
        }
        let edges = self.graph.edges().iter();
        edges.filter(|&&(a, b)| colours[a as usize] == colours[b as usize]).try_for_each(
            |&(a, b)| {
                let (a, b) = (vertex_name(&self.graph, a), vertex_name(&self.graph, b));
                report(Fault::Other(format!("the neighbours {a} and {b} have the same colour")))
            },
        )
    }
}
