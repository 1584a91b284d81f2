//! Cycle patching: local search that merges a cycle cover into one cycle. It finds tours, and
//! proves nothing.
//!
//! Most cycles join by [a swap of two edges](CycleCover::join). For the rest it picks an edge
//! between two cycles, and finds a short closed walk through it that alternates between edges to
//! bring in and edges to take out. Exchanging along the walk leaves two edges at every vertex.
//! The exchange stays unless it makes more cycles, and now and then even so.

use fastrand::Rng;
use itertools::Itertools;

use super::search::residual::Residual;
use crate::graph::{Chains, CycleCover, DisjointSets, TwoMatching};
use crate::run::{Budget, Stop};

/// The most neighbours of one vertex that a try looks at. A hub is adjacent to the whole board.
const SAMPLE: usize = 32;

/// One cycle through `rest`, from a 2-matching of open edges that gives each vertex all that it needs.
///
/// It gives up after `patience` tries in a row that bring no new least number of cycles.
pub(super) fn patch(
    rest: &Residual,
    open: &TwoMatching,
    patience: u64,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<u32>>, Stop> {
    let order = rest.graph.order();
    let Some(mut cover) = CycleCover::from_edges(order, open.edges().chain(rest.paths())) else {
        return Ok(None);
    };
    if cover.join(&rest.graph, |a, b| rest.mates[a as usize] == b) > 1 {
        budget.check()?;
        let mut patcher = Patcher::new(rest, &cover, rng);
        let joined = patcher.run(patience, budget)?;
        match CycleCover::from_edges(order, patcher.cover.edges()) {
            Some(patched) if joined => cover = patched,
            _ => return Ok(None),
        }
    }
    Ok(Some(cover.cycle(0).collect()))
}

struct Patcher<'a> {
    rest: &'a Residual,
    rng: &'a mut Rng,
    /// The cycles, with an edge in place of each path.
    cover: TwoMatching,
    chains: Chains,
    /// Vertices that may have an edge to another cycle.
    border: Vec<u32>,
    on_border: Vec<bool>,
    /// For the breadth-first search: the last try that reached each vertex, and how.
    reached: Vec<Reached>,
    queue: Vec<u32>,
    tries: u64,
    /// Edges come in from even positions, and go out from odd ones.
    walk: Vec<u32>,
}

/// The walk brings in `from-via`, and takes out the edge from `via` to this vertex.
#[derive(Clone, Copy, Default)]
struct Reached {
    tries: u64,
    from: u32,
    via: u32,
}

impl<'a> Patcher<'a> {
    fn new(rest: &'a Residual, cycles: &CycleCover, rng: &'a mut Rng) -> Self {
        let order = rest.graph.order();
        let (mut cover, mut chains) = (TwoMatching::new(order, []), Chains::new(order));
        for cycle in cycles.cycles() {
            for (a, b) in cycle.into_iter().circular_tuple_windows() {
                cover.add(a, b);
                chains.link(a, b);
            }
        }
        Patcher {
            rest,
            rng,
            cover,
            chains,
            border: Vec::new(),
            on_border: vec![false; order],
            reached: vec![Reached::default(); order],
            queue: Vec::new(),
            tries: 0,
            walk: Vec::new(),
        }
    }

    /// Says whether it came down to one cycle.
    fn run(&mut self, patience: u64, budget: &Budget) -> Result<bool, Stop> {
        let (mut least, mut deadline) = (self.chains.cycles(), patience);
        let refill_period = 16 + self.rest.graph.size() as u64 / 64;
        while self.chains.cycles() > 1 && self.tries < deadline {
            if self.border.is_empty() || self.tries.is_multiple_of(refill_period) {
                budget.check()?;
                self.refill_border();
            }
            self.tries += 1;
            budget.poll(self.tries << 4)?;
            if self.pick_edge().is_some_and(|(a, b)| self.find_walk(a, b)) {
                self.try_walk();
            }
            if self.chains.cycles() < least {
                (least, deadline) = (self.chains.cycles(), self.tries.saturating_add(patience));
            }
        }
        Ok(self.chains.cycles() == 1)
    }

    /// Puts every vertex with an edge to another cycle on the border.
    fn refill_border(&mut self) {
        let mut cycles = DisjointSets::new(self.on_border.len());
        for (a, b) in self.cover.edges() {
            cycles.merge(a, b);
        }
        for (a, b) in self.rest.graph.edges() {
            if cycles.find(a) != cycles.find(b) {
                self.watch(a);
                self.watch(b);
            }
        }
    }

