//! Runs numbered tasks on a pool of threads or, where the budget allows only one, on the caller's.
//!
//! All use of rayon is here. A browser cannot start a thread, not even for a pool of one.

use num_bigint::BigUint;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::run::Stop;

pub(super) struct Threads(Option<ThreadPool>);

impl Threads {
    pub fn new(count: usize) -> Result<Self, Stop> {
        let pool = (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count).build());
        let refused = |error| Stop::GaveUp(format!("cannot start threads: {error}"));
        pool.transpose().map(Threads).map_err(refused)
    }

    /// Runs `work` on one of the threads, so that the many short parallel calls in it start quickly.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// The results of the tasks `0..tasks`, in order. Consecutive tasks share a `worker`.
    pub fn map<W, T: Send>(
        &self,
        tasks: usize,
        worker: impl Fn() -> W + Send + Sync,
        task: impl Fn(&mut W, usize) -> Result<T, Stop> + Send + Sync,
    ) -> Result<Vec<T>, Stop> {
        match &self.0 {
            Some(pool) => {
                pool.install(|| (0..tasks).into_par_iter().map_init(worker, task).collect())
            }
            None => in_turn(tasks, worker(), task).collect(),
        }
    }

    /// The sum of what [`Threads::map`] would return.
    pub fn sum<W>(
        &self,
        tasks: usize,
        worker: impl Fn() -> W + Send + Sync,
        task: impl Fn(&mut W, usize) -> Result<BigUint, Stop> + Send + Sync,
    ) -> Result<BigUint, Stop> {
        match &self.0 {
            Some(pool) => pool.install(|| {
                let terms = (0..tasks).into_par_iter().map_init(worker, task);
                terms.try_reduce(BigUint::default, |a, b| Ok(a + b))
            }),
            None => in_turn(tasks, worker(), task).sum(),
        }
    }

    /// Applies `change` to each item, and then sorts the items by `key`.
    pub fn change_and_sort<T: Send>(
        &self,
        items: &mut [T],
        change: impl Fn(&mut T) + Send + Sync,
        key: impl Fn(&T) -> u64 + Send + Sync,
    ) {
        if let Some(pool) = &self.0 {
            pool.install(|| {
                items.par_iter_mut().for_each(change);
                items.par_sort_unstable_by_key(key);
            });
        } else {
            items.iter_mut().for_each(change);
            items.sort_unstable_by_key(key);
        }
    }
}

fn in_turn<W, T>(
    tasks: usize,
    mut worker: W,
    task: impl Fn(&mut W, usize) -> T,
) -> impl Iterator<Item = T> {
    (0..tasks).map(move |index| task(&mut worker, index))
}
