//! What puzzles on boards share: squares, rectangles, their symmetries, and the errors in their words.

mod error;
mod limits;
mod rectangle;
mod square;
mod transform;

pub use error::{PuzzleError, quoted};
pub use limits::MAX_SIZE;
pub use rectangle::Board;
pub use square::Square;
pub(crate) use square::number;
pub use transform::Transform;
