//! Formulas in conjunctive normal form, and the constraints that encodings are made of.

pub(crate) mod adder;
pub(crate) mod cardinality;
mod clauses;
mod formula;
#[cfg(test)]
mod testing;
pub(crate) mod totalizer;

pub(crate) use clauses::{Assignment, Cnf};
pub(crate) use formula::{Block, Formula, Lit, Sink};
