//! Puzzle files. The content tells the format, never the file's name.
//!
//! Every part of a file is used, or named in a note, or the cause of an error.

mod drawing;
mod graphs;
mod notes;
mod queens;
mod shape;

pub use graphs::{read_graph, read_graph_noted};
pub use notes::Noted;
pub use queens::{read_queens, read_queens_noted};
pub use shape::{read_shape, read_shape_noted};
