//! A puzzle that Python holds.

use puzzlelab::families;
use pyo3::prelude::*;

use crate::error::Result;
use crate::words::{self, AnyPuzzle, Disk};
use crate::worker;

/// One puzzle, of any family.
#[pyclass(frozen, from_py_object, module = "puzzlelab._native")]
#[derive(Clone)]
pub struct Puzzle(pub AnyPuzzle);

#[pymethods]
impl Puzzle {
    /// The puzzle with these stored words.
    #[new]
    fn new(words: &str) -> Result<Self> {
        Ok(Puzzle(families::parse(words)?))
    }

    /// The puzzle that a user's words name, and the notes of its readers.
    #[staticmethod]
    fn read(py: Python, line: String) -> PyResult<(Self, Vec<String>)> {
        // A file may take long to read, so a long line, or one with a path, gets a thread.
        let has_extension = |word: &str| word.contains('.') && word.contains(char::is_alphabetic);
        let is_small =
            line.len() < 200 && !line.contains('/') && !line.split(' ').any(has_extension);
        let read = move || -> Result<_> {
            let mut disk = Disk::default();
            Ok((Puzzle(words::one(&line, &mut disk)?), disk.notes))
        };
        if is_small { Ok(py.detach(read)?) } else { worker::run(py, move |_| read()) }
    }

    /// The whole puzzle as one line that needs no file.
    fn words(&self) -> String {
        self.0.to_text()
    }

    fn title(&self) -> String {
        self.0.title()
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.words(),)
    }
}

/// The stored words of each puzzle that `line` names, and the notes of their readers.
#[pyfunction]
pub fn puzzles(py: Python, line: String) -> PyResult<(Vec<String>, Vec<String>)> {
    worker::run(py, move |_| {
        let mut disk = Disk::default();
        let cases = words::several(&line, &mut disk)?;
        Ok((cases.iter().map(|case| case.puzzle.to_text()).collect(), disk.notes))
    })
}
