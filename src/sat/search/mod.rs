//! Finding the solutions of an encoded puzzle, each exactly once.

pub(crate) mod cube;
pub(crate) mod enumerator;
pub(crate) mod scheme;
