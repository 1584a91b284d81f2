//! Formulas out, and models back.

use std::ops::ControlFlow;
use std::sync::Arc;

use puzzlelab::lab;
use puzzlelab::puzzle::{Budget, Outcome};
use puzzlelab::sat::{self, Export};
use pyo3::prelude::*;

use crate::limits::Limits;
use crate::puzzle::Puzzle;
use crate::solution::Found;
use crate::words::AnyPuzzle;
use crate::{head_start, worker};

/// The DIMACS text, the name of its encoding, and its numbers of variables and clauses.
#[pyfunction]
pub fn encode(
    py: Python,
    puzzle: Puzzle,
    encoding: Option<String>,
    break_symmetry: bool,
    limits: Limits,
) -> PyResult<(String, &'static str, u64, u64)> {
    let is_small = puzzle.is_small;
    let work = move |budget: &Budget| {
        let mut text = Vec::new();
        let (name, size) = sat::encode_instance(
            &*puzzle.instance,
            encoding.as_deref(),
            break_symmetry,
            &mut text,
            budget,
        )?;
        let [variables, clauses] = [size.variables, size.clauses].map(Option::unwrap_or_default);
        Ok((String::from_utf8(text)?, name, variables, clauses))
    };
    head_start::run(py, is_small, limits, |_| false, work)
}

/// A formula of `encode`, read back.
#[pyclass(frozen, module = "puzzlelab._native")]
pub struct Decoder {
    puzzle: Puzzle,
    export: Arc<Export<AnyPuzzle>>,
}

#[pymethods]
impl Decoder {
    #[new]
    fn new(py: Python, puzzle: Puzzle, dimacs: String) -> PyResult<Self> {
        let export = worker::run(py, move |budget| Ok(Export::parse_any(&dimacs, budget)?))?;
        Ok(Decoder { puzzle, export: Arc::new(export) })
    }

    /// The first solution in a solver's answer, or none if that says "unsatisfiable".
    fn decode(&self, py: Python, answer: String) -> PyResult<Option<Found>> {
        let (puzzle, export) = (self.puzzle.clone(), self.export.clone());
        worker::run(py, move |budget| {
            let mut first = None;
            let decoded = lab::decode(&export, &answer, budget, &mut |items| {
                first = Some(items.to_vec());
                ControlFlow::Break(())
            })?;
            match decoded.outcome {
                Outcome::Stopped(stop) => Err(stop.into()),
                _ => Ok(first.map(|items| Found::new(puzzle, items))),
            }
        })
    }
}
