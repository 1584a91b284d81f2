//! Every clause has a true literal.
//!
//! Where some variables are hidden, a solver proposes values for them, which are checked like the rest.

use std::ops::ControlFlow::{self, Continue};

use itertools::Itertools;

use super::puzzle::Clauses;
use crate::instance::check::{Check, Marks, Report, misfit};
use crate::instance::fault::Fault;
use crate::run::Budget;
use crate::sat::cnf::{Lit, Sink};
use crate::sat::error::Result;
use crate::sat::solver::builtin::Builtin;
use crate::sat::solver::interface::{SolveResult, Solver};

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
        let hidden =
            open.iter().map(|(_, clause)| clause.iter().copied().filter(is_hidden).collect_vec());
        let budget = holding.budget.get_or_insert_default();
        let model = propose(hidden, budget).unwrap_or_else(|_| {
            holding.stop = holding.budget.as_ref().and_then(|budget| budget.check().err());
            Vec::new()
        });
        model.iter().filter(|lit| is_hidden(lit)).for_each(|lit| _ = holding.insert(lit.code()));
        match open.iter().all(|(_, clause)| holds(holding, clause)) {
            true => Continue(()),
            false => {
                report(Fault::Other("no values of the hidden variables go with it".to_owned()))
            }
        }
    }
}

/// A model of the clauses, or no literals if there is none.
fn propose(mut clauses: impl Iterator<Item = Vec<Lit>>, budget: &Budget) -> Result<Vec<Lit>> {
    let mut solver = Builtin::new(budget, u64::MAX, None);
    clauses.try_for_each(|clause| solver.add(&clause))?;
    Ok(if let SolveResult::Model(model) = solver.solve()? { model } else { Vec::new() })
}
