//! The three encodings of a tour, and the constraints that they share.

mod arcs;
mod circuit;
mod colours;
mod counter;
pub(crate) mod edges;
mod magic;
mod position;
mod symmetry;

pub(crate) use counter::{Counter, moduli};
pub(crate) use edges::clauses::LemmaWriter;
pub(crate) use edges::scheme::Edges;
pub(crate) use position::Position;
