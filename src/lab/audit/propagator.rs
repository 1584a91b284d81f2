//! Unit propagation and a plain count of models, for questions that need no solver or must not trust one.

use num_bigint::BigUint;

use crate::run::{Budget, Stop};
use crate::sat::cnf::Lit;

/// The most decisions on top of one another.
const MOST_DEPTH: usize = 2000;

pub(super) struct Propagator<'a> {
    clauses: Vec<&'a [Lit]>,
    /// The clauses that hold each literal.
    occurrences: Vec<Vec<u32>>,
    /// Whether each literal is true, and those that are, in order.
    values: Vec<bool>,
    trail: Vec<Lit>,
    is_refuted: bool,
}

impl<'a> Propagator<'a> {
    /// The clauses must not repeat a literal.
    pub fn new(variables: usize, clauses: impl Iterator<Item = &'a [Lit]>) -> Self {
        let (clauses, mut occurrences) = (Vec::from_iter(clauses), vec![Vec::new(); 2 * variables]);
        (0..).zip(&clauses).for_each(|(index, clause)| {
            clause.iter().for_each(|lit| occurrences[lit.code()].push(index))
        });
        let units: Vec<Lit> =
            clauses.iter().filter(|clause| clause.len() == 1).map(|clause| clause[0]).collect();
        let is_refuted = clauses.iter().any(|clause| clause.is_empty());
        let mut propagator = Propagator {
            clauses,
            occurrences,
            values: vec![false; 2 * variables],
            trail: Vec::new(),
            is_refuted,
        };
        propagator.is_refuted |= !propagator.assign(units);
        propagator
    }

    pub fn holds(&self, lit: Lit) -> bool {
        self.values[lit.code()]
    }

    /// Whether every variable has a value.
    pub fn is_total(&self) -> bool {
        2 * self.trail.len() == self.values.len()
    }

    /// What `look` sees once `lits` hold, or nothing if propagation refutes them.
    pub fn under<T>(
        &mut self,
        lits: impl IntoIterator<Item = Lit>,
        look: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let level = self.trail.len();
        let seen = (!self.is_refuted && self.assign(lits)).then(|| look(self));
        self.trail.drain(level..).for_each(|lit| self.values[lit.code()] = false);
        seen
    }

    /// Makes `lits` true with all that they force, and says whether that was possible.
    fn assign(&mut self, lits: impl IntoIterator<Item = Lit>) -> bool {
        let mut head = self.trail.len();
        if !lits.into_iter().all(|lit| self.set(lit)) {
            return false;
        }
        while let Some(&lit) = self.trail.get(head) {
            head += 1;
            for at in 0..self.occurrences[(!lit).code()].len() {
                let clause = self.clauses[self.occurrences[(!lit).code()][at] as usize];
                let mut left = clause.iter().copied().filter(|&other| !self.holds(!other));
                match (left.next(), left.next()) {
                    (None, _) => return false,
                    (Some(unit), None) => drop(self.set(unit)),
                    _ => {}
                }
            }
        }
        true
    }

    fn set(&mut self, lit: Lit) -> bool {
        let is_possible = !self.holds(!lit);
        if is_possible && !std::mem::replace(&mut self.values[lit.code()], true) {
            self.trail.push(lit);
        }
        is_possible
    }

    /// The models that agree with what holds now. With `any`, it may stop at the first few.
    pub fn models(&mut self, any: bool, budget: &Budget) -> Result<BigUint, Stop> {
        self.models_from(0, 0, any, budget)
    }

    /// As [`Propagator::models`], where the clauses before `first` are satisfied.
    fn models_from(
        &mut self,
        first: usize,
        depth: usize,
        any: bool,
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        let is_open = |&at: &usize| !self.clauses[at].iter().any(|&lit| self.holds(lit));
        let Some(open) =
            (first..if self.is_total() { 0 } else { self.clauses.len() }).find(is_open)
        else {
            return Ok(BigUint::from(1u8) << (self.values.len() / 2 - self.trail.len()));
        };
        budget.check()?;
        if depth == MOST_DEPTH {
            return Err(Stop::GaveUp(
                "the formula has too many auxiliary variables for a plain search".to_owned(),
            ));
        }
        let (lit, mut models) =
            (self.clauses[open].iter().copied().find(|&lit| !self.holds(!lit)), BigUint::ZERO);
        for lit in lit.into_iter().flat_map(|lit| [lit, !lit]) {
            if !any || models == BigUint::ZERO {
                models += self
                    .under([lit], |rest| rest.models_from(open, depth + 1, any, budget))
                    .unwrap_or(Ok(BigUint::ZERO))?;
            }
        }
        Ok(models)
    }

    /// Whether some model has `lits`.
    pub fn allows(
        &mut self,
        lits: impl IntoIterator<Item = Lit>,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        self.under(lits, |rest| Ok(rest.models(true, budget)? != BigUint::ZERO))
            .unwrap_or(Ok(false))
    }
}
