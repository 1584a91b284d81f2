//! Validated questions and the shape of their answers.
//!
//! A value of these types always makes sense: its squares lie on its board, and its options fit
//! together. Numbers are 0-based here; 1-based ones exist only in reading and writing.
//!
//! A solution is a `&[u32]`. For [`Queens`] it holds the column of each row's queen, top row first.
//! For a [`Tour`] it holds the *places* in the order of the visit: [`Board::cell`] numbers on a
//! board, indices into [`Network::labels`] in a graph. A circuit does not repeat its first place.

mod board;
mod classes;
mod error;
mod leaper;
pub(crate) mod names;
mod network;
mod queens;
mod reduction;
mod square;
mod text;
mod tour;
mod transform;

pub(crate) use crate::run::End;
pub use crate::run::{
    Answer, Budget, ByteSize, Line, Onward, Outcome, Progress, Stats, Step, Stop, Visitor,
};
pub use board::Board;
pub use classes::Classes;
pub use error::{PuzzleError, quoted};
pub use leaper::Leaper;
pub use network::Network;
pub use queens::Queens;
pub(crate) use reduction::{Reduction, TourGraph};
pub use square::Square;
pub use tour::{Ground, Rules, Symmetry, Tour};
pub use transform::Transform;

/// The most squares of a tour's board, vertices of a graph, and queens on a board.
pub const MAX_SIZE: u32 = 100_000_000;

/// A question that the lab can answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// Place queens so that none attacks another.
    Queens(Queens),
    /// Visit every square of a board, or every vertex of a graph, once.
    Tour(Tour),
}

impl Puzzle {
    /// How many items each solution holds.
    pub fn solution_len(&self) -> usize {
        match self {
            Puzzle::Queens(queens) => queens.size() as usize,
            Puzzle::Tour(tour) => tour.length(),
        }
    }
}

impl From<Queens> for Puzzle {
    fn from(queens: Queens) -> Self {
        Puzzle::Queens(queens)
    }
}

impl From<Tour> for Puzzle {
    fn from(tour: Tour) -> Self {
        Puzzle::Tour(tour)
    }
}
