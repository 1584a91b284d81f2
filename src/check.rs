//! Is this a solution? Decided from the rules alone.
//!
//! The checker shares no code with any engine: it tests coordinate differences itself, never an
//! engine's adjacency lists. Every solution passes it before a user sees it.

pub(crate) use crate::families::tour::rules::step;
pub use crate::families::tour::rules::{Traits, traits};
pub use crate::instance::checker::Checker;
pub use crate::instance::fault::Fault;
use crate::puzzle::Puzzle;

impl<'a> Checker<'a> {
    /// A checker for `puzzle`.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Checker::of(puzzle.instance())
    }
}
