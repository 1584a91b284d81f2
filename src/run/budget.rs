//! What a run may spend, and the way to stop it and to watch it from outside.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::hook::Hook;
use super::{ByteSize, Progress, Stop};
use crate::os::free_memory;

/// Asked once, as on Linux the answer takes several files to read, and longer than a small puzzle.
static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));

/// The limits and the seed of a run. Clones share their progress and their hook, and are halted
/// together.
#[derive(Clone, Debug)]
pub struct Budget {
    /// When to give up.
    pub deadline: Option<Instant>,
    /// The most bytes to use.
    pub memory: u64,
    /// The most threads to use. With 1, the built-in engines start no thread.
    pub threads: usize,
    /// The seed of every random choice.
    pub seed: u64,
    /// How far the run has come.
    pub progress: Arc<Progress>,
    halted: Arc<OnceLock<Stop>>,
    hook: Option<Arc<Hook>>,
}

impl Default for Budget {
    /// No deadline, three quarters of the free memory, all cores, and seed 0.
    fn default() -> Self {
        Budget {
            deadline: None,
            memory: free_memory() / 4 * 3,
            threads: *CORES,
            seed: 0,
            progress: Arc::default(),
            halted: Arc::default(),
            hook: None,
        }
    }
}

impl Budget {
    /// The same budget, ending `timeout` from now.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Budget { deadline: Instant::now().checked_add(timeout), ..self }
    }

    /// The same budget, with a callback that can show the progress and stop the run.
    ///
    /// The run itself calls `hook`, so no second thread is needed: at its first check of the budget,
    /// and then at the first check after each `interval`. Calls never overlap. `Break` halts the run
    /// with [`Stop::Interrupted`]. The hook replaces any earlier one.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use std::time::Duration;
    ///
    /// use puzzlelab::engine::{Engine, Run};
    /// use puzzlelab::puzzle::{Budget, Outcome, Stop};
    ///
    /// let budget = Budget::default().with_hook(Duration::from_millis(10), |progress| {
    ///     let (done, _total) = progress.get();
    ///     if done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    /// });
    /// let answer = Run::new(&"queens 19".parse()?, Engine::Auto).count(&budget)?;
    /// assert_eq!(answer.outcome, Outcome::Stopped(Stop::Interrupted));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_hook(
        self,
        interval: Duration,
        hook: impl FnMut(&Progress) -> ControlFlow<()> + Send + 'static,
    ) -> Self {
        Budget { hook: Some(Arc::new(Hook::new(interval, Box::new(hook)))), ..self }
    }

    /// The same limits, for threads that their leader halts: it has no hook, and a halt of its own.
    pub(crate) fn detached(&self) -> Self {
        Budget { halted: Arc::default(), hook: None, ..self.clone() }
    }

    /// Stops the run at its next check, from any thread. The first reason stands.
    pub fn halt(&self, reason: Stop) {
        self.halted.get_or_init(|| reason);
    }

    /// Fails once the run must stop. This reads the clock and may call the hook, so hot loops use
    /// [`Budget::poll`].
    pub fn check(&self) -> Result<(), Stop> {
        if let Some(hook) = &self.hook
            && self.halted.get().is_none()
            && hook.call_if_due(&self.progress).is_break()
        {
            self.halt(Stop::Interrupted);
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hook_waits_for_its_interval_and_is_not_called_after_it_stops_the_run() {
        for (interval, expected, end) in
            [(Duration::ZERO, 3, Err(Stop::Interrupted)), (Duration::MAX, 1, Ok(()))]
        {
            let budget = Budget::default().with_hook(interval, |calls| {
                calls.advance(1);
                if calls.get().0 == 3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let ends: Vec<_> = (0..10).map(|_| budget.clone().check()).collect();
            assert_eq!((&ends[1], &ends[2], &ends[9]), (&Ok(()), &end, &end));
            assert_eq!(budget.progress.get().0, expected);
        }
    }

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
