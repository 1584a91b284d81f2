//! What every solver does, and what only some can.

use crate::run::Stats;
use crate::sat::cnf::{Lit, Sink};
use crate::sat::error::Result;

/// What a solver can do, as the lab drives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capabilities {
    /// It keeps what it has learnt when it gets more clauses. Any other solver starts over.
    pub incremental: bool,
    /// It solves under assumptions, and says which of them failed.
    pub assumptions: bool,
    /// It writes DRAT proofs.
    pub proofs: bool,
    /// It can be stopped after a number of conflicts. A budget stops every solver.
    pub conflict_limit: bool,
    /// It lists all models in one run, with no clauses to block them.
    pub lists_models: bool,
    /// It writes its answer to a file that is named on its command line.
    pub result_file: bool,
}

/// What a solver says of its clauses.
pub(crate) enum SolveResult {
    /// The literals of a model. A variable that no clause mentions may be missing.
    Model(Vec<Lit>),
    Unsatisfiable,
    /// The solver used up the conflicts that it was allowed, and cannot be asked again.
    ConflictLimit,
}

/// A solver that takes more clauses after each answer.
pub(crate) trait Solver: Sink {
    fn solve(&mut self) -> Result<SolveResult>;

    /// Sets phases: the next solves try these values first. It changes no verdict, and may be ignored.
    fn prefer(&mut self, _lits: &[Lit]) -> Result {
        Ok(())
    }

    /// The conflicts and other work so far, as far as the solver tells.
    fn work(&self) -> Stats;
}
