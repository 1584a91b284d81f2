//! No two pigeons share a hole.

use std::ops::ControlFlow;

use super::puzzle::Pigeonhole;
use crate::instance::check::{Check, Marks, Report, misfit};
use crate::instance::fault::Fault;

impl Check for Pigeonhole {
    fn check(&self, holes: &[u32], taken: &mut Marks, report: Report) -> ControlFlow<()> {
        if let Some(fault) = misfit(self, holes, "pigeons") {
            return report(fault);
        }
        taken.reset(self.holes as usize);
        (1..).zip(holes).filter(|(_, hole)| !taken.insert(**hole as usize)).try_for_each(
            |(pigeon, hole)| {
                report(Fault::Other(format!(
                    "pigeon {pigeon} is not the first in hole {}",
                    hole + 1
                )))
            },
        )
    }
}
