//! N-queens.

mod engines;
pub(crate) mod files;
mod layouts;
pub(crate) mod native;
mod picture;
pub(crate) mod puzzle;
pub(crate) mod rules;
mod sat;
mod symmetries;
pub(crate) mod words;
