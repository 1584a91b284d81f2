//! The three encodings of a tour, and the constraints that they share.

mod arcs;
mod circuit;
mod colours;
mod counter;
mod edges;
mod encodings;
mod leader;
mod magic;
mod position;
mod size;
mod symmetry;
mod used_edges;
