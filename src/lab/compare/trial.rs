//! One run of one engine. Its question and its finding are serialisable, to cross between processes.

use std::ops::ControlFlow;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::listing::Listing;
use crate::engine::{Engine, Error, Run, Task};
use crate::instance::Instance;
use crate::puzzle::Puzzle;
use crate::run::{Budget, Outcome, Stats, Stop};
use crate::sat;

/// The longest solution that a finding carries.
const LONGEST_SOLUTION: usize = 250_000;

/// What to ask of an engine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    /// The engine's name.
    pub engine: String,
    /// What it is to do.
    pub task: Task,
    /// Whether to take only one solution of each class.
    pub unique: bool,
    /// The bucket of a [`Listing`] whose solutions are wanted.
    pub(super) bucket: Option<u8>,
}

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
}

impl From<Ending> for Finding {
    fn from(ending: Ending) -> Self {
        let stats = Stats::default();
        Finding { ending, answered_by: None, solution: None, count: None, stats, listing: None }
    }
}

impl Finding {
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

impl Trial {
    /// Runs the engine in this process, without the cheap proofs that could answer in its place.
    pub fn perform(&self, puzzle: &Puzzle, budget: &Budget) -> Finding {
        self.perform_on(puzzle.instance(), budget)
    }

    /// As [`Trial::perform`], for a puzzle of any family.
    pub fn perform_on(&self, puzzle: &dyn Instance, budget: &Budget) -> Finding {
        self.attempt(puzzle, budget).unwrap_or_else(|error| {
            let cause: &dyn std::error::Error = &error;
            let message = std::iter::successors(Some(cause), |&e| e.source()).join(": ");
            match error {
                // In a range of sizes, one that an engine refuses as too large is no breakdown.
                Error::Unable { .. }
                | Error::Sat(sat::Error::TooLarge { .. } | sat::Error::Refused(_)) => {
                    Ending::GaveUp(message).into()
                }
                _ => Ending::Failed(message).into(),
            }
        })
    }

    fn attempt(&self, puzzle: &dyn Instance, budget: &Budget) -> Result<Finding, Error> {
        let mut engine: Engine = self.engine.parse()?;
        if let Some(mut setup) = engine.sat_setup() {
            // The default encoding depends on the puzzle, so the finding names it.
            setup.encoding = Some(setup.encoding_for(puzzle));
            engine = setup.into();
        }
        let run = Run::of(puzzle, engine).unique(self.unique).shortcuts(false);
        let (mut first, mut listing) = (None, None);
        let answer = match self.task {
            Task::Solve => run.solve(budget)?,
            Task::Count => run.count(budget)?,
            Task::List => {
                let listing = listing.insert(Listing::new(self.bucket));
                run.list(budget, &mut |solution| {
                    first.get_or_insert_with(|| solution.to_vec());
                    listing.add(solution);
                    ControlFlow::Continue(())
                })?
            }
        };
        let ending = Ending::from(answer.outcome);
        let solution = answer.solution.or(first).filter(|s| s.len() <= LONGEST_SOLUTION);
        Ok(Finding {
            answered_by: Some(answer.engine),
            solution: solution.filter(|_| ending.is_finished()),
            count: answer.count.map(|count| count.to_string()),
            stats: answer.stats,
            listing: listing.filter(|_| ending.is_finished()),
            ending,
        })
    }
}
