//! Which solutions does a file lack?
//!
//! The known solutions are valid and distinct, so the file is complete just where their number is
//! the puzzle's count. Counting can be far quicker than listing, so a native engine lists only to
//! name the first that are missing.

use std::ops::ControlFlow;
use std::time::Duration;

use num_bigint::BigUint;
use web_time::Instant;

use super::error::Error;
use super::options::Options;
use super::set::SolutionSet;
use super::verdict::{Missing, Verdict};
use crate::engine::{Engine, Run};
use crate::instance::Instance;
use crate::run::{Answer, Budget, Outcome, Stop};

/// So many solutions are listed before counting is tried instead.
const PROBE: u64 = 10_000;
/// Without a time limit, how long to count for a file that is already known to be incomplete.
const PATIENCE: Duration = Duration::from_secs(30);

/// Fills in what `verdict` says about missing solutions.
pub(super) fn examine(
    puzzle: &dyn Instance,
    engine: &Engine,
    known: &SolutionSet,
    options: &Options,
    budget: &Budget,
    verdict: &mut Verdict,
) -> Result<(), Error> {
    let run = Run::of(puzzle, engine.clone()).unique(options.unique);
    let mut gaps = Gaps { run, known, budget, first: Vec::new(), missing: 0 };
    let answer = match engine {
        Engine::Auto | Engine::Backtrack => gaps.by_counting()?,
        _ => gaps.by_listing()?,
    };
    let count = match &answer.count {
        Some(total) if *total < BigUint::from(gaps.missing + known.len() as u64) => {
            return Err(Error::Disagreement(answer.engine));
        }
        Some(total) => total - known.len(),
        None => gaps.missing.into(),
    };
    match answer.outcome {
        Outcome::Stopped(stop) if gaps.missing == 0 || stop == Stop::Interrupted => {
            verdict.stop = Some(stop)
        }
        Outcome::Impossible(reason) => {
            verdict.notes.push(format!("there is no solution: {reason}"))
        }
        _ => {}
    }
    verdict.engine = Some(answer.engine);
    verdict.total = answer.count.as_ref().map(BigUint::to_string);
    let is_unknown = answer.count.is_none() && gaps.missing == 0;
    verdict.complete = (!is_unknown).then_some(count == BigUint::ZERO);
    if count != BigUint::ZERO {
        verdict.missing = Some(Missing {
            count: count.to_string(),
            exact: answer.count.is_some(),
            first: gaps
                .first
                .iter()
                .map(|first| {
                    verdict
                        .base
                        .and_then(|base| puzzle.line_from(first, base))
                        .unwrap_or_else(|| puzzle.line(first))
                })
                .collect(),
        });
    }
    Ok(())
}

/// The missing solutions that have been seen, and the run that lists them.
struct Gaps<'a> {
    run: Run<'a>,
    known: &'a SolutionSet,
    budget: &'a Budget,
    /// The first missing solutions, and how many were seen.
    first: Vec<Vec<u32>>,
    missing: u64,
}

impl Gaps<'_> {
    /// Lists from the start, until `enough` holds for the solutions seen and the missing among them.
    fn list(&mut self, enough: impl Fn(u64, u64) -> bool) -> Result<Answer, Error> {
        let (mut seen, mut missing) = (0, 0);
        let answer = self.run.list(self.budget, &mut |solution| {
            seen += 1;
            if !self.known.contains(solution) {
                missing += 1;
                if missing > self.missing && self.first.len() < Missing::FEW {
                    self.first.push(solution.to_vec());
                }
            }
            if enough(seen, missing) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        self.missing = self.missing.max(missing);
        match answer.count {
            Some(_) if seen - missing != self.known.len() as u64 => {
                Err(Error::Disagreement(answer.engine))
            }
            _ => Ok(answer),
        }
    }

    fn by_listing(&mut self) -> Result<Answer, Error> {
        let (began, has_limit) = (Instant::now(), self.budget.deadline.is_some());
        self.list(|_, missing| missing > 0 && !has_limit && began.elapsed() > PATIENCE)
    }

    fn by_counting(&mut self) -> Result<Answer, Error> {
        const FEW: u64 = Missing::FEW as u64;
        let probe = self.list(|seen, missing| seen >= PROBE || missing >= FEW)?;
        if probe.count.is_some() || matches!(probe.outcome, Outcome::Stopped(_)) {
            return Ok(probe);
        }
        let mut budget = self.budget.clone();
        if self.missing > 0 && budget.deadline.is_none() {
            budget = budget.with_timeout(PATIENCE);
        }
        let answer = self.run.count(&budget)?;
        let known = BigUint::from(self.known.len());
        let lacking =
            answer.count.as_ref().filter(|&total| *total > known).map(|total| total - known);
        let wanted = lacking.map_or(0, |lacking| u64::try_from(lacking).unwrap_or(FEW).min(FEW));
        if self.missing < wanted && self.list(|_, missing| missing >= wanted)?.count.is_some() {
            return Err(Error::Disagreement(answer.engine));
        }
        Ok(answer)
    }
}
