//! Formulas in conjunctive normal form, and the constraints that encodings are made of.

pub(crate) mod adder;
pub(crate) mod cardinality;
mod clauses;
mod formula;
mod lex_leader;
#[cfg(test)]
mod testing;
pub(crate) mod totalizer;

pub(crate) use clauses::{Assignment, Cnf};
pub(crate) use formula::{Block, Formula, LinearSink, Lit, Relation, Sink, Term};
pub(crate) use lex_leader::lex_leader;
