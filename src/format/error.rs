//! Why a file cannot be read. Each message names the place and the cause.

use crate::board::PuzzleError;
use crate::run::ByteSize;

/// A file that cannot be read. Lines count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is larger than the limit of {0}")]
    TooLarge(ByteSize),
    #[error("it is {0}, not text")]
    NotText(&'static str),
    #[error("it holds no {0}")]
    Empty(&'static str),
    #[error("line {line}: {cause}")]
    Malformed { line: usize, cause: String },
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("unpacked, it is larger than the limit of {0}")]
    TooLargeUnpacked(ByteSize),
}

impl ReadError {
    pub(crate) fn at(line: usize, cause: impl ToString) -> Self {
        ReadError::Malformed { line, cause: cause.to_string() }
    }
}
