//! Formulas in conjunctive normal form, and the constraints that encodings are made of.

pub(crate) mod adder;
pub(crate) mod cardinality;
mod formula;

#[cfg(test)]
pub(crate) use formula::testing;
pub(crate) use formula::{Assignment, Block, Cnf, Formula, Lit, Sink};
