//! Tours of boards and graphs.

mod engines;
pub(crate) mod files;
mod layouts;
pub(crate) mod leaper;
mod marking;
pub(crate) mod names;
pub(crate) mod native;
pub(crate) mod network;
mod picture;
pub(crate) mod puzzle;
pub(crate) mod reduction;
pub(crate) mod rules;
mod sat;
mod symmetries;
mod vocabulary;
pub(crate) mod words;
