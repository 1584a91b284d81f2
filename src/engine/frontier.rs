//! When tours are counted by `frontier` rather than listed.

use std::ops::ControlFlow;
use std::time::Duration;

use num_bigint::BigUint;

use super::dispatch::Job;
use super::error::Halt;
use super::{Engine, Task};
use crate::families::tour::native::frontier::Counter;
use crate::puzzle::Tour;

impl Job<'_> {
    /// The count, if `frontier` was asked for, or `auto` was and `frontier` takes the puzzle.
    pub(super) fn count_by_frontier(&mut self, tour: &Tour) -> Result<Option<BigUint>, Halt> {
        let run = self.run;
        let can = |engine: &Engine, task| engine.supports(run.puzzle, task, run.unique).is_ok();
        let asked = run.engine == Engine::Frontier;
        if !(asked || run.engine == Engine::Auto && can(&Engine::Frontier, Task::Count)) {
            return Ok(None);
        }
        let counter = match Counter::new(tour, self.budget)? {
            Ok(counter) => counter,
            Err(refusal) if asked => {
                let lists = |engine: &Engine| can(engine, Task::List);
                return Err(self.engine.unable(self.task, refusal.to_string(), lists).into());
            }
            Err(_) => return Ok(None),
        };
        if let Some(time) = counter.head_start_for_listing().filter(|_| !asked)
            && let Some(count) = self.list_within(time)?
        {
            return Ok(Some(count));
        }
        self.engine = Engine::Frontier;
        Ok(Some(counter.count(self.budget, &mut self.stats)?))
    }

    /// The number of solutions, if listing them all takes less than `time`.
    fn list_within(&mut self, time: Duration) -> Result<Option<BigUint>, Halt> {
        let mut brief = self.budget.clone().with_timeout(time);
        brief.deadline = brief.deadline.into_iter().chain(self.budget.deadline).min();
        let answer = self.run.list(&brief, &mut |_| ControlFlow::Continue(()))?;
        if answer.count.is_some() {
            self.stats = answer.stats;
        }
        Ok(answer.count)
    }
}
