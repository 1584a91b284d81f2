//! Why each step of a proof holds: the clauses that the checker's propagation used, in its order.
//!
//! A literal that becomes true for good gets a unit clause at once. So later steps cite that one
//! clause, and never one that the proof has deleted.

use std::ops::Range;

use itertools::Itertools;

use super::lrat::{Id, Log};
use crate::sat::cnf::Lit;

/// What ended a propagation.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    /// This literal was to be assumed, and is false.
    Assumption(Lit),
    /// Every literal of the checker's clause with this index is false.
    Clause(u32),
}

/// A propagation, as the checker left it.
pub(super) struct Propagation<'a> {
    pub lits: &'a [Lit],
    pub clauses: &'a [Range<usize>],
    /// By variable, the clause that implied its value.
    pub reasons: &'a [u32],
    /// The literals that it made true, in order.
    pub trail: &'a [Lit],
    pub conflict: Option<Conflict>,
}

impl Propagation<'_> {
    fn clause(&self, index: u32) -> &[Lit] {
        &self.lits[self.clauses[index as usize].clone()]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    Assumed,
    Needed,
}

pub(super) struct Hinter {
    pub log: Log,
    /// The clause that the checker is adding.
    current: Id,
    /// The ids of the checker's clauses.
    ids: Vec<Id>,
    /// By variable, the unit clause that gives its value for good.
    units: Vec<Option<Id>>,
    /// By variable.
    marks: Vec<Mark>,
    /// The hints of the next step.
    hints: Vec<Id>,
}

impl Hinter {
    pub fn new(log: Log) -> Self {
        Hinter { log, current: 0, ids: vec![], units: vec![], marks: vec![], hints: vec![] }
    }

    /// The checker is about to add the formula's clause at `index`.
    pub fn given(&mut self, index: u64, clause: &[Lit]) {
        self.current = index as Id + 1;
        // To some checkers, a clause that repeats a literal never becomes a unit.
        if !clause.iter().all_unique() {
            self.hints.push(self.current);
            self.lemma(clause);
        }
    }

    /// The checker is about to add a clause, which the hints so far justify.
    pub fn lemma(&mut self, clause: &[Lit]) {
        self.current = self.log.push(clause.iter().copied().unique(), self.hints.drain(..));
    }

    /// The checker has given that clause its next index.
    pub fn stored(&mut self) {
        self.ids.push(self.current);
    }

    /// That `clause` has at most one literal that is not false for good, and `found` followed from it.
    pub fn settled(&mut self, clause: &[Lit], found: &Propagation) {
        self.make_room(found);
        let Some((&unit, implied)) = found.trail.split_first() else {
            self.shorten(clause, self.current, None);
            return;
        };
        self.units[unit.index()] = Some(self.shorten(clause, self.current, Some(unit)));
        for &lit in implied {
            let reason = found.reasons[lit.index()];
            let id = self.shorten(found.clause(reason), self.ids[reason as usize], Some(lit));
            self.units[lit.index()] = Some(id);
        }
        if let Some(Conflict::Clause(index)) = found.conflict {
            self.shorten(found.clause(index), self.ids[index as usize], None);
        }
    }

    /// The next hints are for the resolvent with the checker's clause at `index`.
    pub fn resolvent(&mut self, index: u32) {
        self.hints.push(-self.ids[index as usize]);
    }

    /// Adds the hints that lead from the negation of `clause` to the conflict that was `found`.
    pub fn explain(&mut self, clause: impl Iterator<Item = Lit>, found: &Propagation) {
        self.make_room(found);
        let last = match found.conflict {
            None => return,
            Some(Conflict::Assumption(lit)) => return self.hints.extend(self.units[lit.index()]),
            Some(Conflict::Clause(index)) => index,
        };
        let mut marked = clause.map(|lit| lit.index()).collect_vec();
        marked.iter().for_each(|&variable| self.marks[variable] = Mark::Assumed);
        let (mut next, mut chain, mut trail) = (Some(last), Vec::new(), found.trail.iter());
        while let Some(index) = next {
            chain.push(self.ids[index as usize]);
            for variable in found.clause(index).iter().map(|lit| lit.index()) {
                if self.marks[variable] == Mark::Unseen {
                    self.marks[variable] = Mark::Needed;
                    marked.push(variable);
                    self.hints.extend(self.units[variable]);
                }
            }
            let needed = trail.rfind(|lit| self.marks[lit.index()] == Mark::Needed);
            next = needed.map(|lit| found.reasons[lit.index()]);
        }
        self.hints.extend(chain.into_iter().rev());
        marked.into_iter().for_each(|variable| self.marks[variable] = Mark::Unseen);
    }

    /// Derives the clause of `kept` alone from one whose other literals are false for good.
    fn shorten(&mut self, clause: &[Lit], id: Id, kept: Option<Lit>) -> Id {
        if kept.is_some() && clause.len() == 1 {
            return id;
        }
        let others = clause.iter().filter(|&&lit| Some(lit) != kept);
        self.log.push(kept, others.filter_map(|lit| self.units[lit.index()]).chain([id]))
    }

    fn make_room(&mut self, found: &Propagation) {
        self.units.resize(found.reasons.len(), None);
        self.marks.resize(found.reasons.len(), Mark::Unseen);
    }
}
