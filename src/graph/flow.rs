//! Fractional 2-matchings: each vertex gets the one or two edges that it needs, and halves count.
//!
//! In a bipartite graph this is a flow from the left side to the right, and halves never help.
//! Any other graph is replaced by its *double cover*, which has a left and a right copy of each
//! vertex and two copies of each edge, worth a half each.
//!
//! An *alternating* path goes rightward along unused edges and leftward along used ones. If one
//! joins two vertices that lack an edge, exchanging along it serves both. If every vertex is served,
//! an edge can change its state only along an alternating cycle, that is, within a strong component
//! (Dulmage and Mendelsohn).

use std::borrow::Cow;

use fastrand::Rng;

use super::strong::strong_components;
use super::two_matching::FREE;
use super::{Graph, TwoMatching, two_colouring};

pub(crate) struct Flow<'a> {
    /// The number of vertices of the graph that was given.
    order: u32,
    graph: Cow<'a, Graph>,
    need: Vec<u8>,
    is_left: Vec<bool>,
    used: TwoMatching,
}

impl<'a> Flow<'a> {
    /// A first try, which keeps what it can of the [`Flow::arcs`] of an earlier flow.
    pub fn new(graph: &'a Graph, need: &[u8], hints: &[(u32, u32)], rng: &mut Rng) -> Self {
        let Some(is_left) = two_colouring(graph) else {
            return Flow::doubled(graph, need, hints, rng);
        };
        let used = TwoMatching::greedy(graph, need, hints.iter().copied(), rng);
        let order = graph.order() as u32;
        Flow { order, graph: Cow::Borrowed(graph), need: need.to_vec(), is_left, used }
    }

    /// The same in the double cover, where the vertices of `graph` are the left side.
    pub fn doubled(graph: &Graph, need: &[u8], hints: &[(u32, u32)], rng: &mut Rng) -> Self {
        let order = graph.order() as u32;
        let mut cover = Graph::default();
        for shift in [order, 0] {
            for v in graph.vertices() {
                cover.push_vertex(graph.neighbours(v).iter().map(|w| w + shift));
            }
        }
        let need = need.repeat(2);
        let used =
            TwoMatching::greedy(&cover, &need, hints.iter().map(|&(a, b)| (a, b + order)), rng);
        let is_left = cover.vertices().map(|v| v < order).collect();
        Flow { order, graph: Cow::Owned(cover), need, is_left, used }
    }

    /// Exchanges along disjoint alternating paths, and says whether there was one.
    ///
    /// They come from one breadth-first search out of all the left vertices that lack an edge.
    pub fn improve(&mut self) -> bool {
        let roots = self.short_on_the_left().into_iter();
        let mut queue: Vec<(u32, u32)> = roots.map(|root| (root, root)).collect();
        let (mut parent, mut served) = (vec![FREE; self.need.len()], vec![false; self.need.len()]);
        queue.iter().for_each(|&(root, _)| parent[root as usize] = root);
        let (mut next, mut ends) = (0, Vec::new());
        while let Some(&(v, root)) = queue.get(next) {
            next += 1;
            for &w in self.graph.neighbours(v) {
                if served[root as usize] || parent[w as usize] != FREE || self.used.has(v, w) {
                    continue;
                }
                parent[w as usize] = v;
                if self.used.lack(&self.need, w) > 0 {
                    served[root as usize] = true;
                    ends.push(w);
                }
                for &partner in self.used.partners(w) {
                    if parent[partner as usize] == FREE && !served[root as usize] {
                        parent[partner as usize] = w;
                        queue.push((partner, root));
                    }
                }
            }
        }
        ends.iter().for_each(|&end| self.exchange(end, &parent));
        !ends.is_empty()
    }

    fn exchange(&mut self, mut right: u32, parent: &[u32]) {
        loop {
            let left = parent[right as usize];
            let before = parent[left as usize];
            if before == left {
                return self.used.add(left, right);
            }
            self.used.remove(left, before);
            self.used.add(left, right);
            right = before;
        }
    }

    /// The vertices that lack an edge.
    pub fn short(&self) -> impl Iterator<Item = u32> + '_ {
        self.used.short(&self.need).map(|v| v % self.order)
    }

    /// The edges in use: a whole one in both directions, a half in one.
    pub fn arcs(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        let from = move |a| self.used.partners(a).iter().map(move |b| (a, b % self.order));
        (0..self.order).flat_map(from)
    }

    /// The edges that all solutions use (`true`) or that none does. No vertex may be short.
    pub fn settled(&self) -> Vec<(u32, u32, bool)> {
        let components = self.components();
        let between = |&(a, b): &(u32, u32)| components[a as usize] != components[b as usize];
        let state = |(a, b)| (a, b % self.order, self.used.has(a, b));
        self.graph.edges().filter(between).map(state).collect()
    }

    /// The strong component of each vertex along alternating paths. None leads out of component 0.
    pub fn components(&self) -> Vec<u32> {
        strong_components(&self.graph, |a, b| self.leads(a, b))
    }

    /// The left vertices, in order, that alternating paths reach from `roots`.
    ///
    /// They use all that their neighbours can give. If a root is short, Hall's condition fails.
    pub fn reach(&self, mut roots: Vec<u32>) -> Vec<u32> {
        let mut seen = vec![false; self.need.len()];
        while let Some(v) = roots.pop() {
            if !std::mem::replace(&mut seen[v as usize], true) {
                roots.extend(self.graph.neighbours(v).iter().filter(|&&w| self.leads(v, w)));
            }
        }
        self.graph.vertices().filter(|&v| seen[v as usize] && self.is_left[v as usize]).collect()
    }

    /// The left vertices that lack an edge.
    pub fn short_on_the_left(&self) -> Vec<u32> {
        self.used.short(&self.need).filter(|&v| self.is_left[v as usize]).collect()
    }

    #[inline]
    fn leads(&self, a: u32, b: u32) -> bool {
        self.is_left[a as usize] != self.used.has(a, b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn maximum<'a>(graph: &'a Graph, need: &[u8]) -> Flow<'a> {
        let mut flow = Flow::new(graph, need, &[], &mut Rng::with_seed(0));
        while flow.improve() {}
        flow
    }

    #[test]
    fn the_middle_rung_of_a_ladder_is_settled_as_unused() {
        let ladder = Graph::from_edges(6, [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)]);
        let settled = maximum(&ladder, &[2; 6]).settled();
        assert_eq!(settled.len(), 7);
        assert!(settled.iter().all(|&(a, b, used)| used == ((a, b) != (1, 4))));
    }

    #[test]
    fn halves_serve_a_triangle_but_not_a_star() {
        let triangle = Graph::from_edges(3, [(0, 1), (1, 2), (0, 2)]);
        assert_eq!(maximum(&triangle, &[1; 3]).short().count(), 0);
        let star = Graph::from_edges(4, [(0, 1), (0, 2), (0, 3)]);
        assert_eq!(maximum(&star, &[1; 4]).short().count(), 2);
    }
}
