//! From a user's words to a puzzle: the one way in, for the command line, stored files and other front ends.

mod error;
mod given;
pub(crate) mod graph;
mod inline;
mod kind;
mod option;

pub use error::BuildError;
pub(crate) use given::Words;
pub(crate) use inline::inline;
pub use kind::{Files, Kind};
pub use option::PuzzleOption;
