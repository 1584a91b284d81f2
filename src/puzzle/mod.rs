//! Validated questions and the shape of their answers.
//!
//! A value of these types always makes sense: its squares lie on its board, and its options fit
//! together. Numbers are 0-based here; 1-based ones exist only in reading and writing.
//!
//! A solution is a `&[u32]`. For [`Queens`] it holds the column of each row's queen, top row first.
//! For a [`Tour`] it holds the *places* in the order of the visit: [`Board::cell`] numbers on a
//! board, indices into [`Network::labels`] in a graph. A circuit does not repeat its first place.

mod classes;
mod text;

pub use classes::Classes;

pub use crate::board::{Board, MAX_SIZE, PuzzleError, Square, Transform, quoted};
pub use crate::families::queens::puzzle::Queens;
pub use crate::families::tour::leaper::Leaper;
pub(crate) use crate::families::tour::names;
pub use crate::families::tour::network::Network;
pub use crate::families::tour::puzzle::{Ground, Rules, Symmetry, Tour};
pub(crate) use crate::families::tour::reduction::{Reduction, TourGraph};
pub(crate) use crate::run::End;
pub use crate::run::{
    Answer, Budget, ByteSize, Line, Onward, Outcome, Progress, Stats, Step, Stop, Visitor,
};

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
