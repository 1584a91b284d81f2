//! The solutions of a puzzle, found when they are asked for.
//!
//! The library hands solutions to a visitor, so the search has a thread of its own, and waits in
//! that visitor between requests.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use puzzlelab::engine::{Run, Task};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::error::Result;
use crate::limits::Limits;
use crate::puzzle::Puzzle;
use crate::search::finished;
use crate::solution::Found;
use crate::worker::Worker;

/// After a request, the search pauses at its first solution that is later than this. A pause at
/// every solution would cost more than finding it.
const SLICE: Duration = Duration::from_millis(1);

enum Message {
    Solution { items: Vec<u32>, pauses: bool },
    End(Result<()>),
}

/// A search that has begun. The requests are dropped first, which ends a pause.
struct Search {
    requests: Sender<()>,
    worker: Worker<Message>,
    is_paused: bool,
    /// A fork of this process has the search, but not its thread.
    process: u32,
}

/// A search that starts at the first `next`. Its owner calls `close`, and no `next` after the end.
#[pyclass(module = "puzzlelab._native")]
pub struct Listing {
    puzzle: Puzzle,
    engine: Engine,
    unique: bool,
    limits: Limits,
    search: Mutex<Option<Search>>,
}

#[pymethods]
impl Listing {
    #[new]
    fn new(puzzle: Puzzle, engine: Engine, unique: bool, limits: Limits) -> Result<Self> {
        engine.0.supports_instance(&*puzzle.instance, Task::List, unique)?;
        Ok(Listing { puzzle, engine, unique, limits, search: Mutex::default() })
    }

    fn next(&mut self, py: Python) -> PyResult<Option<Found>> {
        let (puzzle, begun) = (self.puzzle.clone(), self.search().take());
        let search = begun.map_or_else(|| self.start(), Ok)?;
        let search = self.search().insert(search);
        if search.process != std::process::id() {
            return Err(PyRuntimeError::new_err("the search was begun in another process"));
        } else if std::mem::take(&mut search.is_paused) {
            let _ = search.requests.send(());
        }
        match search.worker.receive(py)? {
            Message::Solution { items, pauses } => {
                search.is_paused = pauses;
                Ok(Some(Found::new(puzzle, items)))
            }
            Message::End(end) => Ok(end.map(|()| None)?),
        }
    }

    /// Ends the search and its thread.
    fn close(&mut self, py: Python) {
        match self.search().take() {
            Some(search) if search.process != std::process::id() => std::mem::forget(search),
            search => py.detach(|| drop(search)),
        }
    }
}

impl Listing {
    fn search(&mut self) -> &mut Option<Search> {
        self.search.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&self) -> PyResult<Search> {
        let (puzzle, engine) = (self.puzzle.instance.clone(), self.engine.0.clone());
        let (unique, limits, (requests, requested)) = (self.unique, self.limits, mpsc::channel());
        let worker = Worker::start(move |leader, messages| {
            let mut pause_at = Instant::now();
            let mut visit = |items: &[u32]| {
                let pauses = Instant::now() >= pause_at;
                let _ = messages.send(Message::Solution { items: items.to_vec(), pauses });
                if pauses {
                    if requested.recv().is_err() {
                        return ControlFlow::Break(());
                    }
                    pause_at = Instant::now() + SLICE;
                }
                ControlFlow::Continue(())
            };
            let run = Run::of(&*puzzle, engine).unique(unique);
            let answer = run.list(&limits.watched(leader), &mut visit);
            let _ = messages
                .send(Message::End(answer.map_err(Into::into).and_then(finished).map(drop)));
        })?;
        Ok(Search { requests, worker, is_paused: false, process: std::process::id() })
    }
}
