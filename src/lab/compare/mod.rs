//! Running several engines on the same puzzles, and holding their answers against each other.
//!
//! A [`Plan`] says what to run. The caller supplies the [`Runner`] that carries out each [`Trial`],
//! so the command line can give every run a process of its own, and a test can give a wrong answer.
//! A [`Case`] holds a `Puzzle`, or a puzzle of any family if it comes from [`cases`].
//! A [`Program`] is a user's own solver as one more engine.
//!
//! ```
//! use puzzlelab::engine::Task;
//! use puzzlelab::lab::compare::{Case, CrossCheck, Plan, Trial};
//! use puzzlelab::puzzle::Budget;
//!
//! let case = Case::new("queens 6".parse()?);
//! let plan = Plan::new(vec![case], &["backtrack", "sat"], Task::List, false)?;
//! let mut runner = |case: &Case, trial: &Trial| trial.perform(&case.puzzle, &Budget::default());
//! assert!(plan.run(&mut runner).map(|result| result.check).eq([CrossCheck::Agreed]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod cross_check;
mod finding;
mod last_number;
mod listing;
mod mistake;
mod outside;
mod plan;
mod program;
mod row;
mod study;
mod trial;

pub use case::{Case, cases};
pub use cross_check::{CrossCheck, Disagreement, Flaw, Runner, Witness};
pub use finding::{Ending, Finding};
pub use mistake::{Mistake, MistakeKind};
pub use plan::{Comparison, Plan};
pub use program::{Program, ProgramError};
pub use row::{Entrant, Row};
pub(crate) use study::log::is_log;
pub use study::log::{Host, Log, LogError};
pub use study::origins::Origins;
pub use study::protocol::Protocol;
pub use trial::Trial;
