//! What puzzles stand on: squares, rectangles, leapers and graphs, and the errors in their words.

mod error;
mod leaper;
mod limits;
pub(crate) mod names;
mod network;
mod parse;
mod quote;
mod rectangle;
mod square;
mod symmetry;
mod transform;

pub use error::PuzzleError;
pub use leaper::Leaper;
pub use limits::MAX_SIZE;
pub use network::Network;
pub(crate) use parse::number;
pub use quote::quoted;
pub use rectangle::Board;
pub use square::Square;
pub use symmetry::Symmetry;
pub use transform::Transform;
