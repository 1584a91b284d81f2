//! Which variable of someone's formula says what about the puzzle.

mod arithmetic;
mod given;
mod numbers;
mod usual;

pub(crate) use given::by_names;
pub use given::{NumberingError, Variables};
pub(crate) use numbers::{Numbering, Vocabularies, vocabularies};
pub(crate) use usual::{exported, usual};
