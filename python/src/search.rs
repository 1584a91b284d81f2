//! Solving and counting.

use std::path::PathBuf;

use puzzlelab::engine::{Error, Run};
use puzzlelab::format::Record;
use puzzlelab::puzzle::{Answer, Budget, Outcome};
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::error::Result;
use crate::head_start;
use crate::limits::Limits;
use crate::puzzle::Puzzle;
use crate::solution::Found;

/// One solution if there is any, and the result as JSON.
#[pyfunction]
pub fn solve(
    py: Python,
    puzzle: Puzzle,
    engine: Engine,
    certificate: Option<PathBuf>,
    limits: Limits,
) -> PyResult<(Option<Found>, String)> {
    let writes_files = certificate.is_some();
    let search = move |run: Run, budget: &Budget| match &certificate {
        Some(folder) => run.solve_or_certify(folder, budget),
        None => run.solve(budget),
    };
    let mut answer = answer(py, &puzzle, engine, writes_files, limits, search)?;
    let found = answer.solution.take().map(|items| Found::new(puzzle.clone(), items));
    Ok((found, record(&puzzle, &answer, false)?))
}

/// The count as little-endian bytes, and the result as JSON.
#[pyfunction]
pub fn count(
    py: Python,
    puzzle: Puzzle,
    engine: Engine,
    unique: bool,
    limits: Limits,
) -> PyResult<(Vec<u8>, String)> {
    let search = move |run: Run, budget: &Budget| run.unique(unique).count(budget);
    let mut answer = answer(py, &puzzle, engine, false, limits, search)?;
    let count = answer.count.take().expect("a count that was not stopped has a number");
    Ok((count.to_bytes_le(), record(&puzzle, &answer, unique)?))
}

fn record(puzzle: &Puzzle, answer: &Answer, unique: bool) -> Result<String> {
    let mut record = Record::of(&*puzzle.instance, answer);
    record.unique = unique;
    Ok(serde_json::to_string(&record)?)
}

/// The answer of `search`, unless it is stopped.
fn answer(
    py: Python,
    puzzle: &Puzzle,
    engine: Engine,
    writes_files: bool,
    limits: Limits,
    search: impl Fn(Run, &Budget) -> std::result::Result<Answer, Error> + Send + Sync + 'static,
) -> PyResult<Answer> {
    let may_be_brief = puzzle.is_small && !writes_files && !engine.starts_programs();
    let puzzle = puzzle.instance.clone();
    let work =
        move |budget: &Budget| finished(search(Run::of(&*puzzle, engine.0.clone()), budget)?);
    head_start::run(py, may_be_brief, limits, |_| false, work)
}

/// The answer, unless it is unknown.
pub fn finished(answer: Answer) -> Result<Answer> {
    match answer.outcome {
        Outcome::Stopped(stop) => Err(stop.into()),
        _ => Ok(answer),
    }
}
