//! Sudoku, with a side of 4, 9, 16 or 25.

mod files;
mod line;
mod model;
mod picture;
mod puzzle;
mod rules;
pub(super) mod words;
