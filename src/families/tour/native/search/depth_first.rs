//! Depth-first search over edges: take one at the most constrained vertex, and later drop it.
//!
//! The search can start over without repeating a cycle. Below the *floor*, the least depth that it
//! has reached since its last cycle, it has found nothing, so it may forget those choices and make
//! them again in another order.

use std::collections::VecDeque;

use fastrand::Rng;

use super::partial::{Conflict, PartialCycle};
use crate::run::{Budget, Stats, Stop};

/// How far down the agenda the search looks for the most constrained vertex.
const WINDOW: usize = 256;

/// Why [`EdgeSearch::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchEvent {
    /// The partial cycle is complete.
    Cycle,
    /// No cycle is left.
    Exhausted,
    /// It met too many dead ends, and has gone back to its floor.
    Stalled,
}

/// An edge that was taken, and is still to be dropped.
struct Choice {
    mark: usize,
    edge: (u32, u32),
}

pub(crate) struct EdgeSearch {
    pub partial: PartialCycle,
    choices: Vec<Choice>,
    floor: usize,
    /// Whether nothing more is to be found below the current choices.
    spent: bool,
    /// For each vertex, the neighbours to try first. Empty until there is a guide.
    guide: Vec<[u32; 2]>,
    /// How many dead ends each vertex has caused. Each restart halves the counts.
    conflicts: Vec<u32>,
    nodes: u64,
    backtracks: u64,
}

impl EdgeSearch {
    pub fn new(partial: PartialCycle) -> Self {
        let (choices, guide, conflicts) = (Vec::new(), Vec::new(), vec![0; partial.order()]);
        EdgeSearch {
            partial,
            choices,
            floor: 0,
            spent: false,
            guide,
            conflicts,
            nodes: 0,
            backtracks: 0,
        }
    }

    /// Searches on to the next cycle, for at most about `patience` dead ends.
    pub fn advance(&mut self, patience: u64, budget: &Budget) -> Result<SearchEvent, Stop> {
        self.advance_with(patience, budget, |_| Ok(Ok(())))
    }

    /// The same, with further rules that `prune` applies at every node.
    pub fn advance_with(
        &mut self,
        mut patience: u64,
        budget: &Budget,
        mut prune: impl FnMut(&mut PartialCycle) -> Result<Result<(), Conflict>, Stop>,
    ) -> Result<SearchEvent, Stop> {
        loop {
            let decided = if self.spent {
                let Some(Choice { mark, edge: (a, b) }) = self.choices.pop() else {
                    return Ok(SearchEvent::Exhausted);
                };
                self.backtracks += 1;
                self.floor = self.floor.min(self.choices.len());
                self.partial.undo(mark);
                self.partial.drop(a, b)
            } else if self.partial.is_complete() {
                (self.spent, self.floor) = (true, self.choices.len());
                return Ok(SearchEvent::Cycle);
            } else if patience == 0 {
                self.retreat();
                return Ok(SearchEvent::Stalled);
            } else {
                let (a, b) = self.choose();
                self.nodes += 1;
                self.choices.push(Choice { mark: self.partial.mark(), edge: (a, b) });
                self.partial.take(a, b)
            };
            budget.poll(self.nodes + self.backtracks)?;
            let mut outcome = decided.and_then(|()| self.partial.propagate());
            if outcome.is_ok() {
                outcome = prune(&mut self.partial)?;
            }
            self.spent = outcome.is_err();
            if let Err(Conflict(v)) = outcome {
                self.conflicts[v as usize] = self.conflicts[v as usize].saturating_add(1);
                patience = patience.saturating_sub(1);
            }
        }
    }

    /// Gives up the current choices, which are known to lead to no cycle.
    pub fn abandon(&mut self) {
        self.spent = true;
    }

    /// Makes the search go straight to a cycle, given with at least all of its open edges.
    pub fn follow(&mut self, edges: &[(u32, u32)]) {
        self.guide.resize(self.partial.order(), [u32::MAX; 2]);
        let arcs = || edges.iter().flat_map(|&(a, b)| [(a as usize, b), (b as usize, a)]);
        arcs().for_each(|(from, _)| self.guide[from] = [u32::MAX; 2]);
        arcs().for_each(|(from, to)| self.guide[from] = [to, self.guide[from][0]]);
    }

    /// Puts the agenda in breadth-first order from the vertex with the most dead ends, so that
    /// related choices are made together, and the hardest first.
    pub fn reorder(&mut self, rng: &mut Rng) {
        let mut roots = self.partial.agenda.members();
        rng.shuffle(&mut roots);
        roots.sort_by_key(|&v| (std::cmp::Reverse(self.conflicts[v as usize]), self.freedom(v)));
        let is_hub = |v| self.partial.open(v).len() > 16.max(roots.len() / 4);
        let mut seen = vec![false; self.partial.order()];
        let (mut order, mut queue, mut next) = (Vec::new(), VecDeque::new(), Vec::new());
        for &root in &roots {
            queue.push_back(root);
            while let Some(v) = queue.pop_front() {
                if !std::mem::replace(&mut seen[v as usize], true) {
                    order.push(v);
                    if !is_hub(v) {
                        next.extend(self.partial.open(v).filter(|&w| !seen[w as usize]));
                        rng.shuffle(&mut next);
                        queue.extend(next.drain(..));
                    }
                }
            }
        }
        self.partial.agenda.reorder(&order);
        self.conflicts.iter_mut().for_each(|conflicts| *conflicts /= 2);
    }

    /// Adds the work done since the last call to `stats`.
    pub fn report(&mut self, stats: &mut Stats) {
        stats.add_search(std::mem::take(&mut self.nodes), std::mem::take(&mut self.backtracks));
    }

    /// Goes back to the floor. The edges last taken are the guide, which is phase saving.
    fn retreat(&mut self) {
        self.guide = (0..self.partial.order() as u32).map(|v| self.partial.last_links(v)).collect();
        if let Some(choice) = self.choices.get(self.floor) {
            self.partial.undo(choice.mark);
        }
        self.choices.truncate(self.floor);
    }

    /// How unconstrained `v` is. The least value, 0, is that of a path's end with two open edges.
    #[inline]
    fn freedom(&self, v: u32) -> u32 {
        2 * self.partial.open(v).len() as u32 - self.partial.need(v) - 3
    }

    /// The edge from the most constrained vertex to its guide, else to its most constrained neighbour.
    #[inline]
    fn choose(&self) -> (u32, u32) {
        let (mut least, mut from) = (u32::MAX, 0);
        for v in self.partial.agenda.first(WINDOW) {
            if self.freedom(v) < least {
                (least, from) = (self.freedom(v), v);
                if least == 0 {
                    break;
                }
            }
        }
        let guide = self.guide.get(from as usize).copied().unwrap_or([u32::MAX; 2]);
        let cost = |&w: &u32| {
            let freedom = if guide.contains(&w) { 0 } else { 1 + self.freedom(w) };
            u64::from(freedom) << 32 | u64::from(self.partial.agenda.rank(w))
        };
        (from, self.partial.open(from).min_by_key(cost).unwrap_or(from))
    }
}
