//! The steps of the two solvers, as a trace shows them.

use crate::sat::cnf::Lit;
use crate::sat::error::Result;

/// Receives each step, and may end the search with an error.
pub(crate) type SolverObserver<'a> = &'a mut dyn FnMut(SolverStep) -> Result;

/// One step of DPLL or CDCL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SolverStep {
    /// `literal` is assumed, and begins `level`.
    Decide { literal: Lit, level: usize },
    /// `literal` must hold, as all the others of `clause` are false.
    Propagate { literal: Lit, level: usize, clause: Vec<Lit>, source: Source },
    /// All literals of `clause` are false.
    Conflict { clause: Vec<Lit>, source: Source },
    /// `clause` follows from the others. After the backjump it forces its first literal.
    Learn { clause: Vec<Lit> },
    /// All assignments above `level` are undone.
    Backjump { level: usize },
}

/// Where a clause came from. The clauses of each kind are numbered in their order, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Formula(usize),
    Learnt(usize),
}
