//! What one run found. It is serialisable, to cross between processes.

use serde::{Deserialize, Serialize};

use super::listing::Listing;
use super::mistake::Mistake;
use crate::run::{Outcome, Stats, Stop};

/// The longest solution that a finding carries.
const LONGEST_SOLUTION: usize = 250_000;

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The task is done, and the puzzle has a solution.
    Solved,
    /// The puzzle has no solution, for this reason.
    Impossible(String),
    /// The run reached the time limit.
    Timeout,
    /// The run reached the memory limit.
    Memory,
    /// An incomplete method ran out of ideas, or the puzzle is too large for the engine.
    GaveUp(String),
    /// The engine or its solver broke down, as this message says. That is never "no solution".
    Failed(String),
    /// The engine did not run, as it had reached a limit on a smaller size.
    Skipped,
    /// The user asked to stop.
    Interrupted,
}

impl Ending {
    /// Whether the run gave an answer.
    pub fn is_finished(&self) -> bool {
        matches!(self, Ending::Solved | Ending::Impossible(_))
    }

    /// Whether the run reached the limit on its time or its memory.
    pub fn is_at_limit(&self) -> bool {
        matches!(self, Ending::Timeout | Ending::Memory)
    }

    /// The word for it in a table.
    pub fn word(&self) -> &'static str {
        match self {
            Ending::Solved => "solved",
            Ending::Impossible(_) => "impossible",
            Ending::Timeout => "timeout",
            Ending::Memory => "memory",
            Ending::GaveUp(_) => "gave up",
            Ending::Failed(_) => "failed",
            Ending::Skipped => "skipped",
            Ending::Interrupted => "interrupted",
        }
    }

    /// The ending as any other command would report it, where all that is unknown is "stopped".
    pub fn outcome(&self) -> Outcome {
        let stop = match self {
            Ending::Solved => return Outcome::Solved,
            Ending::Impossible(reason) => return Outcome::Impossible(reason.clone()),
            Ending::Timeout => Stop::Timeout,
            Ending::Interrupted => Stop::Interrupted,
            Ending::Memory => Stop::GaveUp("the memory limit was reached".to_owned()),
            Ending::GaveUp(reason) | Ending::Failed(reason) => Stop::GaveUp(reason.clone()),
            Ending::Skipped => Stop::GaveUp("skipped after a limit on a smaller size".to_owned()),
        };
        Outcome::Stopped(stop)
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Solved => Ending::Solved,
            Outcome::Impossible(reason) => Ending::Impossible(reason),
            Outcome::Stopped(Stop::Timeout) => Ending::Timeout,
            Outcome::Stopped(Stop::Memory(_)) => Ending::Memory,
            Outcome::Stopped(Stop::Interrupted) => Ending::Interrupted,
            Outcome::Stopped(Stop::GaveUp(reason)) => Ending::GaveUp(reason),
        }
    }
}

/// What a run found, and what that took.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    /// How the run ended.
    pub ending: Ending,
    /// The engine that answered, with the choice of `auto` or the default encoding filled in.
    pub answered_by: Option<String>,
    /// The first solution found, unless it is very long.
    pub solution: Option<Vec<u32>>,
    /// The number of solutions in decimal, if all were counted or listed.
    pub count: Option<String>,
    /// The work done.
    pub stats: Stats,
    pub(super) listing: Option<Listing>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) mistake: Option<Mistake>,
    #[serde(default)]
    pub(super) printed: Printed,
}

/// How an outside program wrote its answer.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Printed {
    /// The number that its solutions count from.
    pub base: Option<u32>,
    /// The line of its count.
    pub count_line: Option<usize>,
}

impl From<Ending> for Finding {
    fn from(ending: Ending) -> Self {
        let (answered_by, solution, count, stats, listing, mistake, printed) = Default::default();
        Finding { ending, answered_by, solution, count, stats, listing, mistake, printed }
    }
}

impl Finding {
    /// What an outside program got wrong.
    pub fn mistake(&self) -> Option<&Mistake> {
        self.mistake.as_ref()
    }

    /// The word for it in a table: `wrong` after a mistake, and otherwise that of its ending.
    pub fn word(&self) -> &'static str {
        if self.mistake.is_some() { "wrong" } else { self.ending.word() }
    }

    /// Keeps `solution`, if the run finished and it is not too long.
    pub(super) fn keep_solution(&mut self, solution: Option<Vec<u32>>) {
        self.solution =
            solution.filter(|s| self.ending.is_finished() && s.len() <= LONGEST_SOLUTION);
    }

    /// The work of this run, without its answer, under another ending.
    pub fn cut_short(self, ending: Ending) -> Self {
        Finding { answered_by: self.answered_by, stats: self.stats, ..ending.into() }
    }

    /// Whether two finished runs of one task say the same: existence, count and set.
    pub(super) fn agrees_with(&self, other: &Finding) -> bool {
        let listings = self.listing.as_ref().zip(other.listing.as_ref());
        (self.ending == Ending::Solved) == (other.ending == Ending::Solved)
            && self.count == other.count
            && listings.is_none_or(|(mine, theirs)| mine.difference(theirs).is_none())
    }
}
