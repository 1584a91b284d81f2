//! The partial assignment: the literals that hold, in the order in which they were set.
//!
//! Each decision begins a *level*, which also has the literals that the decision forces. Level 0 has
//! what holds without any decision.

use crate::sat::cnf::Lit;

/// When and why a variable got its value.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    pub level: usize,
    /// The index of the clause that forced it. A decision has none.
    pub reason: Option<usize>,
}

#[derive(Default)]
pub(super) struct Trail {
    pub lits: Vec<Lit>,
    /// The position in `lits` of each level's decision, from level 1.
    decisions: Vec<usize>,
    /// How many of `lits` have been propagated.
    propagated: usize,
    /// By literal.
    holds: Vec<bool>,
    /// By variable.
    origins: Vec<Origin>,
}

impl Trail {
    pub fn make_room(&mut self, variables: usize) {
        self.holds.resize(2 * variables, false);
        self.origins.resize(variables, Origin::default());
    }

    pub fn is_true(&self, lit: Lit) -> bool {
        self.holds[lit.code()]
    }

    pub fn is_false(&self, lit: Lit) -> bool {
        self.is_true(!lit)
    }

    pub fn is_open(&self, lit: Lit) -> bool {
        !self.is_true(lit) && !self.is_false(lit)
    }

    /// The number of decisions.
    pub fn level(&self) -> usize {
        self.decisions.len()
    }

    /// The origin of an assigned variable, by either of its literals.
    pub fn origin(&self, lit: Lit) -> Origin {
        self.origins[lit.index()]
    }

    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = Lit> + ExactSizeIterator {
        self.decisions.iter().map(|&position| self.lits[position])
    }

    /// Makes `lit` true. Without a `reason` it is a decision, and begins a level.
    pub fn assign(&mut self, lit: Lit, reason: Option<usize>) {
        if reason.is_none() {
            self.decisions.push(self.lits.len());
        }
        self.holds[lit.code()] = true;
        self.origins[lit.index()] = Origin { level: self.level(), reason };
        self.lits.push(lit);
    }

    /// The next literal whose consequences have yet to be drawn.
    pub fn next_to_propagate(&mut self) -> Option<Lit> {
        let lit = *self.lits.get(self.propagated)?;
        self.propagated += 1;
        Some(lit)
    }

    /// The literals above `level`, which is below the current one.
    pub fn above(&self, level: usize) -> &[Lit] {
        &self.lits[self.decisions[level]..]
    }

    /// Undoes the literals [above](Trail::above) `level`.
    pub fn undo_above(&mut self, level: usize) {
        let kept = self.decisions[level];
        self.lits.drain(kept..).for_each(|lit| self.holds[lit.code()] = false);
        self.decisions.truncate(level);
        self.propagated = self.propagated.min(kept);
    }
}
