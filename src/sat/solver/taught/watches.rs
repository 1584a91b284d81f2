//! Unit propagation with two watched literals.
//!
//! A clause forces a literal once all its others are false. That cannot be while two of its literals
//! are not false, so each clause watches two, and is looked at only when one of them becomes false.
//! Undoing assignments leaves the watches as they are.
//!
//! M. W. Moskewicz and others, "Chaff: Engineering an Efficient SAT Solver", DAC 2001.

use std::cmp::Reverse;
use std::mem;

use super::step::Source;
use super::trail::Trail;
use crate::sat::cnf::Lit;

pub(super) struct Clause {
    pub lits: Vec<Lit>,
    pub source: Source,
}

/// The clauses, with their watches.
#[derive(Default)]
pub(super) struct Database {
    pub clauses: Vec<Clause>,
    /// The two literals that each clause watches, or twice its only one. New clauses have none yet.
    watched: Vec<[Lit; 2]>,
    /// For each literal, the clauses that watch it.
    watchers: Vec<Vec<usize>>,
}

impl Database {
    pub fn make_room(&mut self, variables: usize) {
        self.watchers.resize(2 * variables, Vec::new());
    }

    /// Assigns every literal that is forced. Stops at a clause that is false, and returns its index.
    pub fn propagate(&mut self, trail: &mut Trail) -> Option<usize> {
        for index in self.watched.len()..self.clauses.len() {
            if !self.attach(index, trail) {
                return Some(index);
            }
        }
        while let Some(lit) = trail.next_to_propagate() {
            if let Some(conflict) = self.visit_watchers(!lit, trail) {
                return Some(conflict);
            }
        }
        None
    }

    /// Visits the clauses that watch `falsified`, up to the first that is false.
    fn visit_watchers(&mut self, falsified: Lit, trail: &mut Trail) -> Option<usize> {
        let (mut watchers, mut conflict) = (mem::take(&mut self.watchers[falsified.code()]), None);
        watchers.retain(|&index| {
            let [a, b] = self.watched[index];
            let other = if a == falsified { b } else { a };
            if conflict.is_some() || trail.is_true(other) {
                return true;
            }
            let lits = &self.clauses[index].lits;
            if let Some(&fresh) = lits.iter().find(|&&lit| lit != other && !trail.is_false(lit)) {
                self.watched[index] = [other, fresh];
                self.watchers[fresh.code()].push(index);
                return false;
            }
            match trail.is_false(other) {
                true => conflict = Some(index),
                false => trail.assign(other, Some(index)),
            }
            true
        });
        self.watchers[falsified.code()] = watchers;
        conflict
    }

    /// Gives a new clause its watches, unless it is false. If it forces a literal, that is assigned.
    fn attach(&mut self, index: usize, trail: &mut Trail) -> bool {
        // Of the false literals, those of the highest level are the first to be undone.
        let rank = |&lit: &Lit| trail.is_false(lit).then(|| Reverse(trail.origin(lit).level));
        let lits = self.clauses[index].lits.iter().copied();
        let Some(first) = lits.clone().find(|&lit| !trail.is_false(lit)) else { return false };
        let second = lits.filter(|&lit| lit != first).min_by_key(rank);
        self.watched.push([first, second.unwrap_or(first)]);
        second.into_iter().chain([first]).for_each(|lit| self.watchers[lit.code()].push(index));
        if trail.is_open(first) && second.is_none_or(|second| trail.is_false(second)) {
            trail.assign(first, Some(index));
        }
        true
    }

    /// Drops some clauses. The indices change, so the trail must be at level 0, where no reason is needed.
    pub fn retain(&mut self, keep: impl FnMut(&Clause) -> bool) {
        self.clauses.retain(keep);
        self.watched.clear();
        self.watchers.iter_mut().for_each(Vec::clear);
    }
}
