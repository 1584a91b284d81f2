//! Do the engines that finished say the same? If not, find a solution that shows who is wrong.
//!
//! Every solution has passed the checker, so an engine can be wrong only by lacking one or by
//! repeating one. The search for it may run the engines again, and those runs are not timed.
//! Outside programs are judged first and one by one, so that each of them learns of its own mistake.

use std::cmp::Reverse;
use std::fmt;

use itertools::{EitherOrBoth, Itertools};

use super::case::Case;
use super::finding::{Ending, Finding};
use super::listing::Listing;
use super::mistake::{Mistake, MistakeKind};
use super::row::{Entrant, Row};
use super::trial::Trial;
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
    /// Two runs contradict each other, or an outside program has made a [`Mistake`].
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
    /// The plan's trial for the engine of this name.
    pub trial: &'a dyn Fn(&str) -> Trial,
    pub runner: Runner<'a, P>,
    pub interrupted: bool,
}

impl<P: AsInstance> Examiner<'_, P> {
    /// Holds `claims` against each other, and gives the row of each outside program its mistake.
    pub fn examine(&mut self, claims: &[Claim], rows: &mut [Row]) -> CrossCheck {
        for row in rows.iter_mut().filter(|row| row.entrant.is_program()) {
            let mut own = claims.iter().filter(|claim| claim.0.name == row.entrant.name);
            let known = row.finding.mistake.take();
            row.finding.mistake = known.or_else(|| own.find_map(|own| self.mistake(own, claims)));
        }
        let mistakes =
            rows.iter().filter_map(|row| Some((row, row.finding.mistake()?))).collect_vec();
        let is_clear = |claim: &&Claim| mistakes.iter().all(|m| m.0.entrant.name != claim.0.name);
        let witness = match self.cross_check(claims.iter().filter(is_clear)) {
            Err(witness) => witness,
            Ok(check) if mistakes.is_empty() => return check,
            Ok(_) => mistakes.iter().find_map(|(row, mistake)| {
                let (engine, solution) = (row.entrant.name.clone(), mistake.solution.clone()?);
                Some(Witness { engine, flaw: Flaw::Lacks, solution })
            }),
        };
        let refuted = mistakes.iter().filter_map(|(row, mistake)| match mistake.kind {
            MistakeKind::Wrong => Some((&row.entrant, "a wrong solution".to_owned())),
            MistakeKind::Repeats => Some((&row.entrant, "a solution twice".to_owned())),
            MistakeKind::Lacks | MistakeKind::Miscounts => None,
        });
        let claims = claims.iter().map(|(entrant, found)| (*entrant, in_words(found)));
        let claims = claims.chain(refuted).map(|(e, claim)| (e.name.clone(), claim)).collect();
        CrossCheck::Disagreed(Disagreement { claims, witness })
    }

    /// How the other claims refute that of an outside program, if they do.
    fn mistake(&mut self, own: &Claim, claims: &[Claim]) -> Option<Mistake> {
        let found = &own.1;
        let others = ranked(claims.iter().filter(|other| !other.1.agrees_with(found)));
        if let Some(line) = found.printed.count_line {
            // A count has no proof, so only the lab's own engines, all agreeing, speak against it.
            let labs = ranked(claims.iter().filter(|claim| is_the_labs(claim.0)));
            let count = labs.iter().map(|claim| &claim.1.count).all_equal_value().ok()?.as_ref()?;
            let counted = found.count.as_ref().filter(|&counted| counted != count)?;
            let engine = &labs[0].0.name;
            let reason = format!("counts {counted} on line {line}, where {engine} counts {count}");
            return Some(Mistake {
                kind: MistakeKind::Miscounts,
                reason,
                line: Some(line),
                solution: None,
            });
        }
        let holder = others.first().filter(|holder| holder.1.ending == Ending::Solved)?;
        // A shorter list of valid solutions may show only what its own engine lacks.
        if size(holder) < size(own) {
            return None;
        }
        let witness = self.witness(holder, own).filter(|witness| witness.engine == own.0.name);
        let Witness { flaw: Flaw::Lacks, solution, .. } = witness? else { return None };
        let puzzle = self.case.puzzle.instance();
        let base = found.printed.base;
        let shown = match base.and_then(|base| puzzle.line_from(&solution, base)) {
            Some(line) if base == Some(0) => format!("{line} (numbered from 0, as in its output)"),
            line => line.unwrap_or_else(|| puzzle.line(&solution)),
        };
        let reason = format!("lacks this checked solution: {shown}");
        Some(Mistake { kind: MistakeKind::Lacks, reason, line: None, solution: Some(solution) })
    }

    /// Fails if the claims differ, with the evidence if there is any.
    fn cross_check<'c>(
        &mut self,
        claims: impl Iterator<Item = &'c Claim<'c>>,
    ) -> Result<CrossCheck, Option<Witness>> {
        let ranked = ranked(claims);
        let [most, others @ ..] = &ranked[..] else { return Ok(CrossCheck::NotChecked) };
        match others.iter().rfind(|other| !other.1.agrees_with(&most.1)) {
            None if others.is_empty() => Ok(CrossCheck::NotChecked),
            None => Ok(CrossCheck::Agreed),
            Some(least) => Err(self.witness(most, least)),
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
        if entrant.is_program() {
            return (self.trial)(&entrant.name).task != Task::Count;
        }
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
        let trial = Trial { task, bucket, ..(self.trial)(engine) };
        let finding = (!self.interrupted).then(|| (self.runner)(self.case, &trial))?;
        self.interrupted = finding.ending == Ending::Interrupted;
        Some(finding)
    }
}

/// How many solutions a claim has: decimal numbers order by length, then by text.
fn size((_, found): &Claim) -> (bool, Option<(usize, String)>) {
    (found.ending == Ending::Solved, found.count.clone().map(|count| (count.len(), count)))
}

/// The claim of the most solutions comes first.
fn ranked<'c>(claims: impl Iterator<Item = &'c Claim<'c>>) -> Vec<&'c Claim<'c>> {
    claims.sorted_by_key(|claim| Reverse(size(claim))).collect()
}

/// Whether an engine's answer rests on no outside program or solver.
fn is_the_labs(entrant: &Entrant) -> bool {
    !entrant.is_program() && entrant.engine.sat_setup().is_none_or(|setup| setup.program.is_none())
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
