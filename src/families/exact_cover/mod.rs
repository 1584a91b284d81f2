//! Any exact cover, from a file in the format of Knuth's DLX programs.

mod dlx;
mod model;
mod picture;
mod puzzle;
mod rules;
pub(super) mod words;
