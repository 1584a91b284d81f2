//! Any formula in conjunctive normal form, from a DIMACS file.

mod dimacs;
mod model;
mod picture;
mod puzzle;
mod random;
mod rules;
mod sat;
pub(super) mod words;
