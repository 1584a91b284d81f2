//! A search in words: each step of the real search becomes an [`Entry`] that a person can read.
//!
//! An entry's [`Display`](std::fmt::Display) is its line in a trace, and its serialised form is its JSON.

mod event;
mod record;
mod solver;
mod wording;

pub use event::{Action, Event};
pub use record::{Entry, conclusion, conclusion_of, trace, trace_of};
pub use solver::SolverEvent;
