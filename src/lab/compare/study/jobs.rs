//! Several runs at once, with their results in the order of the plan.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

use itertools::Itertools;

use super::log::Log;
use crate::instance::AsInstance;
use crate::lab::compare::case::Case;
use crate::lab::compare::finding::Finding;
use crate::lab::compare::plan::{Comparison, Outgrown, Plan, was_interrupted};
use crate::lab::compare::trial::Trial;

impl<P: AsInstance + Sync> Plan<P> {
    /// Whether `log` holds all the timed runs.
    pub fn is_finished_in(&self, log: &Log) -> bool {
        let mut tasks = self.positions().cartesian_product(&self.entrants);
        tasks.all(|(position, entrant)| log.holds(position, &entrant.name, self.runs))
    }

    /// As [`Plan::comparisons`], on [`Plan::jobs`] threads. Each takes one engine on one puzzle at a time.
    ///
    /// A run that `log` holds is not repeated, and every other is added to it as it ends. Once
    /// `runner` reports an interruption or the log fails, no further run begins, and `receive` gets
    /// what was done of the puzzles in hand.
    pub fn side_by_side<'a>(
        &'a self,
        log: Option<&Log>,
        runner: &(dyn Fn(&Case<P>, &Trial) -> Finding + Sync),
        receive: &mut dyn FnMut(Comparison<'a, P>),
    ) {
        let engines = self.entrants.len();
        let tasks = Mutex::new(self.positions().cartesian_product(0..engines));
        let (outgrown, is_stopped) = (Outgrown::default(), AtomicBool::new(false));
        // The runs so far of each puzzle that still waits for an engine.
        let in_hand = Mutex::new(BTreeMap::new());
        let conclude = |position: usize, runs| {
            self.conclude(&self.cases[position], runs, &mut |case, trial| {
                let run = || runner(case, trial);
                log.map_or_else(run, |log| log.checking_run(position, trial, run))
            })
        };
        let work = |results: mpsc::Sender<_>| {
            let next = || lock(&tasks).next();
            while !is_stopped.load(Relaxed)
                && let Some((position, engine)) = next()
            {
                let runs = Some(self.runs_of(position, engine, &outgrown, log, &mut &runner));
                is_stopped.fetch_or(was_interrupted(&runs), Relaxed);
                let mut in_hand = lock(&in_hand);
                let all = in_hand.entry(position).or_insert_with(|| vec![None; engines]);
                all[engine] = runs;
                if all.iter().all(Option::is_some) {
                    let all = in_hand.remove(&position).unwrap_or_default();
                    drop(in_hand);
                    // The receiver outlives every job.
                    let _ = results.send((position, conclude(position, all)));
                }
            }
        };

        let mut early = BTreeMap::new();
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for sender in itertools::repeat_n(sender, self.jobs.max(1)) {
                scope.spawn(|| work(sender));
            }
            let mut due = self.positions().peekable();
            for (position, comparison) in results {
                early.insert(position, comparison);
                while let Some(comparison) = due.peek().and_then(|due| early.remove(due)) {
                    due.next();
                    receive(comparison);
                }
            }
        });
        let unfinished = std::mem::take(&mut *lock(&in_hand)).into_iter();
        early.extend(unfinished.map(|(position, runs)| (position, conclude(position, runs))));
        early.into_values().for_each(receive);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
