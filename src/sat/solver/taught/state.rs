//! What both solvers have and do. Each action here counts its work and tells the observer.

use super::step::{SolverObserver, SolverStep, Source};
use super::trail::Trail;
use super::watches::{Clause, Database};
use crate::run::{Budget, Stats};
use crate::sat::cnf::Lit;
use crate::sat::error::Result;

pub(super) struct State<'a> {
    pub trail: Trail,
    pub database: Database,
    /// For each variable, whether a clause has it. The others need no value.
    pub occurs: Vec<bool>,
    pub conflicts: u64,
    decisions: u64,
    propagations: u64,
    added: usize,
    learnt: usize,
    budget: &'a Budget,
    observer: Option<SolverObserver<'a>>,
}

impl<'a> State<'a> {
    pub fn new(budget: &'a Budget, observer: Option<SolverObserver<'a>>) -> Self {
        State {
            trail: Trail::default(),
            database: Database::default(),
            occurs: Vec::new(),
            conflicts: 0,
            decisions: 0,
            propagations: 0,
            added: 0,
            learnt: 0,
            budget,
            observer,
        }
    }

    /// Takes a clause of the formula, at any level. It comes into force at the next propagation.
    pub fn add(&mut self, clause: &[Lit]) -> Result {
        for lit in clause {
            if lit.index() >= self.occurs.len() {
                self.occurs.resize(lit.index() + 1, false);
                self.trail.make_room(self.occurs.len());
                self.database.make_room(self.occurs.len());
            }
            self.occurs[lit.index()] = true;
        }
        let source = Source::Formula(self.added);
        self.database.clauses.push(Clause { lits: clause.to_vec(), source });
        self.added += 1;
        Ok(self.budget.poll(self.added as u64)?)
    }

    pub fn learn(&mut self, lits: Vec<Lit>) -> Result {
        self.tell(|_| SolverStep::Learn { clause: lits.clone() })?;
        self.database.clauses.push(Clause { lits, source: Source::Learnt(self.learnt) });
        self.learnt += 1;
        Ok(())
    }

    pub fn decide(&mut self, literal: Lit) -> Result {
        self.budget.check()?;
        self.decisions += 1;
        self.trail.assign(literal, None);
        self.tell(|state| SolverStep::Decide { literal, level: state.trail.level() })
    }

    /// Assigns what the clauses force. Returns the index of a clause that is false, if it meets one.
    pub fn propagate(&mut self) -> Result<Option<usize>> {
        let before = self.trail.lits.len();
        let conflict = self.database.propagate(&mut self.trail);
        for position in before..self.trail.lits.len() {
            self.propagations += 1;
            self.tell(|state| {
                let (literal, level) = (state.trail.lits[position], state.trail.level());
                let Clause { lits, source } = state.reason(literal);
                SolverStep::Propagate { literal, level, clause: lits.clone(), source: *source }
            })?;
        }
        if let Some(index) = conflict {
            self.conflicts += 1;
            self.tell(|state| {
                let Clause { lits, source } = &state.database.clauses[index];
                SolverStep::Conflict { clause: lits.clone(), source: *source }
            })?;
        }
        Ok(conflict)
    }

    /// Undoes the assignments above `level`, which is below the current one.
    pub fn backjump(&mut self, level: usize) -> Result {
        self.trail.undo_above(level);
        self.tell(|_| SolverStep::Backjump { level })
    }

    /// The clause that forced `lit`.
    pub fn reason(&self, lit: Lit) -> &Clause {
        &self.database.clauses[self.trail.origin(lit).reason.expect("the literal is no decision")]
    }

    pub fn work(&self) -> Stats {
        Stats {
            decisions: Some(self.decisions),
            propagations: Some(self.propagations),
            conflicts: Some(self.conflicts),
            ..Stats::default()
        }
    }

    /// Reports a step, which is built only if someone is watching.
    fn tell(&mut self, step: impl FnOnce(&Self) -> SolverStep) -> Result {
        let step = self.observer.is_some().then(|| step(self));
        self.observer.as_mut().zip(step).map_or(Ok(()), |(observer, step)| observer(step))
    }
}
