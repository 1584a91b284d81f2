//! Why there is no verdict.

use crate::format::ReadError;
use crate::lab::numbering::NumberingError;
use crate::run::Stop;
use crate::{engine, sat};

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Engine(#[from] engine::Error),
    #[error(transparent)]
    Sat(#[from] sat::Error),
    #[error(transparent)]
    Numbering(#[from] NumberingError),
    #[error("the file was not read to its end")]
    Stopped(#[from] Stop),
    #[error("engine '{0}' disagrees with the checker about how many solutions there are")]
    Disagreement(String),
}
