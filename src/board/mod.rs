//! What puzzles on boards share: squares, rectangles, their symmetries, and the errors in their words.

mod error;
mod limits;
mod parse;
mod quote;
mod rectangle;
mod square;
mod symmetry;
mod transform;

pub use error::PuzzleError;
pub use limits::MAX_SIZE;
pub(crate) use limits::{MAX_LEAPS, MAX_NAME_CHARS};
pub(crate) use parse::number;
pub use quote::quoted;
pub use rectangle::Board;
pub use square::Square;
pub use symmetry::Symmetry;
pub use transform::Transform;
