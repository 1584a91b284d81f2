//! Shares numbered units among threads: each takes the next one that is left, until none is.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::run::{Budget, Stats, Stop};

/// One thread's counter, with the buffers that it keeps from unit to unit.
pub(super) trait Worker {
    /// The unit's share of the total.
    fn count(&mut self, unit: usize, budget: &Budget) -> Result<u128, Stop>;
    /// The work done so far.
    fn nodes(&self) -> u64;
}

/// Units to count, and where their counts go.
pub(super) struct UnitQueue<'a> {
    pub units: &'a [usize],
    pub budget: &'a Budget,
    pub done: &'a (dyn Fn(usize, u128) + Sync),
    pub memory_per_thread: u64,
}

impl UnitQueue<'_> {
    /// Counts the units on as many threads as the budget has cores and memory for.
    pub(super) fn run<'w>(
        &self,
        stats: &mut Stats,
        new_worker: &(dyn Fn() -> Box<dyn Worker + 'w> + Sync),
    ) -> Result<(), Stop> {
        self.budget.afford(self.memory_per_thread)?;
        let room =
            usize::try_from(self.budget.memory / self.memory_per_thread).unwrap_or(usize::MAX);
        let threads = self.budget.threads.min(room).min(self.units.len());
        self.budget.progress.begin(self.units.len() as u64);

        let next = AtomicUsize::new(0);
        let work = || {
            let mut worker = new_worker();
            (self.take_units(&next, &mut *worker), worker.nodes())
        };
        let ends = thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..threads).map_while(spawn).collect();
            let mut ends = vec![work()];
            for other in others {
                ends.push(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            ends
        });
        let nodes = stats.nodes.get_or_insert(0);
        *nodes = ends.iter().fold(*nodes, |sum, end| sum.saturating_add(end.1));
        ends.into_iter().try_for_each(|end| end.0)
    }

    fn take_units(&self, next: &AtomicUsize, worker: &mut dyn Worker) -> Result<(), Stop> {
        while let Some(&unit) = self.units.get(next.fetch_add(1, Relaxed)) {
            self.budget.check()?;
            (self.done)(unit, worker.count(unit, self.budget)?);
            self.budget.progress.advance(1);
        }
        Ok(())
    }
}
