//! Like pieces that do not attack one another, or that dominate the board.

mod cliques;
mod model;
mod picture;
mod puzzle;
mod rules;
pub(super) mod words;
