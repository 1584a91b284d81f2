//! From an engine and a puzzle to the algorithm that does the work.

use num_bigint::BigUint;

use super::error::Halt;
use super::{Engine, Run, Task};
use crate::families::queens::native::givens;
use crate::puzzle::{Budget, End, Puzzle, Stats, Stop, Visitor};

/// One run in progress.
pub(super) struct Job<'a> {
    pub run: &'a Run<'a>,
    pub task: Task,
    pub budget: &'a Budget,
    pub stats: Stats,
    /// The engine that answers: `auto` replaces itself by its choice.
    pub engine: Engine,
}

impl Job<'_> {
    /// Visits solutions, which are not yet checked, normalised or filtered.
    pub fn search(&mut self, visit: Visitor) -> Result<End, Halt> {
        if let Engine::Sat(config) = &self.run.engine {
            return self.search_by_sat(config, visit);
        }
        match self.run.puzzle {
            Puzzle::Queens(puzzle) => Ok(self.search_queens(puzzle, visit)?),
            Puzzle::Tour(tour) => Ok(self.search_tours(tour, visit)?),
        }
    }

    /// The count, if the engine has a way to it other than visiting every solution.
    pub fn count(&mut self) -> Result<Option<BigUint>, Halt> {
        match self.run.puzzle {
            Puzzle::Queens(puzzle) => Ok(self.count_queens(puzzle)?.map(BigUint::from)),
            Puzzle::Tour(tour) => self.count_by_frontier(tour),
        }
    }

    /// A cheap proof of impossibility, where the run allows one to answer.
    pub fn precheck(&self) -> Result<Option<String>, Stop> {
        if !self.run.shortcuts && self.run.engine != Engine::Auto {
            return Ok(None);
        }
        match self.run.puzzle {
            Puzzle::Queens(puzzle) => Ok(givens::clash(puzzle)),
            Puzzle::Tour(tour) => self.refute_tour(tour),
        }
    }
}
