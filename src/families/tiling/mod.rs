//! Tiling a board with polyominoes.

mod files;
mod labels;
mod model;
mod picture;
mod puzzle;
mod rules;
mod shape;
pub(super) mod words;
