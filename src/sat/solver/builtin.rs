//! The built-in solver, varisat, with a budget and a count of its conflicts.

use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;

use varisat::solver::SolverError;
use varisat::{ExtendFormula, ProofFormat};

use super::monitor::{Meter, Tap};
use super::{Solver, Verdict};
use crate::puzzle::Budget;
use crate::sat::cnf::{Lit, Sink};
use crate::sat::error::{Error, Result};

pub(crate) struct Builtin<'a> {
    solver: varisat::Solver<'a>,
    meter: Rc<RefCell<Meter>>,
    budget: &'a Budget,
    patience: u64,
    added: u64,
}

impl<'a> Builtin<'a> {
    /// A solver that gives up after about `patience` conflicts, and may write its proof as DRAT,
    /// all but the final empty clause.
    pub fn new(budget: &'a Budget, patience: u64, drat: Option<&'a mut dyn Write>) -> Self {
        let tap = Tap::new(budget, patience, drat);
        let meter = tap.meter.clone();
        let mut solver = varisat::Solver::new();
        // varisat's own DRAT output cannot take clauses after a solve; its native format can.
        solver.write_proof(tap, ProofFormat::Varisat);
        Builtin { solver, meter, budget, patience, added: 0 }
    }
}

impl Sink for Builtin<'_> {
    fn add(&mut self, clause: &[Lit]) -> Result {
        self.added += 1;
        self.budget.poll(self.added)?;
        self.solver.add_clause(clause);
        Ok(())
    }
}

impl Solver for Builtin<'_> {
    fn solve(&mut self) -> Result<Verdict> {
        self.budget.check()?;
        let failure = match self.solver.solve() {
            Ok(_) => return Ok(self.solver.model().map_or(Verdict::Unsatisfiable, Verdict::Model)),
            Err(failure) => failure,
        };
        self.budget.check()?;
        match failure {
            _ if self.meter.borrow().conflicts >= self.patience => Ok(Verdict::OutOfPatience),
            SolverError::ProofIoError { cause } => Err(Error::io("cannot write the proof")(cause)),
            other => {
                Err(Error::Solver { solver: "varisat".into(), problem: format!("failed: {other}") })
            }
        }
    }

    fn conflicts(&self) -> Option<u64> {
        Some(self.meter.borrow().conflicts)
    }
}

impl Drop for Builtin<'_> {
    fn drop(&mut self) {
        self.meter.borrow_mut().closed = true;
    }
}
