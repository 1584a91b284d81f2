//! The text that SAT solvers read and write.

pub(crate) mod answer;
pub(crate) mod comment;
