//! Reading solutions that are plain lists or grids, with no axes or order of moves to infer.
//!
//! ```text
//! text ──line──▶ rows of cells ──gather──▶ blocks ──a puzzle's `Listing`──▶ entries
//! ```

mod gather;
mod line;
mod listing;
mod row;
mod words;

pub(super) use gather::{read, readings};
pub(crate) use listing::Listing;
