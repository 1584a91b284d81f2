//! Why some words are not a puzzle.

use crate::board::PuzzleError;
use crate::format::error::ReadError;

/// Why some words are not a puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum BuildError {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("cannot read {name}")]
    File { name: String, source: ReadError },
    #[error("--{option} does not go with {kind}, which takes {allowed}")]
    Stray { option: String, kind: &'static str, allowed: String },
    #[error("--{0} is given more than once")]
    Repeated(&'static str),
    #[error("{name} holds {count} puzzles, and this command takes one: choose it with --nth")]
    Several { name: String, count: usize },
    #[error("--{option} takes {keywords} or a file, and there is no file {path}")]
    Keyword { option: &'static str, keywords: String, path: String },
    #[error(
        "bad range {0}: write two sizes, the lesser first, such as 4..12, 4x4..8x8, or 3x10..3x40 with one side fixed"
    )]
    Range(String),
    #[error("{0} is a range of sizes, which is for count and compare: give one size")]
    OneSize(String),
    #[error("{spec} makes too many puzzles: the limit is {limit}")]
    TooMany { spec: String, limit: usize },
    #[error("size {size} of the range {range}")]
    InRange { size: String, range: String, source: Box<BuildError> },
}

impl From<BuildError> for PuzzleError {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Puzzle(error) => error,
            other => PuzzleError::Other(other.to_string()),
        }
    }
}
