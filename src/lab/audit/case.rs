//! A formula under one numbering: the puzzle variables come first, and then the auxiliary ones.

use hashbrown::HashMap;
use itertools::Itertools;

use super::propagator::Propagator;
use super::rule_book::RuleBook;
use crate::instance::Instance;
use crate::instance::checker::Checker;
use crate::instance::vocabulary::holds;
use crate::lab::numbering::Numbering;
use crate::run::Budget;
use crate::sat::cnf::{Cnf, Lit, Sink};
use crate::sat::dimacs::submission::Submission;
use crate::sat::error::Result;
use crate::sat::solver::builtin::Builtin;
use crate::sat::solver::interface::{SolveResult, Solver};

pub(super) struct Case<'a> {
    pub puzzle: &'a dyn Instance,
    pub file: &'a Submission,
    pub book: &'a RuleBook<'a>,
    /// The file's clauses, each with its literals in order and once. After them, one for each variable that it leaves out.
    pub cnf: Cnf,
    /// The file's number for each variable, and how many are the puzzle's.
    pub numbers: Vec<u64>,
    pub own: usize,
}

impl<'a> Case<'a> {
    pub fn new(
        puzzle: &'a dyn Instance,
        file: &'a Submission,
        book: &'a RuleBook,
        numbering: &Numbering,
    ) -> Self {
        let (mut numbers, mut cnf, own) =
            (numbering.numbers.clone(), Cnf::default(), numbering.numbers.len());
        let mut variables: HashMap<u64, usize> = numbers.iter().copied().zip(0..).collect();
        for clause in file.clauses() {
            let lit = |&literal: &i64| {
                let variable = *variables.entry(literal.unsigned_abs()).or_insert(numbers.len());
                numbers.extend((variable == numbers.len()).then_some(literal.unsigned_abs()));
                Lit::from_index(variable, literal > 0)
            };
            cnf.push(clause.iter().map(lit).sorted_unstable().dedup());
        }
        numbers
            .iter()
            .positions(|&number| number == 0)
            .for_each(|variable| cnf.push([!holds(variable)]));
        Case { puzzle, file, book, cnf, numbers, own }
    }

    pub fn propagator(&self) -> Propagator<'_> {
        Propagator::new(self.numbers.len(), self.cnf.iter())
    }

    pub fn solver<'b>(&self, budget: &'b Budget) -> Result<Builtin<'b>> {
        let mut solver = Builtin::new(budget, u64::MAX, None);
        self.cnf.iter().try_for_each(|clause| solver.add(clause))?;
        Ok(solver)
    }

    /// A value for every puzzle variable: true just for those of `choice`.
    pub fn literals(&self, choice: &[usize]) -> Vec<Lit> {
        let mut lits = (0..self.own).map(|variable| !holds(variable)).collect_vec();
        choice.iter().for_each(|&variable| lits[variable] = holds(variable));
        lits
    }

    /// The puzzle variables that are true in `model`.
    pub fn choice(&self, model: &[Lit]) -> Vec<usize> {
        model
            .iter()
            .filter(|lit| lit.is_positive() && lit.index() < self.own)
            .map(|lit| lit.index())
            .sorted()
            .collect()
    }

    /// The clause that rules out `choice`, and nothing else that keeps the rules on pairs.
    pub fn blocking(&self, choice: &[usize]) -> Vec<Lit> {
        let is_excluded =
            |lit: &Lit| choice.iter().any(|&held| self.book.vocabulary.excludes(held, lit.index()));
        self.literals(choice)
            .into_iter()
            .filter(|lit| lit.is_positive() || !is_excluded(lit))
            .map(|lit| !lit)
            .collect()
    }

    /// The solution that `choice` spells, in printed form, or the rule that it breaks. The native checker decides.
    pub fn solution(&self, choice: &[usize]) -> std::result::Result<Vec<u32>, String> {
        let mut solution = self.book.vocabulary.spell(choice)?;
        Checker::of(self.puzzle).check(&solution).map_err(|fault| fault.to_string())?;
        self.puzzle.normalise(&mut solution);
        Ok(solution)
    }

    /// A variable as the file writes it.
    pub fn written(&self, variable: usize) -> String {
        let number = self.numbers[variable];
        self.file
            .names
            .get(&number)
            .filter(|_| self.file.has_named_literals)
            .map_or(number.to_string(), String::clone)
    }
}

/// Whether a clause, with its literals in order, holds a variable and its negation.
pub(super) fn is_tautology(clause: &[Lit]) -> bool {
    clause.windows(2).any(|two| two[0] == !two[1])
}

/// A model in which `assumptions` hold, if there is one.
pub(super) fn solve(solver: &mut Builtin, assumptions: &[Lit]) -> Result<Option<Vec<Lit>>> {
    solver.assume(assumptions);
    Ok(if let SolveResult::Model(model) = solver.solve()? { Some(model) } else { None })
}
