//! Why a description is not a puzzle. Each message names the value and what is allowed.

use super::limits::{MAX_LEAPS, MAX_NAME_CHARS, MAX_SIZE};
use super::quote::quoted;
use super::square::Square;

/// A fault in the description of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum PuzzleError {
    #[error("bad number of queens {}: use a whole number from 1 to {MAX_SIZE}", quoted(.0))]
    QueensSize(String),
    #[error("bad board size {}: use WxH or N with sides of at least 1, such as 8x8", quoted(.0))]
    BoardSize(String),
    #[error("the board {} is too large: the limit is {MAX_SIZE} squares", quoted(.0))]
    BoardTooLarge(String),
    #[error("bad square {}: write a file and a rank, such as a1, or (x,y) from (0,0)", quoted(.0))]
    Square(String),
    #[error("square {square} is off the board, which runs from a1 to {last}")]
    OffBoard { square: Square, last: Square },
    #[error(
        "unknown piece {}: use knight, camel, giraffe, zebra, antelope, or leaps such as 0,3+2,2",
        quoted(.0)
    )]
    Piece(String),
    #[error("the leap 0,0 goes nowhere: at least one of its two numbers must be 1 or more")]
    NullLeap,
    #[error("the piece has {0} leaps: use 1 to {MAX_LEAPS}")]
    LeapCount(usize),
    #[error("unknown symmetry {}: use half-turn, quarter-turn or mirror", quoted(.0))]
    Symmetry(String),
    #[error("every square is a hole: a board needs at least one square")]
    NoSquares,
    #[error("the graph has {0} vertices: use 1 to {MAX_SIZE}")]
    VertexCount(usize),
    #[error("the graph has no vertex {}: its numbers run from {first} to {last}", quoted(.name))]
    Vertex { name: String, first: u32, last: u32 },
    #[error("square {0} is a hole: a tour must start and end on a square of the board")]
    OnHole(Square),
    #[error("--start and --end are both {0}: name two places, or use --closed for a circuit")]
    StartIsEnd(String),
    #[error("--end does not go with --closed or --symmetry, as a circuit has no end: use --start")]
    EndOfCircuit,
    #[error("--symmetry and --magic need a board: a graph takes --start, --end and --closed")]
    NeedsBoard,
    #[error("cannot read {} as part of a puzzle such as 'tour 6x6 --closed'", quoted(.0))]
    Text(String),
    #[error("the graph has no vertex {}: it has names such as {}", quoted(.name), quoted(.example))]
    NamedVertex { name: String, example: String },
    #[error("bad vertex name {}: use 1 to {MAX_NAME_CHARS} printable characters", quoted(.0))]
    VertexName(String),
    #[error("{0}")]
    Other(String),
}
