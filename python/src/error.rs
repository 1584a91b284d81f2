//! The library's errors as Python's exceptions.

use std::error::Error;

use itertools::Itertools;
use puzzlelab::puzzle::{Stop, quoted};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::import_exception!(puzzlelab, Stopped);

pub type Result<T> = std::result::Result<T, Failure>;

/// Why a call has no result. It needs no interpreter, so any thread can make one.
#[derive(Debug)]
pub enum Failure {
    /// `ValueError`, with its message.
    Bad(String),
    /// `Stopped`.
    Stopped(Stop),
}

impl<E: Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let causes = || std::iter::successors(Some(&error as &dyn Error), |&cause| cause.source());
        match causes().find_map(|cause| cause.downcast_ref::<Stop>()) {
            Some(stop) => Failure::Stopped(stop.clone()),
            None => Failure::Bad(causes().join(": ")),
        }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Bad(message) => PyValueError::new_err(message),
            Failure::Stopped(stop) => Stopped::new_err(stop.to_string()),
        }
    }
}

/// Fails with `message` unless `holds`.
pub fn require(holds: bool, message: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Failure::Bad(message.to_owned())) }
}

/// For `map_err`: the text that was given for a keyword cannot be read.
pub fn unreadable<E: Error>(keyword: &str, text: &str) -> impl FnOnce(E) -> Failure {
    move |cause| Failure::Bad(format!("bad {keyword} {}: {cause}", quoted(text)))
}

/// What `write` writes, as text.
pub fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}
