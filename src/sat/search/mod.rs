//! Finding the solutions of an encoded puzzle, each exactly once.

mod cube;
pub(crate) mod enumerator;
mod explorer;
pub(crate) mod lemmas;
pub(crate) mod meaning;
pub(crate) mod scheme;
mod team;
