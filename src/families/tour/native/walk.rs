//! Depth-first search that grows a path one move at a time: `textbook` and `warnsdorff`.
//!
//! The two differ only in the order of the moves. Warnsdorff's rule tries first the square with the
//! fewest onward moves; ties go to the square farthest from the centre (Arnd Roth's refinement).
//! A closed tour tries last the only square from which it could still close.
//! Both step back at a dead end, so both are complete.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::side_constraints::SideConstraints;
use crate::families::tour::puzzle::Tour;
use crate::families::tour::reduction::TourGraph;
use crate::run::{Budget, Caption, End, Observer, Onward, Stats, Step, Stop, Visitor};

/// The order in which moves are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// By rank and then file, or by vertex number.
    Fixed,
    /// Fewest onward moves first.
    Warnsdorff,
}

/// Visits every tour, showing each step to `observer`.
pub(crate) fn search(
    tour: &Tour,
    order: Order,
    budget: &Budget,
    stats: &mut Stats,
    observer: impl Observer,
    visit: Visitor,
) -> Result<End, Stop> {
    budget.afford(100 * tour.length() as u64)?;
    let moves = TourGraph::new(tour, budget)?;
    let mut walk = Walk {
        tour,
        moves: &moves,
        order,
        observer,
        constraints: SideConstraints::new(tour, &moves),
        path: Vec::new(),
        places: Vec::new(),
        untried: Vec::new(),
        levels: Vec::new(),
        visited: vec![false; tour.length()],
        exits: moves.graph.vertices().map(|v| moves.graph.degree(v) as u32).collect(),
        remoteness: moves.places.iter().map(|&place| remoteness(tour, place)).collect(),
        nodes: 0,
        backtracks: 0,
    };
    let flow = walk.starts().into_iter().try_for_each(|start| walk.explore(start, budget, visit));
    stats.add_search(walk.nodes, walk.backtracks);
    flow.break_value().unwrap_or(Ok(End::Exhausted))
}

/// The square of twice the distance from the board's centre.
fn remoteness(tour: &Tour, place: u32) -> u64 {
    tour.board().map_or(0, |board| {
        let square = board.square(place);
        let offset = |at: u32, side: u32| u64::from((2 * at + 1).abs_diff(side)).pow(2);
        offset(square.x, board.width()) + offset(square.y, board.height())
    })
}

type Control = ControlFlow<Result<End, Stop>>;

struct Walk<'a, O> {
    tour: &'a Tour,
    moves: &'a TourGraph,
    order: Order,
    observer: O,
    constraints: SideConstraints<'a>,
    path: Vec<u32>,
    /// The path as places.
    places: Vec<u32>,
    /// A stack of the moves still to try from each vertex of the path, the next one on top.
    untried: Vec<u32>,
    /// For each vertex of the path, where its moves begin in `untried`, and how many it had.
    levels: Vec<(usize, usize)>,
    visited: Vec<bool>,
    /// The number of unvisited neighbours of each vertex.
    exits: Vec<u32>,
    remoteness: Vec<u64>,
    nodes: u64,
    backtracks: u64,
}

