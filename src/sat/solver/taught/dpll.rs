//! DPLL: backtracking over the variables, with unit propagation.
//!
//! It takes the variables in the order of their numbers, and tries true before false.
//!
//! M. Davis, G. Logemann and D. Loveland, "A Machine Program for Theorem-Proving", CACM 5(7), 1962.

use super::state::State;
use super::step::SolverObserver;
use crate::run::{Budget, Stats};
use crate::sat::cnf::{Lit, Sink};
use crate::sat::error::Result;
use crate::sat::solver::interface::{SolveResult, Solver};

pub(crate) struct Dpll<'a> {
    state: State<'a>,
    /// No variable before this one is open.
    next: usize,
}

impl<'a> Dpll<'a> {
    pub fn new(budget: &'a Budget, observer: Option<SolverObserver<'a>>) -> Self {
        Dpll { state: State::new(budget, observer), next: 0 }
    }

    /// The first variable without a value.
    fn first_open(&mut self) -> Option<Lit> {
        let State { occurs, trail, .. } = &self.state;
        let variables = (self.next..occurs.len()).filter(|&index| occurs[index]);
        let lit =
            variables.map(|index| Lit::from_index(index, true)).find(|&v| trail.is_open(v))?;
        self.next = lit.index();
        Some(lit)
    }

    /// The latest decision whose other value has yet to be tried, and the level before it.
    fn last_untried(&self) -> Option<(usize, Lit)> {
        self.state.trail.decisions().enumerate().rfind(|(_, decision)| decision.is_positive())
    }
}

impl Solver for Dpll<'_> {
    /// After a model and the clause that blocks it, the search goes on from where it stands.
    fn solve(&mut self) -> Result<SolveResult> {
        loop {
            if self.state.propagate()?.is_some() {
                let Some((level, decision)) = self.last_untried() else {
                    return Ok(SolveResult::Unsatisfiable);
                };
                self.state.backjump(level)?;
                self.state.decide(!decision)?;
                self.next = self.next.min(decision.index());
            } else if let Some(lit) = self.first_open() {
                self.state.decide(lit)?;
            } else {
                return Ok(SolveResult::Model(self.state.trail.lits.clone()));
            }
        }
    }

    fn work(&self) -> Stats {
        self.state.work()
    }
}

impl Sink for Dpll<'_> {
    fn add(&mut self, clause: &[Lit]) -> Result {
        // The clause may bring in a variable that was passed over.
        self.next = 0;
        self.state.add(clause)
    }
}
