//! Building a formula clause by clause.
//!
//! An encoding writes to a [`Formula`], which numbers the variables and hands each clause to a
//! [`Sink`]. So the same code fills a solver's memory, counts clauses, or streams a file.
//! A sink that takes linear constraints gets each [sum](Formula::sum) whole, in place of its clauses.

use std::fmt::Display;
use std::ops::RangeInclusive;

pub(crate) use varisat::Lit;

use crate::run::Budget;
use crate::sat::error::Result;

/// Where clauses go.
pub(crate) trait Sink {
    fn add(&mut self, clause: &[Lit]) -> Result;

    /// Says what the next clauses mean. Only a file keeps it.
    fn comment(&mut self, _text: &dyn Display) -> Result {
        Ok(())
    }

    /// The same sink, if it takes linear constraints too.
    fn linear(&mut self) -> Option<&mut dyn LinearSink> {
        None
    }
}

/// A weight, which counts if the literal holds.
pub(crate) type Term = (i64, Lit);

/// How a sum compares with its bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    AtLeast,
    Equal,
}

/// Where linear constraints go. Each has at least one term.
pub(crate) trait LinearSink {
    fn add_linear(&mut self, terms: &[Term], relation: Relation, bound: i64) -> Result;
}

/// The sink of a dry run.
impl Sink for () {
    fn add(&mut self, _clause: &[Lit]) -> Result {
        Ok(())
    }
}

/// Consecutive variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    first: usize,
    len: usize,
}

impl Block {
    /// The first `len` variables of a formula.
    pub fn leading(len: usize) -> Self {
        Block { first: 0, len }
    }

    /// The `len` variables that follow these.
    pub fn then(self, len: usize) -> Self {
        Block { first: self.first + self.len, len }
    }

    pub fn len(self) -> usize {
        self.len
    }

    /// The positive literal of the variable at `index`.
    pub fn at(self, index: usize) -> Lit {
        debug_assert!(index < self.len);
        Lit::from_index(self.first + index, true)
    }

    pub fn iter(self) -> impl Iterator<Item = Lit> + Clone {
        (0..self.len).map(move |index| self.at(index))
    }
}

/// A formula being written.
pub(crate) struct Formula<'a> {
    sink: &'a mut dyn Sink,
    budget: &'a Budget,
    clause: Vec<Lit>,
    pub variables: usize,
    /// A linear constraint counts as one.
    pub clauses: u64,
}

impl<'a> Formula<'a> {
    /// A formula whose first `variables` are already in use.
    pub fn new(variables: usize, sink: &'a mut dyn Sink, budget: &'a Budget) -> Self {
        Formula { sink, budget, clause: Vec::new(), variables, clauses: 0 }
    }

    /// New variables.
    pub fn block(&mut self, len: usize) -> Block {
        self.variables += len;
        Block { first: self.variables - len, len }
    }

    pub fn fresh(&mut self) -> Lit {
        self.block(1).at(0)
    }

    /// Says what the next clauses mean.
    pub fn comment(&mut self, text: impl Display) -> Result {
        self.sink.comment(&text)
    }

    /// At least one of `lits` holds. With none, the formula has no model.
    ///
    /// Some tools fail on an empty clause, so that becomes a new variable that is true and false.
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) -> Result {
        self.budget.poll(self.clauses)?;
        self.clause.clear();
        self.clause.extend(lits);
        if self.clause.is_empty() {
            let absurd = self.fresh();
            self.clauses += 1;
            self.sink.add(&[absurd])?;
            self.clause.push(!absurd);
        }
        self.clauses += 1;
        self.sink.add(&self.clause)
    }

    /// The `terms`, whose weights are positive, add up to a number in `range`.
    ///
    /// `as_clauses` says the same for a sink that takes only clauses. Any variables that it brings
    /// in must be of no use to the rest of the formula.
    pub fn sum(
        &mut self,
        terms: impl Iterator<Item = Term>,
        range: RangeInclusive<i64>,
        as_clauses: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        let Some(sink) = self.sink.linear() else { return as_clauses(self) };
        self.budget.check()?;
        let (mut terms, (least, most)) = (terms.collect::<Vec<_>>(), range.into_inner());
        let total = terms.iter().map(|term| term.0).sum();
        if least > total {
            return self.clause([]);
        } else if least > 0 {
            let relation = if least == most { Relation::Equal } else { Relation::AtLeast };
            sink.add_linear(&terms, relation, least)?;
            self.clauses += 1;
        }
        if most < total && (least == 0 || least != most) {
            terms.iter_mut().for_each(|term| term.0 = -term.0);
            sink.add_linear(&terms, Relation::AtLeast, -most)?;
            self.clauses += 1;
        }
        Ok(())
    }

    /// As [`Formula::sum`], for the number of `lits` that hold.
    pub fn count(
        &mut self,
        lits: &[Lit],
        range: RangeInclusive<i64>,
        as_clauses: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        self.sum(lits.iter().map(|&lit| (1, lit)), range, as_clauses)
    }

    /// If `premise` holds, so does one of `options`.
    pub fn implies(&mut self, premise: Lit, options: impl IntoIterator<Item = Lit>) -> Result {
        self.clause([!premise].into_iter().chain(options))
    }

    /// `name` holds exactly if one of `lits` does.
    pub fn define_or(&mut self, name: Lit, lits: impl IntoIterator<Item = Lit> + Clone) -> Result {
        lits.clone().into_iter().try_for_each(|lit| self.implies(lit, [name]))?;
        self.implies(name, lits)
    }

    /// A literal that holds exactly if one of `lits` does.
    pub fn or(&mut self, lits: &[Lit]) -> Result<Lit> {
        if let [only] = lits {
            return Ok(*only);
        }
        let name = self.fresh();
        self.define_or(name, lits.iter().copied())?;
        Ok(name)
    }

    /// A literal that holds exactly if both `a` and `b` do.
    pub fn and(&mut self, a: Lit, b: Lit) -> Result<Lit> {
        let name = self.fresh();
        self.define_or(!name, [!a, !b])?;
        Ok(name)
    }
}
