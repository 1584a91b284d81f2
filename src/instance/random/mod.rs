//! What a family gives `generate`: its models of random puzzles.

mod draws;
mod generator;

pub(crate) use draws::Draws;
pub use generator::Generator;
pub(crate) use generator::{Extent, MOST_DRAWN, MOST_PLACES};
