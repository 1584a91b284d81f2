//! The choice of the next decision: the variable that took part in the most recent conflicts (VSIDS).
//!
//! A conflict adds to the activity of its variables, and each adds more than the one before.
//!
//! N. Eén and N. Sörensson, "An Extensible SAT-solver", SAT 2003.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use fastrand::Rng;

use crate::sat::cnf::Lit;

/// What a conflict is worth, against the one after it.
const DECAY: f64 = 0.95;
/// At this increment all activities are scaled down, before they overflow.
const TOO_LARGE: f64 = 1e100;

pub(super) struct Activity {
    /// By variable.
    scores: Vec<f64>,
    increment: f64,
    /// Every open variable and some others: the most active first, and then in order.
    queue: BTreeSet<(Reverse<u64>, Lit)>,
    /// Breaks the ties at the start, unless the seed is 0.
    rng: Option<Rng>,
}

impl Activity {
    pub fn new(seed: u64) -> Self {
        let rng = (seed != 0).then(|| Rng::with_seed(seed));
        Activity { scores: Vec::new(), increment: 1.0, queue: BTreeSet::new(), rng }
    }

    /// Makes a variable a candidate: it is new, or has lost its value.
    pub fn offer(&mut self, lit: Lit) {
        while self.scores.len() <= lit.index() {
            self.scores.push(self.rng.as_mut().map_or(0.0, |rng| rng.f64() / 1000.0));
        }
        self.queue.insert(self.entry(lit));
    }

    /// Takes the most active candidate that is open, as a positive literal.
    pub fn take(&mut self, is_open: impl Fn(Lit) -> bool) -> Option<Lit> {
        std::iter::from_fn(|| self.queue.pop_first()).map(|(_, lit)| lit).find(|&lit| is_open(lit))
    }

    /// Adds to the activity of a variable that has a value.
    pub fn bump(&mut self, lit: Lit) {
        self.queue.remove(&self.entry(lit));
        self.scores[lit.index()] += self.increment;
    }

    /// Ends a conflict.
    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > TOO_LARGE {
            self.increment /= TOO_LARGE;
            self.scores.iter_mut().for_each(|score| *score /= TOO_LARGE);
            self.queue = self.queue.iter().map(|&(_, lit)| self.entry(lit)).collect();
        }
    }

    /// Floats that are not negative have the order of their bits.
    fn entry(&self, lit: Lit) -> (Reverse<u64>, Lit) {
        (Reverse(self.scores[lit.index()].to_bits()), lit.var().positive())
    }
}
