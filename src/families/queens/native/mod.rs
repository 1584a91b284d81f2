//! Native algorithms for N-queens.

pub(crate) mod bitboard;
pub(crate) mod constrained;
pub(crate) mod construct;
pub(crate) mod count;
pub(crate) mod givens;
mod lines;
pub(crate) mod repair;
pub(crate) mod textbook;
