//! A formula held in memory, and values for its variables.

use fastrand::Rng;

use super::formula::{Block, Lit, Sink};
use crate::sat::error::Result;

/// Clauses in memory, one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cnf {
    lits: Vec<Lit>,
    lengths: Vec<u32>,
}

impl Cnf {
    /// The number of clauses.
    pub fn len(&self) -> usize {
        self.lengths.len()
    }

    /// The number of literals in all clauses.
    pub fn literals(&self) -> usize {
        self.lits.len()
    }

    pub fn push(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let before = self.lits.len();
        self.lits.extend(clause);
        self.lengths.push((self.lits.len() - before) as u32);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Lit]> {
        let mut rest = self.lits.as_slice();
        self.lengths.iter().map(move |&len| {
            let clause;
            (clause, rest) = rest.split_at(len as usize);
            clause
        })
    }

    /// The same clauses in a random order.
    pub fn shuffled(&self, seed: u64) -> Cnf {
        let (mut clauses, mut shuffled): (Vec<_>, _) = (self.iter().collect(), Cnf::default());
        Rng::with_seed(seed).shuffle(&mut clauses);
        clauses.into_iter().for_each(|clause| shuffled.push(clause.iter().copied()));
        shuffled
    }

    /// The index of the first clause whose literals `assignment` makes all false.
    pub fn falsified_by(&self, assignment: &Assignment) -> Option<usize> {
        self.iter().position(|clause| clause.iter().all(|&lit| assignment.holds(!lit)))
    }
}

impl Sink for Cnf {
    fn add(&mut self, clause: &[Lit]) -> Result {
        self.push(clause.iter().copied());
        Ok(())
    }
}

/// Values for some of the variables, as the set of the literals that hold.
#[derive(Clone, Debug)]
pub(crate) struct Assignment(Vec<bool>);

impl Assignment {
    /// No value yet for any of these variables.
    pub fn new(variables: usize) -> Self {
        Assignment(vec![false; 2 * variables])
    }

    pub fn holds(&self, lit: Lit) -> bool {
        self.0.get(lit.code()) == Some(&true)
    }

    pub fn is_open(&self, lit: Lit) -> bool {
        !self.holds(lit) && !self.holds(!lit)
    }

    pub fn set(&mut self, lit: Lit) {
        self.0[lit.code()] = true;
    }

    /// Makes false every variable of `block` that is not true.
    pub fn make_rest_false(&mut self, block: Block) {
        block.iter().for_each(|lit| self.0[(!lit).code()] |= !self.0[lit.code()]);
    }

    /// The variables of `block` that hold.
    pub fn chosen(&self, block: Block) -> Vec<Lit> {
        block.iter().filter(|&lit| self.holds(lit)).collect()
    }
}
