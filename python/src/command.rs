//! The `puzzlelab` command, inside an interpreter.

use std::ffi::OsString;
use std::path::PathBuf;

use puzzlelab::cli::{self, Relaunch};
use pyo3::prelude::*;

/// Runs the command, and returns its exit code. `python` with `script` starts it again.
#[pyfunction]
pub fn main(py: Python, arguments: Vec<OsString>, python: PathBuf, script: Vec<OsString>) -> u8 {
    py.detach(|| cli::main(arguments, Some(Relaunch { program: python, arguments: script })))
}
