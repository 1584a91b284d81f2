//! What a run may spend, and the way to stop it and to watch it from outside.

use std::num::NonZero;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::{ByteSize, Stop};
use crate::os::free_memory;

/// The limits and the seed of a run. Clones share their progress, and are halted together.
#[derive(Clone, Debug)]
pub struct Budget {
    /// When to give up.
    pub deadline: Option<Instant>,
    /// The most bytes to use.
    pub memory: u64,
    /// The most threads to use.
    pub threads: usize,
    /// The seed of every random choice.
    pub seed: u64,
    /// How far the run has come.
    pub progress: Arc<Progress>,
    halted: Arc<OnceLock<Stop>>,
}

impl Default for Budget {
    /// No deadline, three quarters of the free memory, all cores, and seed 0.
    fn default() -> Self {
        Budget {
            deadline: None,
            memory: free_memory() / 4 * 3,
            threads: std::thread::available_parallelism().map_or(1, NonZero::get),
            seed: 0,
            progress: Arc::default(),
            halted: Arc::default(),
        }
    }
}

impl Budget {
    /// The same budget, ending `timeout` from now.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Budget { deadline: Instant::now().checked_add(timeout), ..self }
    }

    /// Stops the run at its next check, from any thread. The first reason stands.
    pub fn halt(&self, reason: Stop) {
        self.halted.get_or_init(|| reason);
    }

    /// Fails once the run must stop. This reads the clock, so hot loops use [`Budget::poll`].
    pub fn check(&self) -> Result<(), Stop> {
        if let Some(reason) = self.halted.get() {
            return Err(reason.clone());
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Stop::Timeout),
            _ => Ok(()),
        }
    }

    /// Checks the budget at every 1024th value of a running count of cheap steps.
    #[inline]
    pub fn poll(&self, steps: u64) -> Result<(), Stop> {
        if steps.is_multiple_of(1024) { self.check() } else { Ok(()) }
    }

    /// Fails if `bytes` is more than the run may use. Call it before a large allocation.
    pub fn afford(&self, bytes: u64) -> Result<(), Stop> {
        if bytes > self.memory { Err(Stop::Memory(ByteSize(self.memory))) } else { Ok(()) }
    }
}

/// Steps done, out of a total where the engine knows one.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    /// Starts over on work of `total` steps.
    pub fn begin(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    /// Records that `steps` more are done.
    pub fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
    }

    /// The steps done, and the total if it is known.
    pub fn get(&self) -> (u64, Option<u64>) {
        (self.done.load(Relaxed), Some(self.total.load(Relaxed)).filter(|&total| total > 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_halt_reaches_clones_and_keeps_its_first_reason() {
        let budget = Budget::default();
        let clone = budget.clone();
        assert_eq!(clone.check(), Ok(()));
        budget.halt(Stop::Interrupted);
        budget.halt(Stop::Timeout);
        assert_eq!(clone.check(), Err(Stop::Interrupted));
    }
}
