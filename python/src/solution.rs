//! A solution that Python holds, and the ways to show it.

use clap::ValueEnum;
use itertools::Itertools;
use puzzlelab::format::{Format, Items, Record, SolutionWriter};
use puzzlelab::puzzle::{Answer, Outcome, Stats};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::error::{Failure, Result, written};
use crate::puzzle::Puzzle;

/// A solution that has passed the checker, with its puzzle.
#[pyclass(frozen, module = "puzzlelab._native")]
pub struct Found {
    #[pyo3(get)]
    puzzle: Puzzle,
    items: Vec<u32>,
}

#[pymethods]
impl Found {
    /// Python calls this only to unpickle one.
    #[new]
    pub fn new(puzzle: Puzzle, items: Vec<u32>) -> Self {
        Found { puzzle, items }
    }

    fn __getnewargs__(&self) -> (Puzzle, Vec<u32>) {
        (self.puzzle.clone(), self.items.clone())
    }

    /// The number of the library's items, which is about the size of its picture.
    fn size(&self) -> usize {
        self.items.len()
    }

    /// Its items, as JSON lists them.
    fn items(&self, py: Python) -> PyResult<Py<PyAny>> {
        let answer = Answer {
            engine: String::new(),
            outcome: Outcome::Solved,
            solution: Some(self.items.clone()),
            count: None,
            stats: Stats::default(),
        };
        let record = Record::of(&*self.puzzle.instance, &answer);
        match (record.solution, record.names) {
            (Some(Items::Numbers(numbers)), _) => numbers.into_py_any(py),
            (Some(Items::Squares(squares)), _) => {
                squares.iter().map(ToString::to_string).collect_vec().into_py_any(py)
            }
            (None, Some(names)) => names.into_py_any(py),
            (None, None) => record.literals.unwrap_or_default().into_py_any(py),
        }
    }

    /// The solution in a format, or else in the most readable text.
    fn show(&self, py: Python, format: Option<&str>, numbers: bool) -> Result<String> {
        let puzzle = &*self.puzzle.instance;
        let format = format.map(|name| Format::from_str(name, true)).transpose();
        let format = format.map_err(Failure::Bad)?.unwrap_or_else(|| Format::readable_for(puzzle));
        let of_numbers = || Some(format!("numbers {}", format.numbers_obstacle_for(puzzle)?));
        if let Some(obstacle) = format.obstacle_for(puzzle).or(numbers.then(of_numbers).flatten()) {
            return Err(Failure::Bad(obstacle));
        }
        py.detach(|| {
            let mut writer = SolutionWriter::of(puzzle, format, "").numbers(numbers);
            written(|out| writer.write(out, &self.items).and_then(|()| writer.finish(out)))
        })
    }
}
