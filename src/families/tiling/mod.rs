//! Tiling a board with polyominoes.

mod model;
mod picture;
mod puzzle;
mod rules;
mod tiles;
pub(super) mod words;
