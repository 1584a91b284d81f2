//! Looking for one cover in many short searches, as one early mistake can trap a long one.
//!
//! The first search takes the usual order. The others try options at random, and prefer the items
//! at which searches have failed (F. Boussemart and others, "Boosting Systematic Search by Weighting
//! Constraints", ECAI 2004).

use std::ops::ControlFlow::{self, Break, Continue};

use super::index::Problem;
use super::state::State;
use super::walk::{Walker, walk};
use crate::run::{Budget, Stats, Stop};

/// The dead ends that the first search may meet, and that all may meet together.
const FIRST_FAILURES: u64 = 200;
const MOST_FAILURES: u64 = 100_000;

/// A cover, or the knowledge that there is none, if a search ends in time.
pub fn first(
    problem: Problem,
    budget: &Budget,
    stats: &mut Stats,
) -> Result<Option<Option<Vec<u32>>>, Stop> {
    let random = fastrand::Rng::with_seed(budget.seed);
    let (weights, found, stop) = Default::default();
    let mut diver = Diver { budget, random, weights, failures: 0, limit: 0, found, stop };
    let mut allowance = FIRST_FAILURES;
    while diver.failures < MOST_FAILURES {
        diver.limit = diver.failures + allowance;
        let mut state = State::new(problem);
        let flow = walk(&mut state, &mut diver);
        *stats.nodes.get_or_insert(0) += state.nodes;
        if let Some(stop) = diver.stop {
            return Err(stop);
        } else if flow.is_continue() || diver.found.is_some() {
            return Ok(Some(diver.found));
        }
        *stats.restarts.get_or_insert(0) += 1;
        diver.weights.resize(problem.model.items() as usize, 1.0);
        allowance += allowance / 16;
    }
    Ok(None)
}

struct Diver<'a> {
    budget: &'a Budget,
    random: fastrand::Rng,
    /// One more than the dead ends at each item. It is empty during the first search.
    weights: Vec<f32>,
    failures: u64,
    limit: u64,
    found: Option<Vec<u32>>,
    stop: Option<Stop>,
}

impl Walker for Diver<'_> {
    fn cover(&mut self, state: &State) -> ControlFlow<()> {
        self.found = Some(state.chosen.clone());
        Break(())
    }

    fn poll(&mut self, _: &State) -> ControlFlow<()> {
        self.stop = self.budget.check().err();
        if self.stop.is_some() || self.failures > self.limit { Break(()) } else { Continue(()) }
    }

    fn fail(&mut self, state: &State) {
        self.failures += 1;
        if let Some(weight) = state.culprit().and_then(|item| self.weights.get_mut(item as usize)) {
            *weight += 1.0;
        }
    }

    fn item(&mut self, state: &State) -> Option<u32> {
        if self.weights.is_empty() {
            return state.rarest();
        }
        let score = |item: u32| (state.degree(item) as f32 / self.weights[item as usize]).to_bits();
        state.candidates().min_by_key(|&item| score(item))
    }

    fn option(&mut self, state: &State, item: u32) -> Option<u32> {
        let skipped =
            if self.weights.is_empty() { 0 } else { self.random.u32(..state.degree(item)) };
        state.options(item).nth(skipped as usize)
    }
}
