//! Solvers behind one interface: add clauses, and ask for a model.

mod builtin;
mod monitor;
mod outside;
mod process;

pub(crate) use builtin::Builtin;
pub(crate) use outside::{Outside, listing_options};

use super::cnf::{Lit, Sink};
use super::error::Result;

/// What a solver says of its clauses.
pub(crate) enum Verdict {
    /// The literals of a model. A variable that no clause mentions may be missing.
    Model(Vec<Lit>),
    Unsatisfiable,
    /// The solver used up the conflicts that it was allowed, and cannot be asked again.
    OutOfPatience,
}

/// A solver that takes more clauses after each answer.
pub(crate) trait Solver: Sink {
    fn solve(&mut self) -> Result<Verdict>;

    /// Whether it lists models without the clauses that block them, so that those cost it nothing.
    fn lists_by_itself(&self) -> bool {
        false
    }

    /// The conflicts so far, if the solver tells.
    fn conflicts(&self) -> Option<u64>;
}
