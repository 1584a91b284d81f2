//! Solving and counting.

use std::path::PathBuf;
use std::time::Duration;

use puzzlelab::engine::{Error, Run};
use puzzlelab::format::Record;
use puzzlelab::puzzle::{Answer, Budget, Outcome, Stop};
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::error::{Failure, Result};
use crate::limits::Limits;
use crate::puzzle::Puzzle;
use crate::solution::Found;
use crate::worker;

/// How long a search is tried on the caller's thread alone. A small puzzle takes less time than
/// starting a thread does, and a larger one starts over. No result depends on the number of threads.
const HEAD_START: Duration = Duration::from_millis(1);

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
    Engine(engine): Engine,
    writes_files: bool,
    limits: Limits,
    search: impl Fn(Run, &Budget) -> std::result::Result<Answer, Error> + Send + Sync + 'static,
) -> PyResult<Answer> {
    let starts_programs = engine.sat_setup().is_some_and(|setup| setup.program.is_some());
    let has_head_start = puzzle.is_small && !writes_files && !starts_programs;
    let puzzle = puzzle.instance.clone();
    let attempt =
        move |budget: &Budget| finished(search(Run::of(&*puzzle, engine.clone()), budget)?);
    if has_head_start {
        let mut brief = limits.budget().with_timeout(HEAD_START.min(limits.timeout));
        brief.threads = 1;
        match py.detach(|| attempt(&brief)) {
            Err(Failure::Stopped(Stop::Timeout)) => {}
            ended => return Ok(ended?),
        }
    }
    worker::run(py, move |leader| attempt(&limits.watched(leader)))
}

/// The answer, unless it is unknown.
pub fn finished(answer: Answer) -> Result<Answer> {
    match answer.outcome {
        Outcome::Stopped(stop) => Err(stop.into()),
        _ => Ok(answer),
    }
}
