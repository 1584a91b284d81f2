//! What a family of puzzles gives the lab, one concern a file.
//!
//! An [`Instance`] is one puzzle of any family. A [`Kind`] builds instances from a user's words, and
//! [`families`](crate::families) lists the kinds.

pub(crate) mod check;
pub(crate) mod checker;
pub(crate) mod classes;
pub(crate) mod dimensions;
pub(crate) mod engines;
pub(crate) mod fault;
pub(crate) mod formulas;
pub(crate) mod interface;
pub(crate) mod marking;
pub(crate) mod notation;
pub(crate) mod picture;
pub(crate) mod random;
pub(crate) mod symmetries;
pub(crate) mod vocabulary;
pub(crate) mod words;

pub use interface::{AsInstance, Instance};
pub use random::Generator;
pub use words::{BuildError, Files, Kind, PuzzleOption};
