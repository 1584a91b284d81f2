//! A comparison in progress: its plan, its setting and its results so far.

use serde::Serialize;

use super::entry::Entry;
use super::results::{Competitor, Conditions, Outline, Results};
use super::title::title;
use super::verdict::Remark;
use crate::instance::AsInstance;
use crate::lab::compare::{Case, Comparison, CrossCheck, Entrant, Plan, Row};
use crate::puzzle::Puzzle;
use crate::report::figure::printable;

/// What someone needs to know to repeat a comparison.
#[derive(Clone, Debug, Serialize)]
pub struct Setting {
    /// The lab's version.
    pub version: &'static str,
    /// The processor's name.
    pub cpu: String,
    /// The command line, quoted for a shell.
    pub command: String,
    /// The seed of every run.
    pub seed: u64,
    /// The time limit of a run.
    pub timeout_seconds: f64,
    /// The memory limit of a run, in bytes.
    pub max_memory: u64,
    /// The threads of a run.
    pub threads: usize,
}

/// A comparison's plan, setting and results so far.
#[derive(Clone, Debug)]
pub struct Study<'a, P = Puzzle> {
    /// What is run.
    pub plan: &'a Plan<P>,
    /// How it is run.
    pub setting: Setting,
    /// The puzzles that are done.
    pub results: Vec<Comparison<'a, P>>,
}

impl<P: AsInstance> Study<'_, P> {
    /// Every row so far.
    pub fn all_rows(&self) -> impl Iterator<Item = &Row> {
        self.results.iter().flat_map(|result| &result.rows)
    }

    /// Whether the user stopped the comparison.
    pub fn was_interrupted(&self) -> bool {
        self.results.iter().any(|result| result.interrupted)
    }

    /// The cross-check of the whole: any disagreement, else any puzzle that is left unchecked.
    pub fn cross_check(&self) -> &CrossCheck {
        let gravity = |check: &&CrossCheck| match check {
            CrossCheck::Agreed => 0,
            CrossCheck::NotChecked => 1,
            CrossCheck::Disagreed(_) => 2,
        };
        let checks = self.results.iter().map(|result| &result.check);
        checks.max_by_key(gravity).unwrap_or(&CrossCheck::NotChecked)
    }

    /// The verdict, with the worst news first.
    pub fn verdict(&self) -> Vec<Remark> {
        self.to_results().verdict()
    }

    /// All that has come out so far.
    pub fn to_results(&self) -> Results {
        let entries = self.results.iter().filter_map(|result| Entry::of(self.plan, result));
        Results { entries: entries.collect(), ..self.without_rows() }
    }

    pub(super) fn without_rows(&self) -> Results {
        let Setting { version, cpu, command, seed, timeout_seconds, max_memory, threads } =
            self.setting.clone();
        let &Plan { task, runs, jobs, unique, ref cases, ref entrants, .. } = self.plan;
        let version = version.to_owned();
        let competitor = |entrant: &Entrant| Competitor {
            name: entrant.name.clone(),
            engine: entrant.engine.to_string(),
            is_sat: entrant.is_sat(),
            is_program: entrant.is_program(),
        };
        let width = |case: &Case<P>| printable(&case.heading()).chars().count();
        Results {
            conditions: Conditions {
                version,
                cpu,
                command,
                seed,
                timeout_seconds,
                max_memory,
                threads,
                jobs,
                task,
                runs,
            },
            outline: Outline {
                title: title(self.plan),
                unique,
                engines: entrants.iter().map(competitor).collect(),
                puzzles: self.plan.positions().count(),
                widest: cases.iter().map(width).max().unwrap_or(0),
            },
            part: self.plan.part().cloned(),
            entries: Vec::new(),
            interrupted: self.was_interrupted(),
        }
    }
}
