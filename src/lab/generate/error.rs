//! Why some random puzzles were not made.

use std::io;
use std::path::PathBuf;

use crate::instance::BuildError;
use crate::run::Stop;

/// Why some random puzzles were not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum GenerateError {
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error(
        "bad --{parameter} {text}: use a whole number, or a range such as 6..22, the lesser first"
    )]
    Values { parameter: &'static str, text: String },
    #[error("--{parameter} {value} cannot be met: {model} has room for at most {most}")]
    NoRoom { model: String, parameter: &'static str, value: u64, most: u64 },
    #[error(
        "--{parameter} {value} was not reached for {model}: every random try met a dead end, so ask for fewer"
    )]
    DeadEnd { model: String, parameter: &'static str, value: u64 },
    #[error("too many {things}: the limit is {limit}")]
    TooMany { things: String, limit: u64 },
    #[error("{} exists with other content: remove it, or choose another folder", .0.display())]
    Exists(PathBuf),
    #[error("cannot write to {}", .path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("no file was written")]
    Stopped(#[from] Stop),
}
