//! The text that SAT solvers read and write. It holds nothing of the lab's own header.

pub(crate) mod answer;
pub(crate) mod comment;
pub(crate) mod read;
pub(crate) mod submission;
pub(crate) mod write;
