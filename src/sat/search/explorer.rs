//! The search of one cube: ask for a model, then block it if it is a solution, or refine the formula
//! if it is not. Only the puzzle's own variables are blocked, so each solution comes exactly once.
//!
//! On a formula that is not self-contained, the first solver gets only so many conflicts. When they
//! run out, a fresh one starts with no limit, and with the lemmas so far [reinforced](super::lemmas::Lemmas::reinforce).

use std::ops::{ControlFlow, Range};

use super::cube::{Cube, Simplified};
use super::scheme::{Choice, Scheme, blocking_clause};
use crate::run::{Budget, Stats, Visitor};
use crate::sat::cnf::{Formula, Sink};
use crate::sat::error::Result;
use crate::sat::solver::backend::Backend;
use crate::sat::solver::interface::{SolveResult, Solver};

/// The most solutions that one solver blocks before its cube is split.
const MAX_BLOCKED: usize = 64;
/// What a solver has learnt is lost in a split. With this many own variables open, a split is
/// likely and a new solver is cheap, so it comes after [`FEW_BLOCKED`] solutions.
const SPLIT_EARLY: Range<usize> = 60..400;
const FEW_BLOCKED: usize = 6;
/// The conflicts that the first solver gets, on a formula that is not self-contained.
const FIRST_CONFLICT_LIMIT: u64 = 4000;

/// How the search of one cube ended.
pub(super) enum Explored {
    /// It has no more solutions.
    Exhausted,
    /// The visitor wants no more.
    Enough,
    /// It has as many solutions as one solver should block, and must be split.
    Full,
}

/// Searches cubes, and adds up the work.
pub(super) struct Explorer<'a, 's> {
    pub scheme: &'a dyn Scheme,
    pub backend: Backend<'a>,
    /// The variables of the formula, without those of lemmas.
    pub variables: usize,
    pub budget: &'s Budget,
    pub stats: &'s mut Stats,
}

impl<'a> Explorer<'a, '_> {
    /// Visits some new solutions of `cube`, and returns the parts of it that are left, in order.
    pub fn advance(
        &mut self,
        mut cube: Cube<'a>,
        visit: Visitor,
    ) -> Result<ControlFlow<(), Vec<Cube<'a>>>> {
        Ok(match self.explore(&mut cube, true, visit)? {
            Explored::Exhausted => ControlFlow::Continue(Vec::new()),
            Explored::Enough => ControlFlow::Break(()),
            Explored::Full => ControlFlow::Continue(cube.split(self.scheme, self.budget)?),
        })
    }

    /// Visits new solutions of `cube`. If it `may_split`, that ends when it is full.
    pub fn explore(
        &mut self,
        cube: &mut Cube,
        may_split: bool,
        visit: Visitor,
    ) -> Result<Explored> {
        let Some(known) = cube.consequences(self.budget)? else { return Ok(Explored::Exhausted) };
        let open = self.scheme.own().iter().filter(|&lit| known.is_open(lit)).count();
        let capacity = match may_split && !self.lists_models(cube) {
            true if SPLIT_EARLY.contains(&open) => FEW_BLOCKED,
            true => MAX_BLOCKED,
            false => usize::MAX,
        };
        if cube.found.len() > capacity / 2 {
            return Ok(Explored::Full);
        }
        loop {
            let solver =
                self.backend.start(self.budget, conflict_limit(cube), self.lists_models(cube));
            let mut solver = Simplified::new(solver, &known);
            let explored = self.solve_and_refine(&mut solver, cube, capacity, visit);
            self.stats.add_solver(&solver.sink.work());
            if let Some(explored) = explored? {
                return Ok(explored);
            }
            cube.is_restarted = true;
            if let Some(lemmas) = &mut cube.lemmas {
                lemmas.reinforce(self.budget)?;
            }
            *self.stats.restarts.get_or_insert(0) += 1;
        }
    }

    /// Whether the solver lists the models by itself, so that blocking clauses cost it nothing.
    fn lists_models(&self, cube: &Cube) -> bool {
        cube.lemmas.is_none() && self.backend.capabilities().lists_models
    }

    /// Puts the cube to one fresh solver. Gives `None` if that reaches its limit.
    fn solve_and_refine(
        &mut self,
        solver: &mut Simplified<dyn Solver + '_>,
        cube: &mut Cube,
        capacity: usize,
        visit: Visitor,
    ) -> Result<Option<Explored>> {
        let scheme = self.scheme;
        cube.clauses().iter().try_for_each(|clause| solver.add(clause))?;
        if let Some(hint) = scheme.hint(self.budget)? {
            // The hint may lie outside this cube, but what was found here does not.
            let choice = cube.found.first().unwrap_or(&hint);
            let values = scheme.own().iter().map(|lit| lit ^ choice.binary_search(&lit).is_err());
            solver.sink.prefer(&values.collect::<Vec<_>>())?;
        }
        cube.found.iter().try_for_each(|choice| solver.add(&blocking_clause(scheme, choice)))?;
        cube.lemmas.iter_mut().for_each(|lemmas| lemmas.rewind());
        let mut variables = self.variables;
        loop {
            if let Some(lemmas) = &mut cube.lemmas {
                if lemmas.is_stalled() {
                    return Ok(None);
                }
                let mut formula = Formula::new(variables, solver, self.budget);
                lemmas.write_new(&mut formula)?;
                variables = formula.variables;
            }
            let choice = match solver.sink.solve()? {
                SolveResult::Model(model) => solver.choice(model, scheme.own()),
                SolveResult::Unsatisfiable => return Ok(Some(Explored::Exhausted)),
                SolveResult::ConflictLimit => return Ok(None),
            };
            let Some(choice) = self.refine(choice, cube) else { continue };
            for solution in scheme.solutions(&choice) {
                self.budget.progress.advance(1);
                if visit(&solution).is_break() {
                    return Ok(Some(Explored::Enough));
                }
            }
            solver.add(&blocking_clause(scheme, &choice))?;
            cube.found.insert(choice);
            if cube.found.len() >= capacity {
                return Ok(Some(Explored::Full));
            }
        }
    }

    /// The new solution that a model leads to, if any. The cube gains the lemmas that it yields.
    fn refine(&mut self, choice: Choice, cube: &mut Cube) -> Option<Choice> {
        let solution = match &mut cube.lemmas {
            None => Some(choice),
            Some(lemmas) => {
                let before = lemmas.count();
                let solution = lemmas.refine(choice);
                *self.stats.cuts.get_or_insert(0) += (lemmas.count() - before) as u64;
                solution
            }
        };
        solution.filter(|choice| cube.lacks(choice))
    }
}

/// The conflicts that the cube's next solver gets.
fn conflict_limit(cube: &Cube) -> u64 {
    if cube.lemmas.is_some() && !cube.is_restarted { FIRST_CONFLICT_LIMIT } else { u64::MAX }
}
