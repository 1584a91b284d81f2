//! The pigeonhole principle: it has no solution, and every engine takes long to see that.

mod model;
mod picture;
mod puzzle;
mod rules;
pub(super) mod words;
