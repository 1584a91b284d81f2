//! The four encodings of a tour, and the constraints that they share.

mod arcs;
mod circuit;
mod colours;
mod counter;
mod cuts;
mod encodings;
mod leader;
mod magic;
mod position;
mod size;
mod symmetry;
mod used_edges;

pub(super) use encodings::OWN_ENCODINGS;
