//! Colouring the vertices of a graph, so that no edge joins two of one colour.

mod cliques;
mod model;
mod picture;
mod puzzle;
mod rules;
pub(super) mod words;
