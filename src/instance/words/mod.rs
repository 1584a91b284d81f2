//! From a user's words to a puzzle: the one way in, for the command line, stored files and other front ends.

mod error;
mod given;
pub(crate) mod graph;
mod inline;
mod kind;
mod option;
mod range;

pub use error::BuildError;
pub(crate) use given::{Words, bounded};
pub(crate) use inline::inline;
#[cfg(feature = "cli")]
pub(crate) use kind::Terms;
pub use kind::{Files, Kind};
pub use option::PuzzleOption;
pub(crate) use range::{MOST_PUZZLES, SizeRange, ends};