impl<O: Observer> Walk<'_, O> {
    fn starts(&self) -> Vec<u32> {
        match self.moves.start {
            Some(start) => vec![start],
            None if self.tour.counts_circuits() || self.tour.length() == 1 => vec![0],
            None => self.moves.graph.vertices().filter(|&v| Some(v) != self.moves.end).collect(),
        }
    }

    fn explore(&mut self, start: u32, budget: &Budget, visit: Visitor) -> Control {
        self.enter(start, false, visit)?;
        while let Some(&(base, choices)) = self.levels.last() {
            if let Err(stop) = budget.poll(self.nodes + self.backtracks) {
                return Control::Break(Err(stop));
            }
            if self.untried.len() > base
                && let Some(next) = self.untried.pop()
            {
                self.enter(next, choices == 1, visit)?;
            } else {
                self.leave()?;
            }
        }
        Control::Continue(())
    }

    fn enter(&mut self, v: u32, forced: bool, visit: Visitor) -> Control {
        let place = self.moves.places[v as usize];
        self.nodes += 1;
        self.path.push(v);
        self.places.push(place);
        self.visited[v as usize] = true;
        self.moves.graph.neighbours(v).iter().for_each(|&w| self.exits[w as usize] -= 1);

        let base = self.untried.len();
        let complete = self.path.len() == self.visited.len();
        let dead_end = if complete { self.violation() } else { self.push_moves(v) };
        self.levels.push((base, self.untried.len() - base));

        let caption = O::IS_WATCHING.then(|| Caption::Reasons(self.reasons(v, base)));
        let onward = self.untried[base..].iter().rev().map(|&w| Onward {
            place: self.moves.places[w as usize],
            moves: self.exits[w as usize],
        });
        let mut flow = self
            .observer
            .see_with(|| Step::Visit { place, forced, onward: onward.collect() }, caption);
        if flow.is_continue() {
            flow = match dead_end {
                Some(reason) => self.observer.see(|| Step::DeadEnd { place, reason }),
                None if complete && !self.repeats_a_circuit() => visit(&self.places),
                None => flow,
            };
        }
        flow.map_break(|()| Ok(End::Enough))
    }

    fn leave(&mut self) -> Control {
        self.levels.pop();
        let (Some(v), Some(place)) = (self.path.pop(), self.places.pop()) else {
            return Control::Continue(());
        };
        self.backtracks += 1;
        self.visited[v as usize] = false;
        self.moves.graph.neighbours(v).iter().for_each(|&w| self.exits[w as usize] += 1);
        self.observer.see(|| Step::Leave { place }).map_break(|()| Ok(End::Enough))
    }

    /// Stacks the moves from `v`, or says why there are none.
    fn push_moves(&mut self, v: u32) -> Option<&'static str> {
        let start = self.path[0];
        if self.tour.rules().closed && self.exits[start as usize] == 0 {
            return Some("no way back to the start is left");
        }
        let base = self.untried.len();
        let kept = self.kept_for_the_end();
        let is_open = |&w: &u32| !self.visited[w as usize] && Some(w) != kept;
        self.untried.extend(self.moves.graph.neighbours(v).iter().rev().copied().filter(is_open));
        if self.order == Order::Warnsdorff {
            let home = self.last_way_home();
            self.untried[base..].sort_by_key(|&w| {
                let key = (Some(w) == home, self.exits[w as usize]);
                (Reverse(key), self.remoteness[w as usize])
            });
        }
        (self.untried.len() == base).then_some("no move is left")
    }

    /// The given end, while more than one move is left.
    fn kept_for_the_end(&self) -> Option<u32> {
        self.moves.end.filter(|_| self.path.len() + 1 < self.visited.len())
    }

    /// The only unvisited neighbour of a closed tour's start, where it must end.
    fn last_way_home(&self) -> Option<u32> {
        let start = self.path[0];
        if !self.tour.rules().closed || self.exits[start as usize] != 1 {
            return None;
        }
        self.moves.graph.neighbours(start).iter().copied().find(|&w| !self.visited[w as usize])
    }

    /// What the counts of onward moves do not tell of the moves from `v`, which begin at `base`.
    fn reasons(&self, v: u32, base: usize) -> Vec<String> {
        let spelling = self.tour.ground().spelling();
        let name = |w: u32| spelling.word(self.moves.places[w as usize]);
        let (moves, mut reasons) = (&self.untried[base..], Vec::new());
        let is_near = |&end: &u32| self.moves.graph.arc(v, end).is_some();
        if let Some(end) = self.kept_for_the_end().filter(is_near) {
            reasons.push(format!("{} is kept for the end", name(end)));
        }
        let (Order::Warnsdorff, &[.., second, first]) = (self.order, moves) else { return reasons };
        if self.path.len() == 1 {
            reasons.push("Warnsdorff's rule: fewest onward moves first".to_owned());
        }
        let home = self.last_way_home().filter(|home| moves.contains(home));
        if let Some(home) = home {
            reasons.push(format!("{} goes last, to keep a way back to the start", name(home)));
        }
        if Some(second) != home && self.exits[first as usize] == self.exits[second as usize] {
            let is_farther = self.remoteness[first as usize] > self.remoteness[second as usize];
            let (first, second) = (name(first), name(second));
            reasons.push(match self.tour.board() {
                None => format!("tie: {first} comes first among the vertices"),
                Some(_) if is_farther => format!("tie: {first} is farthest from the centre"),
                Some(_) => format!(
                    "tie: {first} is as far from the centre as {second}, and comes first by rank and file"
                ),
            });
        }
        reasons
    }

    /// Why the path, which covers every vertex, is no solution.
    fn violation(&mut self) -> Option<&'static str> {
        let (first, last) = (self.path[0], self.path[self.path.len() - 1]);
        let closes = self.path.len() >= 3 && self.moves.graph.arc(last, first).is_some();
        if self.tour.rules().closed && !closes {
            Some("the tour does not close")
        } else if !self.constraints.admits(&self.path) {
            Some("the tour lacks the pattern asked for")
        } else {
            None
        }
    }

    /// Whether the path is a circuit that the search has already met in the other direction.
    fn repeats_a_circuit(&self) -> bool {
        let last = self.path[self.path.len() - 1];
        let still_to_try = || &self.untried[..self.levels[1].0];
        self.tour.counts_circuits() && !still_to_try().contains(&last)
    }
}
