//! A puzzle that Python holds.

use puzzlelab::families;
use pyo3::prelude::*;

use crate::error::Result;
use crate::words::{self, AnyPuzzle, Disk};
use crate::worker;

/// One puzzle, of any family.
#[pyclass(frozen, from_py_object, module = "puzzlelab._native")]
#[derive(Clone)]
pub struct Puzzle {
    pub instance: AnyPuzzle,
    /// Whether work on it may begin on the caller's thread, where Ctrl-C has to wait.
    pub is_small: bool,
}

#[pymethods]
impl Puzzle {
    /// The puzzle with these stored words.
    #[new]
    fn new(words: &str) -> Result<Self> {
        Ok(Puzzle { instance: families::parse(words)?, is_small: false })
    }

    /// The puzzle that a user's words name, and the notes of its readers.
    #[staticmethod]
    fn read(py: Python, line: String) -> PyResult<(Self, Vec<String>)> {
        let is_small = looks_small(&line);
        let read = move || -> Result<_> {
            let mut disk = Disk::default();
            Ok((Puzzle { instance: words::one(&line, &mut disk)?, is_small }, disk.notes))
        };
        if is_small { Ok(py.detach(read)?) } else { worker::run(py, move |_| read()) }
    }

    /// The whole puzzle as one line that needs no file.
    fn words(&self) -> String {
        self.instance.to_text()
    }

    fn title(&self) -> String {
        self.instance.title()
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.words(),)
    }
}

/// Whether `line` is short, with no path and no size above 99. The cells of a Sudoku are no size.
fn looks_small(line: &str) -> bool {
    const FEWEST_CELLS: usize = 16;
    let is_small = |word: &str| {
        let has_letters = word.contains(char::is_alphabetic);
        let is_path = word.contains('/') || has_letters && word.contains('.');
        let are_cells = !has_letters && word.len() >= FEWEST_CELLS && !word.contains(',');
        let mut numbers = word.split(|c: char| !c.is_ascii_digit());
        !is_path && (are_cells || numbers.all(|digits| digits.len() <= 2))
    };
    line.len() < 200 && line.split_whitespace().all(is_small)
}

/// The stored words of each puzzle that `line` names, and the notes of their readers.
#[pyfunction]
pub fn puzzles(py: Python, line: String) -> PyResult<(Vec<String>, Vec<String>)> {
    worker::run(py, move |_| {
        let mut disk = Disk::default();
        let cases = words::several(&line, &mut disk, &mut Default::default())?;
        Ok((cases.iter().map(|case| case.puzzle.to_text()).collect(), disk.notes))
    })
}
