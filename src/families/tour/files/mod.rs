//! Files that give the shape of a board, or a graph.

mod graphs;
mod shape;

pub use graphs::{read_graph, read_graph_noted};
pub use shape::{read_shape, read_shape_noted};
