//! Deciding a problem, by methods that take turns with more effort in each round.
//!
//! A round first applies the [global rules](super::search::global_rules), which refute most impossible problems.
//! Then it [stitches](super::local) a cover by cycles, which solves most others, or works on the
//! [folds](super::quotient) of a symmetric problem. Next it looks for [prices] that refute the problem.
//! Last come two exhaustive searches, a fast one and a thorough one, so in the end every problem is
//! decided. Effort is counted in steps, not in time, so the seed alone fixes the result.

use fastrand::Rng;

use super::local::stitch;
use super::problem::Problem;
use super::quotient::Fold;
use super::refute::held_karp;
use super::search::depth_first::{Event, Search};
use super::search::global_rules::{Flaw, Tightener};
use super::search::partial::{Partial, Stuck};
use super::search::residual::Remainder;
use crate::graph::{Pairing, complete, two_colouring};
use crate::run::{Budget, Stats, Stop};

/// The effort of the first round, in tries of the local search.
const FIRST_EFFORT: u64 = 2000;

/// How often a round solves a fold anew because its cycle unfolds into several.
const UNFOLDINGS: usize = 6;

/// A cycle as its vertices in order, or why there is none.
pub(super) type Verdict = Result<Vec<u32>, Flaw>;

/// A cycle of one of several problems with that problem's index, or else the flaw of each.
pub(super) type Decision = Result<(usize, Vec<u32>), Vec<Flaw>>;

pub(super) struct Hunt<'a> {
    pub budget: &'a Budget,
    pub stats: &'a mut Stats,
    pub rng: &'a mut Rng,
}

impl Hunt<'_> {
    /// Gives each of `problems` a round in turn, until one has a cycle or all are refuted.
    pub fn decide(&mut self, problems: &[Problem]) -> Result<Decision, Stop> {
        let mut flaws = vec![None; problems.len()];
        let mut effort = FIRST_EFFORT;
        while flaws.contains(&None) {
            for (index, flaw) in flaws.iter_mut().enumerate().filter(|(_, flaw)| flaw.is_none()) {
                match self.round(&problems[index], effort)? {
                    Some(Ok(cycle)) => return Ok(Ok((index, cycle))),
                    Some(Err(found)) => *flaw = Some(found),
                    None => {}
                }
            }
            effort = effort.saturating_mul(2);
        }
        Ok(Err(flaws.into_iter().flatten().collect()))
    }

    fn round(&mut self, problem: &Problem, effort: u64) -> Result<Option<Verdict>, Stop> {
        let mut partial = match Partial::new(problem) {
            Ok(partial) => partial,
            Err(Stuck(v)) => return Ok(Some(Err(Flaw::Forced(v)))),
        };
        let mut tightener = Tightener::new(self.rng.fork());
        let rest = match tightener.tighten(&mut partial, self.budget)? {
            Ok(rest) => rest,
            Err(flaw) => return Ok(Some(Err(flaw))),
        };
        let guess = match problem.symmetry {
            _ if partial.is_complete() => Some(Ok(Vec::new())),
            Some(_) => self.by_folding(&rest.problem(), effort)?,
            None => self.by_stitching(&rest, &tightener.arcs, effort)?,
        };
        match guess {
            Some(Ok(cycle)) => {
                let edges = rest.open_edges(&cycle);
                let taken = edges.into_iter().try_for_each(|(a, b)| partial.take(a, b));
                debug_assert!(taken.is_ok() && partial.is_complete());
                Ok(Some(Ok(partial.cycle())))
            }
            Some(Err(flaw)) => Ok(Some(Err(flaw))),
            None if held_karp::refute(&rest, effort.saturating_mul(500), self.budget)? => {
                Ok(Some(Err(Flaw::Prices)))
            }
            None => {
                let mut search = Search::new(partial);
                let verdict = self.by_searching(&mut search, tightener, effort);
                search.report(self.stats);
                verdict
            }
        }
    }

    fn by_stitching(
        &mut self,
        rest: &Remainder,
        flow: &[(u32, u32)],
        effort: u64,
    ) -> Result<Option<Verdict>, Stop> {
        // Only without odd cycles is the flow sure to be whole; its halves make a poor start.
        let hints = two_colouring(&rest.graph).map_or(Vec::new(), |_| rest.inward(flow));
        let start = Pairing::greedy(&rest.graph, &rest.need, hints, self.rng);
        Ok(match complete(&rest.graph, &rest.need, start, || self.budget.check())? {
            Some(open) => stitch(rest, &open, effort, self.rng, self.budget)?.map(Ok),
            None => Some(Err(Flaw::Parity)),
        })
    }

    fn by_folding(&mut self, whole: &Problem, effort: u64) -> Result<Option<Verdict>, Stop> {
        let Some(folds) = Fold::all(whole) else { return Ok(None) };
        let mut refuted = 0;
        for fold in &folds {
            for _ in 0..UNFOLDINGS {
                let verdict = self.round(&fold.problem, effort)?;
                refuted += usize::from(matches!(verdict, Some(Err(_))));
                let Some(Ok(cycle)) = verdict else { break };
                if let Ok(mut search) = Partial::new(&fold.unfold(whole, &cycle)).map(Search::new)
                    && search.advance(effort, self.budget)? == Event::Cycle
                {
                    return Ok(Some(Ok(search.partial.cycle())));
                }
            }
        }
        Ok((refuted == folds.len()).then_some(Err(Flaw::Folded)))
    }

    /// Searches with restarts: first by the local rules alone, then with the global ones as well.
    fn by_searching(
        &mut self,
        search: &mut Search,
        mut tightener: Tightener,
        effort: u64,
    ) -> Result<Option<Verdict>, Stop> {
        let budget = self.budget;
        let unit = 100 + search.partial.order() as u64 / 4;
        let (mut spent, mut restarts, mut event) = (0, 0, Event::Stalled);
        while event == Event::Stalled && spent < 2 * effort {
            let patience = patience(restarts, unit);
            (spent, restarts) = (spent + patience, restarts + 1);
            search.refocus(self.rng);
            event = search.advance(patience, budget)?;
        }
        let allowance = tightener.work.saturating_add(effort.saturating_mul(50));
        while event == Event::Stalled && tightener.work < allowance {
            restarts += 1;
            search.refocus(self.rng);
            event = search.advance_with(effort, budget, |partial| {
                if tightener.work >= allowance {
                    return Ok(Ok(()));
                }
                Ok(tightener.tighten(partial, budget)?.map(drop).map_err(Flaw::stuck))
            })?;
        }
        *self.stats.restarts.get_or_insert(0) += restarts;
        Ok(match event {
            Event::Cycle => Some(Ok(search.partial.cycle())),
            Event::Exhausted => Some(Err(Flaw::Exhausted)),
            Event::Stalled => None,
        })
    }
}

/// The dead ends to allow before each restart: Luby's 1, 1, 2, 1, 1, 2, 4, … times `unit`.
fn patience(restarts: u64, unit: u64) -> u64 {
    let mut index = restarts + 1;
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    unit.saturating_mul(index.div_ceil(2))
}
