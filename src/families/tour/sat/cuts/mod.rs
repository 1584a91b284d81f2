//! `edges` and `arcs`: the encodings that are completed by cuts while they are solved.
//!
//! `edges` has a variable for each move, and exactly two moves at every square. `arcs` has one for
//! each direction of a move, and one arc into and one out of every square.
//!
//! Either way, a model is a set of disjoint cycles. The cycles are joined wherever two edges can be
//! swapped (2-opt). If one is left, it is the tour; otherwise each yields a *cut*: the tour must
//! leave its squares. A cut rules the model out, and no tour.
//!
//! After Ohashi, Soh and others, "SAT-Based CEGAR Method for the Hamiltonian Cycle Problem Enhanced
//! by Cut-Set Constraints", SAT 2025.

mod clauses;
mod elimination;
mod hint;
mod lemma;
mod refine;
mod scheme;
mod tight;
mod variables;

pub(super) use scheme::Cuts;
pub(super) use variables::Direction;
