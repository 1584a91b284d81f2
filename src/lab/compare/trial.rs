//! One run of one engine. It is serialisable, to cross between processes.

use std::ops::ControlFlow;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::finding::{Ending, Finding};
use super::listing::Listing;
use super::outside::Question;
use super::program::Program;
use crate::engine::{Engine, Error, Run, Task};
use crate::instance::Instance;
use crate::puzzle::Puzzle;
use crate::run::Budget;
use crate::sat::{self, NamedSolver};

/// What to ask of an engine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    /// The engine's name.
    pub engine: String,
    /// What it is to do.
    pub task: Task,
    /// Whether to take only one solution of each class.
    pub unique: bool,
    /// Whether a SAT engine gets lex-leader clauses.
    #[serde(default)]
    pub(super) breaks_symmetry: bool,
    /// The number of earlier runs, which is added to the budget's seed.
    #[serde(default)]
    pub(super) run: u32,
    /// The bucket of a [`Listing`] whose solutions are wanted.
    pub(super) bucket: Option<u8>,
    /// The solvers that the engine's name may refer to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) solvers: Vec<NamedSolver>,
    /// The outside program that the engine is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) program: Option<Program>,
    /// The file that the puzzle came from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) file: Option<String>,
}

impl Trial {
    /// Whether the engine is an outside program. Checking its output may take
    /// [`Program::CHECKING_TIME`] beyond the budget.
    pub fn is_for_program(&self) -> bool {
        self.program.is_some()
    }

    /// Runs the engine in this process, without the cheap proofs that could answer in its place.
    pub fn perform(&self, puzzle: &Puzzle, budget: &Budget) -> Finding {
        self.perform_on(puzzle.instance(), budget)
    }

    /// As [`Trial::perform`], for a puzzle of any family.
    pub fn perform_on(&self, puzzle: &dyn Instance, budget: &Budget) -> Finding {
        if let Some(program) = &self.program {
            let Trial { task, unique, bucket, .. } = *self;
            let question = Question { puzzle, file: self.file.as_deref(), task, unique, bucket };
            return question.put_to(program, budget);
        }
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
        let mut engine = self.engine.parse::<Engine>()?.with_solvers(&self.solvers);
        if let Some(mut setup) = engine.sat_setup() {
            // The default encoding depends on the puzzle, so the finding names it.
            setup.encoding = Some(setup.encoding_for(puzzle));
            setup.breaks_symmetry = self.breaks_symmetry;
            engine = setup.into();
        }
        let budget = &mut budget.clone();
        budget.seed = budget.seed.wrapping_add(self.run.into());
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
        let mut finding = Finding {
            answered_by: Some(answer.engine),
            count: answer.count.map(|count| count.to_string()),
            stats: answer.stats,
            listing: listing.filter(|_| ending.is_finished()),
            ..ending.into()
        };
        finding.keep_solution(answer.solution.or(first));
        Ok(finding)
    }
}
