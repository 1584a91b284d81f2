//! The native engines for tours, and what `auto` picks among them.

use super::dispatch::Job;
use super::{Engine, Task};
use crate::families::tour::native::auto;
use crate::families::tour::native::construct;
use crate::families::tour::native::magic;
use crate::families::tour::native::refute::linear;
use crate::families::tour::native::search::backtrack;
use crate::families::tour::native::walk::{self, Order};
use crate::puzzle::{End, Ground, Puzzle, Stop, Tour, Visitor};

/// From this many squares on, `auto` constructs a knight's tour instead of searching for one.
const LARGE: usize = 1000;

/// The engine that `auto` stands for, or `auto` itself where it mixes methods.
pub(super) fn choose(puzzle: &Puzzle, task: Task) -> Engine {
    let constructs =
        puzzle.solution_len() >= LARGE && Engine::Construct.supports(puzzle, task, false).is_ok();
    if constructs { Engine::Construct } else { Engine::Auto }
}

impl Job<'_> {
    /// A cheap proof that `tour` has no solution.
    pub(super) fn refute_tour(&self, tour: &Tour) -> Result<Option<String>, Stop> {
        if let (true, Ground::Board(board, leaper)) = (tour.rules().magic, tour.ground())
            && let Some(reason) = magic::refute(board, leaper)
        {
            return Ok(Some(reason));
        }
        match (&self.engine, self.task) {
            // The first needs no graph of the moves, and the second tries the other proofs itself.
            (Engine::Construct, _) | (Engine::Auto, Task::Solve | Task::List)
                if !tour.rules().magic =>
            {
                Ok(linear::by_arithmetic(tour))
            }
            _ => linear::cheaply(tour, self.budget),
        }
    }

    pub(super) fn search_tours(&mut self, tour: &Tour, visit: Visitor) -> Result<End, Stop> {
        let (budget, stats, rules) = (self.budget, &mut self.stats, tour.rules());
        let order = if tour.length() == 1 { Some(Order::Fixed) } else { self.engine.walk_order() };
        match (order, &self.engine, tour.board()) {
            (Some(order), ..) => walk::search(tour, order, budget, stats, (), visit),
            (_, Engine::Construct, Some(board)) => {
                construct::solve(tour, board, budget, stats, visit)
            }
            (_, _, Some(board)) if rules.magic => magic::search(tour, board, budget, stats, visit),
            (_, Engine::Backtrack, _) => backtrack::search(tour, budget, stats, visit),
            _ if self.task == Task::Solve => auto::solve(tour, budget, stats, visit),
            _ => auto::list(tour, budget, stats, visit),
        }
    }
}

impl Engine {
    /// The order of the moves, for the engines that grow a path one move at a time.
    pub(super) fn walk_order(&self) -> Option<Order> {
        match self {
            Engine::Textbook => Some(Order::Fixed),
            Engine::Warnsdorff => Some(Order::Warnsdorff),
            _ => None,
        }
    }
}
