//! Verifying a file of solutions: is each one right, is any repeated, and is any missing?
//!
//! The file proposes several readings, and the one with the most valid solutions, or else with the
//! fewest faults, is taken. Every entry then passes [`check`](crate::check), which alone says "valid".
//!
//! ```
//! use puzzlelab::lab::verify::{Options, Status, verify};
//! use puzzlelab::puzzle::{Budget, Puzzle};
//!
//! let puzzle: Puzzle = "queens 4".parse()?;
//! let verdict = verify(&puzzle, "No.1\n[1, 3, 0, 2]\n", &Options::default(), &Budget::default())?;
//! assert_eq!((verdict.status, verdict.base), (Status::Valid, Some(0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod account;
mod certify;
mod choose;
mod complete;
mod error;

mod models;
mod options;
mod set;
mod survey;
mod verdict;

pub use account::LineAccount;
pub use error::Error;
pub use options::Options;
use survey::{Extent, Surveyor};
pub use verdict::{Finding, Missing, Status, TourTraits, TraitCounts, Verdict};

use crate::engine::{Engine, Task};
pub use crate::format::solutions::{Pattern, PatternError};
use crate::instance::Instance;
use crate::lab::numbering::{Variables, vocabularies};
use crate::puzzle::Puzzle;
use crate::run::Budget;

/// The verdict on the solutions of `puzzle` in `text`, which [`decode_text`](crate::format::decode_text) gives.
///
/// A limit that is reached while looking for missing solutions is part of the verdict, not an error.
/// A line that may be a solution, but that no reading fits, is an [`Error::Read`].
pub fn verify(
    puzzle: &Puzzle,
    text: &str,
    options: &Options,
    budget: &Budget,
) -> Result<Verdict, Error> {
    Verifier::new(puzzle.instance(), options).verify(text, budget)
}

/// [`verify`] for a layout that a [`Pattern`] describes, and with an account of every line.
#[derive(Clone, Copy, Debug)]
pub struct Verifier<'a> {
    puzzle: &'a dyn Instance,
    options: &'a Options,
    pattern: Option<&'a Pattern>,
    variables: Option<&'a Variables>,
}

impl<'a> Verifier<'a> {
    /// A verifier that tells each file's layout by itself.
    pub fn new(puzzle: &'a dyn Instance, options: &'a Options) -> Self {
        Verifier { puzzle, options, pattern: None, variables: None }
    }

    /// Reads only what matches `pattern`, if there is one.
    pub fn pattern(self, pattern: Option<&'a Pattern>) -> Self {
        Verifier { pattern, ..self }
    }

    /// Reads a SAT solver's models with this numbering, if there is one.
    pub fn variables(self, variables: Option<&'a Variables>) -> Self {
        Verifier { variables, ..self }
    }

    fn surveyor(&self, text: &'a str, budget: &'a Budget) -> Result<Surveyor<'a>, Error> {
        let mut surveyor = Surveyor::new(self.puzzle, text, self.options, self.pattern, budget)?;
        if let Some(variables) = self.variables {
            let vocabularies = vocabularies(self.puzzle, models::MOST_VARIABLES, budget)?;
            surveyor.numbering = variables.numberings(&vocabularies)?.into_iter().next();
        }
        Ok(surveyor)
    }

    /// The verdict on `text`, as [`verify`] describes it.
    pub fn verify(&self, text: &str, budget: &Budget) -> Result<Verdict, Error> {
        let Verifier { puzzle, options, .. } = *self;
        let engine = options.complete.as_ref().unwrap_or(&Engine::Auto);
        engine.supports_instance(puzzle, Task::List, options.unique)?;
        let surveyor = self.surveyor(text, budget)?;
        let (mut verdict, known) = choose::best(&surveyor, Extent::Whole)?.conclude()?;
        if let Some(engine) = &options.complete {
            complete::examine(puzzle, engine, &known, options, budget, &mut verdict)?;
            let holds = verdict.complete == Some(true) && verdict.valid == verdict.solutions;
            if let Some(folder) = options.certificate.as_ref().filter(|_| holds) {
                certify::certify(puzzle, engine, &known, folder, budget, &mut verdict)?;
            }
        }
        verdict.conclude();
        Ok(verdict)
    }

    /// The verdict on `text` without a search for what it lacks. `visit` gets each valid solution
    /// once, as an engine would list it.
    pub(crate) fn read(
        &self,
        text: &str,
        budget: &Budget,
        visit: &mut dyn FnMut(Vec<u32>),
    ) -> Result<Verdict, Error> {
        let surveyor = self.surveyor(text, budget)?;
        let (mut verdict, known) = choose::best(&surveyor, Extent::Whole)?.conclude()?;
        known.iter().for_each(visit);
        verdict.conclude();
        Ok(verdict)
    }

    /// What each line of `text` is taken for, also where some are not understood.
    pub fn explain(&self, text: &str, budget: &Budget) -> Result<Vec<LineAccount>, Error> {
        let surveyor = self.surveyor(text, budget)?;
        Ok(choose::best(&surveyor, Extent::Explained)?.into_account())
    }
}
