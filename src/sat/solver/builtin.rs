//! The built-in solver, varisat, with a budget and a count of its conflicts.

use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;

use varisat::solver::SolverError;
use varisat::{ExtendFormula, ProofFormat};

use super::interface::{Capabilities, SolveResult, Solver};
use super::monitor::{Monitor, Status};
use crate::run::{Budget, Stats};
use crate::sat::cnf::{Lit, Sink};
use crate::sat::error::{Error, Result};

pub(crate) const NAME: &str = "varisat";

pub(super) const CAPABILITIES: Capabilities = Capabilities {
    incremental: true,
    assumptions: true,
    proofs: true,
    conflict_limit: true,
    lists_models: false,
    result_file: false,
};

pub(crate) struct Builtin<'a> {
    solver: varisat::Solver<'a>,
    status: Rc<RefCell<Status>>,
    budget: &'a Budget,
    conflict_limit: u64,
    /// Whether it has given up. varisat would panic if it were asked again.
    is_spent: bool,
    added: u64,
}

impl<'a> Builtin<'a> {
    /// A solver that gives up after about `conflict_limit` conflicts, and may write its proof as DRAT,
    /// all but the final empty clause.
    pub fn new(budget: &'a Budget, conflict_limit: u64, drat: Option<&'a mut dyn Write>) -> Self {
        let monitor = Monitor::new(budget, conflict_limit, drat);
        let status = monitor.status.clone();
        let mut solver = varisat::Solver::new();
        // varisat's own DRAT output cannot take clauses after a solve; its native format can.
        solver.write_proof(monitor, ProofFormat::Varisat);
        Builtin { solver, status, budget, conflict_limit, is_spent: false, added: 0 }
    }
}

impl Builtin<'_> {
    /// Makes `lits` hold in the solves that follow, in place of any earlier assumptions.
    pub fn assume(&mut self, lits: &[Lit]) {
        self.solver.assume(lits);
    }

    /// After "unsatisfiable", assumptions that cannot all hold. They need not be a minimal set.
    pub fn failed_assumptions(&self) -> &[Lit] {
        self.solver.failed_core().unwrap_or_default()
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
    fn solve(&mut self) -> Result<SolveResult> {
        self.budget.check()?;
        if self.is_spent {
            return Ok(SolveResult::ConflictLimit);
        }
        let failure = match self.solver.solve() {
            Ok(_) => {
                return Ok(self
                    .solver
                    .model()
                    .map_or(SolveResult::Unsatisfiable, SolveResult::Model));
            }
            Err(failure) => failure,
        };
        self.budget.check()?;
        match failure {
            _ if self.status.borrow().conflicts >= self.conflict_limit => {
                self.is_spent = true;
                Ok(SolveResult::ConflictLimit)
            }
            SolverError::ProofIoError { cause } => Err(Error::io("cannot write the proof")(cause)),
            other => {
                Err(Error::Solver { solver: NAME.into(), problem: format!("failed: {other}") })
            }
        }
    }

    /// varisat takes no phases, but it saves those of a solve under assumptions.
    fn prefer(&mut self, lits: &[Lit]) -> Result {
        self.assume(lits);
        self.solve()?;
        self.assume(&[]);
        Ok(())
    }

    fn work(&self) -> Stats {
        Stats { conflicts: Some(self.status.borrow().conflicts), ..Stats::default() }
    }
}

impl Drop for Builtin<'_> {
    fn drop(&mut self) {
        self.status.borrow_mut().is_dropped = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn assumptions_hold_until_they_are_replaced() {
        let budget = Budget::default();
        let [a, b, c] = [1, 2, 3].map(Lit::from_dimacs);
        let mut solver = Builtin::new(&budget, u64::MAX, None);
        solver.add(&[!a, !b]).unwrap();
        solver.add(&[a, b, c]).unwrap();

        solver.assume(&[c, a, b]);
        assert!(matches!(solver.solve().unwrap(), SolveResult::Unsatisfiable));
        let mut failed = solver.failed_assumptions().to_vec();
        failed.sort();
        assert_eq!(failed, [a, b]);

        solver.assume(&[!a, !c]);
        assert!(matches!(solver.solve().unwrap(), SolveResult::Model(m) if m == [!a, b, !c]));
    }
}
