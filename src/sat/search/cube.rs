//! A part of the search space, small enough that its blocking clauses do not pile up.
//!
//! Each solution found is blocked by a clause, and a solver slows down as those grow in number. So
//! once a part holds enough of them, it is split on variables in which they differ, and each piece
//! gets a fresh solver with its own share. The parts never overlap, and together they miss nothing.

use std::collections::BTreeSet;

use super::lemmas::Lemmas;
use super::scheme::{Choice, Scheme};
use crate::run::Budget;
use crate::sat::cnf::{Assignment, Block, Cnf, Lit, Sink};
use crate::sat::error::Result;

/// The most passes of unit propagation over a formula. The solver does what is left.
const PASSES: usize = 4;

/// The models in which some literals hold, less those that are found.
pub(super) struct Cube<'a> {
    assumed: Vec<Lit>,
    pub found: BTreeSet<Choice>,
    pub lemmas: Option<Box<dyn Lemmas<'a> + 'a>>,
    /// How many solvers have reached their limit here.
    pub restarts: u32,
}

impl<'a> Cube<'a> {
    /// The whole search space.
    pub fn whole(scheme: &'a dyn Scheme) -> Self {
        Cube { assumed: Vec::new(), found: BTreeSet::new(), lemmas: scheme.lemmas(), restarts: 0 }
    }

    /// Whether nothing is assumed.
    pub fn is_whole(&self) -> bool {
        self.assumed.is_empty()
    }

    /// Whether `choice` lies in this part and has not been found.
    pub fn lacks(&self, choice: &Choice) -> bool {
        let agrees =
            |lit: &Lit| choice.binary_search(&lit.var().positive()).is_ok() == lit.is_positive();
        self.assumed.iter().all(agrees) && !self.found.contains(choice)
    }

    /// Splits a part with at least two solutions found, so that they do not all stay together.
    ///
    /// Each of the scheme's branches gets a part in which it holds, and one part is for none of them.
    pub fn split(mut self, scheme: &dyn Scheme) -> Vec<Self> {
        let differing = self.found.iter().find_map(|choice| {
            let is_lacked =
                |lit: &Lit| self.found.iter().any(|other| other.binary_search(lit).is_err());
            let differing: Vec<_> = choice.iter().copied().filter(is_lacked).collect();
            (!differing.is_empty()).then_some(differing)
        });
        let branches = scheme.branches(&differing.expect("two choices differ"));

        let mut part = |assumed: Vec<Lit>| {
            let mut part = Cube {
                assumed: [self.assumed.as_slice(), &assumed].concat(),
                found: BTreeSet::new(),
                lemmas: self.lemmas.as_ref().map(|lemmas| lemmas.for_part()),
                restarts: self.restarts,
            };
            (part.found, self.found) =
                std::mem::take(&mut self.found).into_iter().partition(|choice| part.lacks(choice));
            part
        };
        let mut parts = vec![part(branches.iter().map(|&lit| !lit).collect())];
        parts.extend(branches.iter().rev().map(|&lit| part(vec![lit])));
        parts
    }

    /// Values that every model of `cnf` in this part has. They may contradict `cnf`.
    pub fn consequences(&self, cnf: &Cnf, variables: usize, budget: &Budget) -> Result<Assignment> {
        let mut known = Assignment::new(variables);
        self.assumed.iter().for_each(|&lit| known.set(lit));
        let mut changed = !self.is_whole();
        for _ in 0..PASSES {
            if !std::mem::take(&mut changed) {
                break;
            }
            budget.check()?;
            for clause in cnf.iter() {
                let mut alive = clause.iter().filter(|&&lit| !known.holds(!lit));
                if let (Some(&unit), None) = (alive.next(), alive.next()) {
                    changed |= !known.holds(unit);
                    known.set(unit);
                }
            }
        }
        Ok(known)
    }
}

/// Passes on what is left of each clause, given some known values.
pub(super) struct Simplified<'a, S: ?Sized> {
    pub sink: Box<S>,
    known: &'a Assignment,
    rest: Vec<Lit>,
}

impl<'a, S: ?Sized> Simplified<'a, S> {
    pub fn new(sink: Box<S>, known: &'a Assignment) -> Self {
        Simplified { sink, known, rest: Vec::new() }
    }

    /// The choice of a model of what was passed on, together with the known values.
    pub fn choice(&self, mut model: Vec<Lit>, own: Block) -> Choice {
        model
            .retain(|&lit| lit.is_positive() && lit.index() < own.len() && self.known.is_open(lit));
        model.extend(self.known.chosen(own));
        model.sort_unstable();
        model
    }
}

impl<S: Sink + ?Sized> Sink for Simplified<'_, S> {
    fn add(&mut self, clause: &[Lit]) -> Result {
        if clause.iter().any(|&lit| self.known.holds(lit)) {
            return Ok(());
        }
        self.rest.clear();
        self.rest.extend(clause.iter().filter(|&&lit| !self.known.holds(!lit)));
        self.sink.add(&self.rest)
    }
}