    fn watch(&mut self, v: u32) {
        if !std::mem::replace(&mut self.on_border[v as usize], true) {
            self.border.push(v);
        }
    }

    /// An unused edge: between two cycles, or sometimes near such an edge, to escape a local minimum.
    fn pick_edge(&mut self) -> Option<(u32, u32)> {
        let (mut a, mut b) = self.pick_crossing()?;
        if self.rng.u8(..4) == 0 {
            for _ in 0..1 << self.rng.u8(..5) {
                (a, b) = (b, *self.rng.choice(self.rest.graph.neighbours(b))?);
            }
        }
        (!self.cover.has(a, b)).then_some((a, b))
    }

    fn pick_crossing(&mut self) -> Option<(u32, u32)> {
        loop {
            let index = self.rng.choice(0..self.border.len())?;
            let a = self.border[index];
            let mut around = sample(self.rest.graph.neighbours(a), self.rng);
            if let Some(b) = around.find(|&b| !self.cover.has(a, b) && !self.chains.together(a, b))
            {
                return Some((a, b));
            }
            self.on_border[self.border.swap_remove(index) as usize] = false;
        }
    }

    /// Looks for a short alternating walk that brings in `a-b`. It overlooks some edges at random.
    fn find_walk(&mut self, a: u32, b: u32) -> bool {
        // Each doubling of the limit is half as likely.
        let limit = 64 << (self.rng.u32(..) | 1 << 24).trailing_zeros();
        let skip_chance = self.rng.u8(..3) * 32;
        self.queue.clear();
        self.reach_past(a, b);
        let mut next = 0;
        while let Some(&from) = self.queue.get(next).filter(|_| next < limit) {
            next += 1;
            let graph = &self.rest.graph;
            let is_missed =
                |&via: &u32| graph.degree(from) > SAMPLE && graph.arc(from, via).is_some();
            let closing = [0, 1].map(|side| self.cover.partners(a)[side]).into_iter();
            for via in closing.filter(is_missed).chain(sample(graph.neighbours(from), self.rng)) {
                if self.cover.has(from, via) || self.rng.u8(..) < skip_chance {
                    continue;
                }
                self.reach_past(from, via);
                if self.reached[a as usize].tries == self.tries {
                    return self.trace_walk(a);
                }
            }
        }
        false
    }

    /// Reaches the vertices that lose an edge if `from-via` comes in.
    #[inline]
    fn reach_past(&mut self, from: u32, via: u32) {
        for &v in self.cover.partners(via) {
            if v != self.rest.mates[via as usize] && self.reached[v as usize].tries != self.tries {
                self.reached[v as usize] = Reached { tries: self.tries, from, via };
                self.queue.push(v);
            }
        }
    }

    /// Writes out the walk that came back to `start`, and says whether its edges all differ.
    fn trace_walk(&mut self, start: u32) -> bool {
        self.walk.clear();
        let mut v = start;
        while self.walk.is_empty() || v != start {
            let Reached { from, via, .. } = self.reached[v as usize];
            self.walk.extend([via, from]);
            v = from;
        }
        self.walk.reverse();
        let edges = self.walk.iter().circular_tuple_windows().map(|(a, b)| (a.min(b), a.max(b)));
        edges.sorted_unstable().tuple_windows().all(|(first, second)| first != second)
    }

    fn try_walk(&mut self) {
        let allowed = self.chains.cycles() + usize::from(self.rng.u8(..) < 2);
        self.exchange();
        if self.chains.cycles() > allowed {
            self.walk.rotate_left(1);
            self.exchange();
        } else {
            (0..self.walk.len()).for_each(|index| self.watch(self.walk[index]));
        }
    }

    fn exchange(&mut self) {
        let edges = || self.walk.iter().copied().circular_tuple_windows();
        for (a, b) in edges().skip(1).step_by(2) {
            self.cover.remove(a, b);
            self.chains.cut(a, b);
        }
        for (a, b) in edges().step_by(2) {
            self.cover.add(a, b);
            self.chains.link(a, b);
        }
    }
}

/// At most [`SAMPLE`] of the items, in cyclic order from a random one.
fn sample<'a>(items: &'a [u32], rng: &mut Rng) -> impl Iterator<Item = u32> + use<'a> {
    let (front, back) = items.split_at(rng.usize(..items.len().max(1)));
    back.iter().chain(front).copied().take(SAMPLE)
}
