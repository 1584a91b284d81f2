//! Reading and writing puzzle and solution files: text, JSON and SVG.

pub(crate) mod archive;
pub(crate) mod diagram;
pub(crate) mod error;
mod line;
pub(crate) mod puzzles;
mod record;
pub(crate) mod solutions;
pub(crate) mod spelling;
pub(crate) mod svg;
pub(crate) mod text;
mod writer;

pub use error::ReadError;
pub use puzzles::graphs::{read_graph, read_graph_noted};
pub use puzzles::notes::Noted;
pub use puzzles::shape::{read_shape, read_shape_noted};
pub use record::{Items, Record, Status};
pub use text::{MAX_FILE, MAX_LINE, MAX_NESTING, MAX_PUZZLE_FILE, decode_text, read_text};
pub use writer::{Format, SolutionWriter, line};

pub use crate::families::queens::files::{read_queens, read_queens_noted};
