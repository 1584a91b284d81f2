//! Formulas in conjunctive normal form: building one clause by clause, and holding one in memory.
//!
//! An encoding writes to a [`Formula`], which numbers the variables and hands each clause to a
//! [`Sink`]. So the same code fills a solver's memory, counts clauses, or streams a file.

use std::fmt::Display;

pub(crate) use varisat::Lit;

use crate::puzzle::Budget;
use crate::sat::error::Result;

/// Where clauses go.
pub(crate) trait Sink {
    fn add(&mut self, clause: &[Lit]) -> Result;

    /// Says what the next clauses mean. Only a file keeps it.
    fn comment(&mut self, _text: &dyn Display) -> Result {
        Ok(())
    }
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

#[cfg(test)]
pub(crate) mod testing {
    use super::*;

    /// For each assignment to `inputs` variables, by its bits, the number of models that extend it.
    pub fn truth_table(
        inputs: usize,
        build: impl Fn(&mut Formula, &[Lit]) -> Result,
    ) -> Vec<usize> {
        use varisat::ExtendFormula;

        let (mut cnf, budget) = (Cnf::default(), Budget::default());
        let mut formula = Formula::new(inputs, &mut cnf, &budget);
        build(&mut formula, &Block::leading(inputs).iter().collect::<Vec<_>>()).unwrap();
        let all = Block::leading(formula.variables);
        let mut solver = varisat::Solver::new();
        // A variable that no clause mentions would be missing from the models.
        all.iter().for_each(|lit| solver.add_clause(&[lit, !lit]));
        cnf.iter().for_each(|clause| solver.add_clause(clause));
        let mut table = vec![0; 1 << inputs];
        while solver.solve().unwrap() {
            let model = solver.model().unwrap();
            assert_eq!(model.len(), all.len());
            let is_set = |lit: &&Lit| lit.is_positive() && lit.index() < inputs;
            table[model.iter().filter(is_set).map(|lit| 1 << lit.index()).sum::<usize>()] += 1;
            solver.add_clause(&model.iter().map(|&lit| !lit).collect::<Vec<_>>());
        }
        table
    }
}
