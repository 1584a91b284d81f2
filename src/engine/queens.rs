//! The native engines for queens, and what `auto` picks among them.

use super::dispatch::Job;
use super::{Engine, Task};
use crate::families::queens::native::constrained;
use crate::families::queens::native::count::{self, Method};
use crate::families::queens::native::{bitboard, construct, givens, repair, textbook};
use crate::puzzle::{End, Puzzle, Queens, Stop, Visitor};

/// Up to this size, plain row-by-row search beats looking at every line before each step.
const SMALL: u32 = 18;
/// From this size on, `auto` tries local search before it backtracks.
const LARGE: u32 = 100;

/// The engine that `auto` stands for, or `auto` itself where it mixes methods.
pub(super) fn choose(puzzle: &Queens, task: Task) -> Engine {
    match (task, puzzle.has_givens(), puzzle.size()) {
        (_, _, ..=SMALL) | (Task::Count, ..) => Engine::Backtrack,
        (Task::Solve, false, _) => Engine::Construct,
        (Task::List, false, size) if size > bitboard::MAX_SIZE => Engine::Textbook,
        (Task::Solve, true, LARGE..) | (Task::List, false, _) => Engine::Auto,
        (_, true, _) => Engine::Backtrack,
    }
}

impl Job<'_> {
    /// The count, where the engine has a counter that takes the puzzle.
    pub(super) fn count_queens(&mut self, puzzle: &Queens) -> Result<Option<u128>, Stop> {
        let n = puzzle.size();
        let method = match self.run.engine {
            Engine::Auto => Method::fastest(n, self.budget.memory),
            Engine::Backtrack => Method::Backtrack,
            Engine::Join => Method::Join,
            _ => return Ok(None),
        };
        if puzzle.has_givens() || n > method.largest() {
            return Ok(None);
        }
        self.engine = if method == Method::Join { Engine::Join } else { Engine::Backtrack };
        let total = count::count(n, method, self.budget, &mut self.stats)?;
        Ok(Some(if self.run.unique { count::unique(n, total, self.budget)? } else { total }))
    }

    pub(super) fn search_queens(&mut self, puzzle: &Queens, visit: Visitor) -> Result<End, Stop> {
        let (budget, stats) = (self.budget, &mut self.stats);
        match self.engine {
            Engine::Textbook => return textbook::search(puzzle, budget, stats, (), visit),
            Engine::Construct => return construct::solve(puzzle.size(), budget, visit),
            _ => {}
        }
        if let Some(reason) = givens::clash(puzzle) {
            return Ok(End::Refuted(reason));
        }
        let is_auto = self.engine == Engine::Auto;
        if is_auto
            && self.task == Task::Solve
            && let Some(solution) = repair::solve(puzzle, budget, stats)?
        {
            let _ = visit(&solution);
            return Ok(End::Enough);
        }
        // A few givens still leave a wide search, which the cheaper steps win.
        let is_open = 4 * puzzle.blocked().len() as u64 <= u64::from(puzzle.size()).pow(2);
        let in_order = is_auto && !puzzle.has_givens();
        if in_order || (puzzle.size() <= SMALL && is_open) {
            return bitboard::search(puzzle, budget, stats, visit);
        }
        constrained::search(puzzle, budget, stats, visit)
    }
}

impl Engine {
    /// For a count that can be cut into units: N, the engine that will count, and its method.
    ///
    /// Stored shards depend on `auto`'s choice here, so it goes by N alone and must never change.
    pub(crate) fn split(&self, puzzle: &Puzzle) -> Option<(u32, Engine, Method)> {
        let Puzzle::Queens(queens) = puzzle else { return None };
        let n = queens.size();
        match self {
            _ if queens.has_givens() || n > Method::Backtrack.largest() => None,
            Engine::Auto if (12..=27).contains(&n) => Some((n, Engine::Join, Method::Join)),
            Engine::Join => Some((n, Engine::Join, Method::Join)),
            Engine::Auto | Engine::Backtrack => Some((n, Engine::Backtrack, Method::Backtrack)),
            _ => None,
        }
    }
}
