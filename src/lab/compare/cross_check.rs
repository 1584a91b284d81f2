//! Do the engines that finished say the same? If not, find a solution that shows who is wrong.
//!
//! Every solution has passed the checker, so an engine can be wrong only by lacking one or by
//! repeating one. The search for it may run the engines again, and those runs are not timed.

use std::cmp::Reverse;
use std::fmt;

use itertools::{EitherOrBoth, Itertools};

use super::case::Case;
use super::listing::Listing;
use super::row::Entrant;
use super::trial::{Ending, Finding, Trial};
use crate::engine::Task;
use crate::instance::AsInstance;
use crate::puzzle::Puzzle;

/// Carries out a trial within its limits.
pub type Runner<'a, P = Puzzle> = &'a mut dyn FnMut(&Case<P>, &Trial) -> Finding;

/// Whether the engines that finished a puzzle agree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CrossCheck {
    /// At least two engines finished, and all say the same.
    Agreed,
    /// Fewer than two engines finished.
    NotChecked,
    /// Two runs contradict each other.
    Disagreed(Disagreement),
}

impl CrossCheck {
    /// The words for it in an export.
    pub fn words(&self) -> &'static str {
        match self {
            CrossCheck::Agreed => "agree",
            CrossCheck::NotChecked => "not cross-checked",
            CrossCheck::Disagreed(_) => "disagree",
        }
    }
}

/// What the engines say, and the evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disagreement {
    /// Each engine's name with its answer, such as `92 solutions`.
    pub claims: Vec<(String, String)>,
    /// The evidence, unless the runs that would give it do not finish.
    pub witness: Option<Witness>,
}

/// A valid solution that an engine gets wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    /// The engine that is wrong.
    pub engine: String,
    /// What it does with the solution.
    pub flaw: Flaw,
    /// The solution.
    pub solution: Vec<u32>,
}

/// What an engine does wrong with a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Flaw {
    /// It does not find it.
    Lacks,
    /// It lists it more than once.
    Repeats,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Flaw::Lacks { "lacks" } else { "repeats" })
    }
}

/// A finished run, with its engine.
type Claim<'a> = (&'a Entrant, Finding);

/// Cross-checks the runs on one puzzle.
pub(super) struct Examiner<'a, P> {
    pub unique: bool,
    pub case: &'a Case<P>,
    pub runner: Runner<'a, P>,
    pub interrupted: bool,
}

impl<P: AsInstance> Examiner<'_, P> {
    pub fn cross_check(&mut self, claims: &[Claim]) -> CrossCheck {
        // The claim of the most solutions comes first: decimal numbers order by length, then by text.
        let size = |(_, found): &&Claim| {
            (found.ending == Ending::Solved, found.count.clone().map(|count| (count.len(), count)))
        };
        let ranked = claims.iter().sorted_by_key(|claim| Reverse(size(claim))).collect_vec();
        let [most, others @ ..] = &ranked[..] else { return CrossCheck::NotChecked };
        match others.iter().rfind(|other| !other.1.agrees_with(&most.1)) {
            None if others.is_empty() => CrossCheck::NotChecked,
            None => CrossCheck::Agreed,
            Some(least) => CrossCheck::Disagreed(Disagreement {
                claims: claims.iter().map(|(e, found)| (e.name.clone(), in_words(found))).collect(),
                witness: self.witness(most, least),
            }),
        }
    }

    fn witness(&mut self, most: &Claim, least: &Claim) -> Option<Witness> {
        // An engine that only counts shows no solutions, so `auto` speaks for it.
        let holder = if self.can_list(most.0) { &most.0.name } else { "auto" };
        if least.1.ending != Ending::Solved {
            let known = most.1.solution.clone();
            let solution = known.or_else(|| self.ask(holder, Task::Solve, None)?.solution)?;
            return Some(Witness { engine: least.0.name.clone(), flaw: Flaw::Lacks, solution });
        }
        let other = if self.can_list(least.0) { &least.0.name } else { "auto" };
        let names = [holder, other];
        let lists = [self.listing(holder, &most.1)?, self.listing(other, &least.1)?];
        let bucket = lists[0].difference(&lists[1])?;
        let left = self.solutions(holder, &lists[0], bucket)?;
        let right = self.solutions(other, &lists[1], bucket)?;
        let (side, flaw, solution) = contrast([&left, &right])?;
        Some(Witness { engine: names[side].to_owned(), flaw, solution: solution.clone() })
    }

    fn can_list(&self, entrant: &Entrant) -> bool {
        entrant
            .engine
            .supports_instance(self.case.puzzle.instance(), Task::List, self.unique)
            .is_ok()
    }

    fn listing(&mut self, engine: &str, found: &Finding) -> Option<Listing> {
        found.listing.clone().or_else(|| self.ask(engine, Task::List, None)?.listing)
    }

    /// The solutions that `listing` had in `bucket`.
    fn solutions(&mut self, engine: &str, listing: &Listing, bucket: u8) -> Option<Vec<Vec<u32>>> {
        listing.solutions_from(listing, bucket).or_else(|| {
            listing.solutions_from(&self.ask(engine, Task::List, Some(bucket))?.listing?, bucket)
        })
    }

    fn ask(&mut self, engine: &str, task: Task, bucket: Option<u8>) -> Option<Finding> {
        let trial = Trial { engine: engine.to_owned(), task, unique: self.unique, bucket };
        let finding = (!self.interrupted).then(|| (self.runner)(self.case, &trial))?;
        self.interrupted = finding.ending == Ending::Interrupted;
        Some(finding)
    }
}

/// Which of two sorted lists lacks or repeats which solution.
fn contrast(lists: [&[Vec<u32>]; 2]) -> Option<(usize, Flaw, &Vec<u32>)> {
    let [left, right] = lists.map(|list| list.iter().dedup());
    let lacking = left.merge_join_by(right, Ord::cmp).find_map(|pair| match pair {
        EitherOrBoth::Left(solution) => Some((1, Flaw::Lacks, solution)),
        EitherOrBoth::Right(solution) => Some((0, Flaw::Lacks, solution)),
        EitherOrBoth::Both(..) => None,
    });
    let repeated =
        |side: usize| Some((side, Flaw::Repeats, lists[side].iter().duplicates().next()?));
    lacking.or_else(|| (0..2).find_map(repeated))
}

fn in_words(found: &Finding) -> String {
    match (&found.ending, found.count.as_deref()) {
        (Ending::Solved, None) => "a solution".to_owned(),
        (Ending::Solved, Some("1")) => "1 solution".to_owned(),
        (Ending::Solved, Some(count)) => format!("{count} solutions"),
        _ => "no solution".to_owned(),
    }
}
