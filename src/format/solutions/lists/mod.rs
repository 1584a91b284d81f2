//! Reading solutions that are plain lists or grids, with no order of moves to infer.
//!
//! ```text
//! text ──line──▶ rows of cells ──gather──▶ blocks ──items──▶ entries
//! ```
//!
//! A line is one of `boards`, `pairs` or `numbers`. What looks like a solution is taken for one, even
//! if it is damaged, so that no wrong solution passes as a heading.

mod boards;
mod content;
mod gather;
mod items;
mod line;
mod listing;
mod numbers;
mod pairs;
mod words;

pub(super) use gather::{read, readings};
pub(crate) use listing::Listing;
