//! Langford pairs. It is a small family, and the one to copy.

mod model;
mod picture;
mod puzzle;
mod rules;
pub(super) mod words;
