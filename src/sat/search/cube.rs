//! A part of the search space, small enough that its blocking clauses do not pile up.
//!
//! Each solution found is blocked by a clause, and a solver slows down as those grow in number. So
//! once a part holds enough of them, it is split on variables in which they differ, and each piece
//! gets a fresh solver with its own share. The parts never overlap, and together they miss nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::lemmas::Lemmas;
use super::scheme::{Choice, Scheme};
use crate::run::Budget;
use crate::sat::cnf::{Assignment, Block, Cnf, Lit, Sink};
use crate::sat::error::Result;

/// The most passes of unit propagation over a formula. The solver does what is left.
const PASSES: usize = 4;
/// The clauses of a formula that is cheap to keep at every level of splitting.
const SMALL: usize = 4000;

/// The models in which some literals hold, less those that are found.
pub(super) struct Cube<'a> {
    base: Arc<Base>,
    assumed: Vec<Lit>,
    pub found: BTreeSet<Choice>,
    pub lemmas: Option<Box<dyn Lemmas<'a> + 'a>>,
    /// Whether a solver has reached its limit, here or in a cube that this is part of.
    pub is_restarted: bool,
}

/// What is left of the formula in some larger cube, and the values that are known there.
struct Base {
    cnf: Cnf,
    known: Assignment,
}

impl<'a> Cube<'a> {
    /// The whole search space of a formula.
    pub fn whole(scheme: &'a dyn Scheme, cnf: Cnf, variables: usize) -> Self {
        let base = Arc::new(Base { cnf, known: Assignment::new(variables) });
        Cube {
            base,
            assumed: Vec::new(),
            found: BTreeSet::new(),
            lemmas: scheme.lemmas(),
            is_restarted: false,
        }
    }

    /// Clauses that, with the [consequences](Cube::consequences), say what the formula says here.
    pub fn clauses(&self) -> &Cnf {
        &self.base.cnf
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
    pub fn split(mut self, scheme: &dyn Scheme, budget: &Budget) -> Result<Vec<Self>> {
        self.rebase(budget)?;
        let differing = self.found.iter().find_map(|choice| {
            let is_lacked =
                |lit: &Lit| self.found.iter().any(|other| other.binary_search(lit).is_err());
            let differing: Vec<_> = choice.iter().copied().filter(is_lacked).collect();
            (!differing.is_empty()).then_some(differing)
        });
        let branches = scheme.branches(&differing.expect("two choices differ"));

        let part = |assumed: Vec<Lit>| {
            let mut part = Cube {
                base: self.base.clone(),
                assumed: [self.assumed.as_slice(), &assumed].concat(),
                found: BTreeSet::new(),
                lemmas: self.lemmas.as_ref().map(|lemmas| lemmas.for_part()),
                is_restarted: self.is_restarted,
            };
            (part.found, self.found) =
                std::mem::take(&mut self.found).into_iter().partition(|choice| part.lacks(choice));
            part
        };
        let none = branches.iter().map(|&lit| !lit).collect();
        Ok(branches.iter().map(|&lit| vec![lit]).chain([none]).map(part).collect())
    }

    /// Simplifies the formula once for all parts. To bound the memory, a large one must lose half its clauses.
    fn rebase(&mut self, budget: &Budget) -> Result {
        let Some(known) = self.consequences(budget)? else { return Ok(()) };
        let mut rest = Simplified::new(Box::new(Cnf::default()), &known);
        self.clauses().iter().try_for_each(|clause| rest.add(clause))?;
        let cnf = *rest.sink;
        if cnf.len() <= SMALL.max(self.clauses().len() / 2) {
            self.base = Arc::new(Base { cnf, known });
        }
        Ok(())
    }

    /// Values that every model in this part has, unless they show that there is none.
    pub fn consequences(&self, budget: &Budget) -> Result<Option<Assignment>> {
        let mut known = self.base.known.clone();
        if self.assumed.iter().any(|&lit| known.holds(!lit)) {
            return Ok(None);
        }
        self.assumed.iter().for_each(|&lit| known.set(lit));
        let mut changed = !self.assumed.is_empty();
        for _ in 0..PASSES {
            if !std::mem::take(&mut changed) {
                break;
            }
            budget.check()?;
            for clause in self.clauses().iter() {
                let mut alive = clause.iter().filter(|&&lit| !known.holds(!lit));
                match (alive.next(), alive.next()) {
                    (None, _) => return Ok(None),
                    (Some(&unit), None) => {
                        changed |= !known.holds(unit);
                        known.set(unit);
                    }
                    _ => {}
                }
            }
        }
        Ok(Some(known))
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
