//! Every clause has a true literal.
//!
//! Where some variables are hidden, a solver proposes values for them, which are checked like the rest.

use std::ops::ControlFlow::{self, Continue};

use itertools::Itertools;
use varisat::{ExtendFormula, Solver};

use super::puzzle::Clauses;
use crate::instance::check::{Check, Marks, Report, misfit};
use crate::instance::fault::Fault;
use crate::sat::cnf::Lit;

impl Check for Clauses {
    fn check(&self, items: &[u32], holding: &mut Marks, report: Report) -> ControlFlow<()> {
        let is_ordered = (0..).zip(items).all(|(index, item)| item / 2 == index);
        let disorder =
            || (!is_ordered).then(|| Fault::Other("its literals are out of order".to_owned()));
        if let Some(fault) = misfit(self, items, "literals").or_else(disorder) {
            return report(fault);
        }
        holding.reset(2 * self.numbers.len());
        items.iter().for_each(|&item| _ = holding.insert(item as usize));
        let holds =
            |holding: &Marks, clause: &[Lit]| clause.iter().any(|lit| holding.contains(lit.code()));
        let is_hidden = |lit: &Lit| lit.index() >= self.shown;
        let (open, false_): (Vec<_>, Vec<_>) = (1..)
            .zip(self.cnf.iter())
            .filter(|(_, clause)| !holds(holding, clause))
            .partition(|(_, clause)| clause.iter().any(is_hidden));
        for (number, _) in &false_ {
            report(Fault::Other(format!("it makes clause {number} false")))?;
        }
        if open.is_empty() || !false_.is_empty() {
            return Continue(());
        }
        let mut solver = Solver::new();
        open.iter().for_each(|(_, clause)| {
            solver.add_clause(&clause.iter().copied().filter(is_hidden).collect_vec())
        });
        let model = solver.solve().ok().and_then(|_| solver.model()).unwrap_or_default();
        model.iter().filter(|lit| is_hidden(lit)).for_each(|lit| _ = holding.insert(lit.code()));
        match open.iter().all(|(_, clause)| holds(holding, clause)) {
            true => Continue(()),
            false => {
                report(Fault::Other("no values of the hidden variables go with it".to_owned()))
            }
        }
    }
}
