//! The kinds of puzzle, one folder each.

pub(crate) mod queens;
pub(crate) mod tour;
