//! CDCL: DPLL that learns a clause from each conflict, and jumps back to where that clause forces a literal.
//!
//! It decides on the most active variable, and makes it true. Now and then it restarts, and keeps
//! the activities and what it has learnt.
//!
//! J. Marques-Silva, I. Lynce and S. Malik, "Conflict-Driven Clause Learning SAT Solvers", Handbook
//! of Satisfiability, 2009.

use itertools::Itertools;

use super::activity::Activity;
use super::analyze::analyze;
use super::state::State;
use super::step::{SolverObserver, Source};
use super::watches::Clause;
use crate::run::{Budget, Stats, luby};
use crate::sat::cnf::{Lit, Sink};
use crate::sat::error::Result;
use crate::sat::solver::interface::{SolveResult, Solver};

/// The conflicts between restarts are this many times 1, 1, 2, 1, 1, 2, 4, …
const RESTART_UNIT: u64 = 32;
/// How many learnt clauses are kept at first. Each time that some are forgotten, it grows by a tenth.
const FIRST_CAPACITY: usize = 2000;

pub(crate) struct Cdcl<'a> {
    state: State<'a>,
    activity: Activity,
    restarts: u64,
    /// The number of conflicts at which the next restart is due.
    next_restart: u64,
    capacity: usize,
    conflict_limit: u64,
}

impl<'a> Cdcl<'a> {
    /// A solver that gives up after `conflict_limit` conflicts.
    pub fn new(
        budget: &'a Budget,
        conflict_limit: u64,
        observer: Option<SolverObserver<'a>>,
    ) -> Self {
        Cdcl {
            state: State::new(budget, observer),
            activity: Activity::new(budget.seed),
            restarts: 0,
            next_restart: RESTART_UNIT,
            capacity: FIRST_CAPACITY,
            conflict_limit,
        }
    }

    /// Learns from a conflict, and jumps back to the second highest level in the learnt clause.
    fn resolve(&mut self, conflict: usize) -> Result {
        let clause = analyze(&self.state, conflict, &mut self.activity);
        self.activity.decay();
        let level = clause[1..].iter().map(|&lit| self.state.trail.origin(lit).level).max();
        self.state.learn(clause)?;
        self.backjump(level.unwrap_or(0))
    }

    fn backjump(&mut self, level: usize) -> Result {
        if level == self.state.trail.level() {
            return Ok(());
        }
        self.state.trail.above(level).iter().for_each(|&lit| self.activity.offer(lit));
        self.state.backjump(level)
    }

    fn restart(&mut self) -> Result {
        self.restarts += 1;
        self.next_restart = self.state.conflicts + luby(self.restarts, RESTART_UNIT);
        self.backjump(0)?;
        self.forget();
        Ok(())
    }

    /// Learnt clauses slow propagation down. Of too many, the shorter and then newer half stays.
    fn forget(&mut self) {
        let rank = |clause: &Clause| match clause.source {
            Source::Learnt(number) => Some((clause.lits.len(), usize::MAX - number)),
            Source::Formula(_) => None,
        };
        let mut ranks = self.state.database.clauses.iter().filter_map(rank).collect_vec();
        if ranks.len() > self.capacity {
            let worst_kept = *ranks.select_nth_unstable(self.capacity / 2).1;
            self.state.database.retain(|clause| rank(clause) <= Some(worst_kept));
            self.capacity += self.capacity / 10;
        }
    }
}

impl Solver for Cdcl<'_> {
    fn solve(&mut self) -> Result<SolveResult> {
        self.backjump(0)?;
        loop {
            if let Some(conflict) = self.state.propagate()? {
                if self.state.trail.level() == 0 {
                    return Ok(SolveResult::Unsatisfiable);
                } else if self.state.conflicts >= self.conflict_limit {
                    return Ok(SolveResult::ConflictLimit);
                }
                self.resolve(conflict)?;
            } else if self.state.conflicts >= self.next_restart && self.state.trail.level() > 0 {
                self.restart()?;
            } else if let Some(lit) = self.activity.take(|lit| self.state.trail.is_open(lit)) {
                self.state.decide(lit)?;
            } else {
                return Ok(SolveResult::Model(self.state.trail.lits.clone()));
            }
        }
    }

    fn work(&self) -> Stats {
        Stats { restarts: Some(self.restarts), ..self.state.work() }
    }
}

impl Sink for Cdcl<'_> {
    fn add(&mut self, clause: &[Lit]) -> Result {
        let is_new = |lit: &&Lit| self.state.occurs.get(lit.index()) != Some(&true);
        clause.iter().filter(is_new).for_each(|&lit| self.activity.offer(lit));
        self.state.add(clause)
    }
}
