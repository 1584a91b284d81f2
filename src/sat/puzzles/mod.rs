//! The part of `sat` that takes a puzzle, of any family: solving, exports and certificates.
//!
//! It stands above the families, while the rest of `sat` stands below them.

mod additions;
pub(crate) mod certify;
pub(crate) mod decode;
pub(crate) mod encodings;
pub(crate) mod export;
pub(crate) mod glossary;
pub(crate) mod recheck;
pub(crate) mod size;
pub(crate) mod solve;
mod symmetry;
pub(crate) mod trace;
