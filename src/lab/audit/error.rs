//! Why a file gets no audit at all.

use crate::lab::numbering::NumberingError;
use crate::run::Stop;
use crate::{engine, sat};

/// A fault of the question or of the lab. A fault of the file is part of its [`Audit`](super::Audit).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("a formula for {puzzle} cannot be audited: the limit is {limit} puzzle variables")]
    TooLarge { puzzle: String, limit: usize },
    #[error("audit does not go with {0}, which is a formula already")]
    NoVariables(&'static str),
    #[error(transparent)]
    Numbering(#[from] NumberingError),
    #[error("stopped")]
    Stopped(#[from] Stop),
    #[error(transparent)]
    Engine(engine::Error),
    #[error("the solver's witness does not pass the lab's own check, which is a bug")]
    BadWitness,
}

impl From<engine::Error> for Error {
    fn from(error: engine::Error) -> Self {
        match error {
            engine::Error::Sat(sat::Error::Stopped(stop)) => Error::Stopped(stop),
            other => Error::Engine(other),
        }
    }
}

impl From<sat::Error> for Error {
    fn from(error: sat::Error) -> Self {
        engine::Error::from(error).into()
    }
}
