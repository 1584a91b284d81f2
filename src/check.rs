//! Is this a solution? Decided from the rules alone.
//!
//! The checker shares no code with any engine: it tests coordinate differences itself, never an
//! engine's adjacency lists. Every solution passes it before a user sees it.

pub use crate::families::tour::rules::traits;
pub use crate::instance::checker::Checker;
pub use crate::instance::fault::Fault;
pub use crate::instance::marking::Traits;
use crate::puzzle::Puzzle;

impl<'a> Checker<'a> {
    /// A checker for `puzzle`.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Checker::of(puzzle.instance())
    }
}
