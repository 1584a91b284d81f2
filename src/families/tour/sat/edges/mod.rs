//! `edges`: a variable for each move, and exactly two moves at every square.
//!
//! A model is a set of disjoint cycles, so the formula is completed while it is solved. The cycles
//! are joined wherever two edges can be swapped. If one is left, it is the tour; otherwise each
//! yields a *cut*: the tour must leave its squares. A cut rules the model out, and no tour.

mod clauses;
mod cover;
mod lemma;
mod refine;
mod scheme;
mod tight;

pub(super) use scheme::Edges;
