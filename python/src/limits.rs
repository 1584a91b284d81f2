//! What a call may spend.

use std::ops::ControlFlow;
use std::time::Duration;

use puzzlelab::os::resident_memory;
use puzzlelab::puzzle::{Budget, ByteSize};
use pyo3::prelude::*;

use crate::error::{Failure, Result, require};

/// How often a run looks at its memory, and at its leader.
const INTERVAL: Duration = Duration::from_millis(10);

/// The limits and the seed. The package has checked the range of `threads`.
#[pyclass(frozen, from_py_object, module = "puzzlelab._native")]
#[derive(Clone, Copy)]
pub struct Limits {
    pub timeout: Duration,
    memory: Option<ByteSize>,
    threads: Option<usize>,
    seed: u64,
}

#[pymethods]
impl Limits {
    #[new]
    pub fn new(
        timeout: Option<f64>,
        max_memory: Option<&str>,
        threads: Option<usize>,
        seed: u64,
    ) -> Result<Self> {
        let seconds = timeout.unwrap_or(f64::INFINITY);
        require(seconds > 0.0, "timeout must be a number of seconds above 0, or None")?;
        let timeout = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let memory = max_memory.map(str::parse).transpose().map_err(Failure::Bad)?;
        Ok(Limits { timeout, memory, threads, seed })
    }
}

impl Limits {
    /// A budget whose clock starts now.
    pub fn budget(&self) -> Budget {
        let mut budget = Budget::default().with_timeout(self.timeout);
        budget.memory = self.memory.map_or(budget.memory, |size| size.0);
        budget.threads = self.threads.unwrap_or(budget.threads);
        budget.seed = self.seed;
        budget
    }

    /// The same, for a run that may be long. It also ends when `leader` does, or when the process
    /// has grown by more than the memory limit.
    pub fn watched(&self, leader: &Budget) -> Budget {
        let (leader, before, budget) = (leader.clone(), resident_memory(), self.budget());
        let (run, mut has_begun) = (budget.clone(), false);
        budget.with_hook(INTERVAL, move |_| {
            // The first call comes at once, and reading the memory would be timed with a short run.
            let is_due = std::mem::replace(&mut has_begun, true);
            let growth = if is_due { resident_memory().saturating_sub(before) } else { 0 };
            if let Err(stop) = leader.check().and(run.afford(growth)) {
                run.halt(stop);
            }
            ControlFlow::Continue(())
        })
    }
}
