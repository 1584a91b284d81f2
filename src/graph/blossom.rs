//! Perfect 2-matchings in any graph: each vertex gets the one or two edges that it needs.
//!
//! Tutte's gadget makes this a perfect matching. A vertex becomes one *socket* for each edge that it
//! needs, and an edge becomes its two arcs. The arcs are matched with each other if the edge is
//! unused, and with a socket at each end if it is used:
//!
//! ```text
//!   socket of a ─┐                     ┌─ socket of b
//!                ├─ arc a→b ── arc b→a ┤
//!   socket of a ─┘                     └─ socket of b
//! ```
//!
//! Edmonds' algorithm grows a tree of alternating paths from a free socket, and shrinks each odd
//! cycle that it meets, a *blossom*, to its base.

use super::two_matching::FREE;
use super::{Graph, TwoMatching};

/// Completes `start`, so that no vertex is short, if that is possible. `check` may stop the work.
pub(crate) fn complete_matching<E>(
    graph: &Graph,
    need: &[u8],
    start: TwoMatching,
    check: impl Fn() -> Result<(), E>,
) -> Result<Option<TwoMatching>, E> {
    if start.short(need).next().is_none() {
        return Ok(Some(start));
    }
    let arcs = 2 * graph.size() as u32;
    let sockets = |v: u32| (arcs + 2 * v..).take(usize::from(need[v as usize]));
    let mut mates: Vec<u32> = graph.twins().collect();
    let mut gadget = Graph::default();
    for v in graph.vertices() {
        graph
            .arcs(v)
            .for_each(|arc| gadget.push_vertex([mates[arc]].into_iter().chain(sockets(v))));
    }
    mates.resize(arcs as usize + 2 * graph.order(), FREE);
    for v in graph.vertices() {
        for socket in 0..2 {
            let arcs = graph.arcs(v).map(|arc| arc as u32);
            gadget.push_vertex(arcs.filter(|_| socket < need[v as usize]));
        }
        let used = start.partners(v).iter().filter_map(|&w| graph.arc(v, w));
        for (socket, arc) in sockets(v).zip(used) {
            (mates[socket as usize], mates[arc]) = (arc as u32, socket);
        }
    }

    let mut matching = Matching::new(&gadget, mates);
    for socket in graph.vertices().flat_map(sockets) {
        if matching.mates[socket as usize] == FREE {
            check()?;
            if !matching.augment(socket) {
                return Ok(None);
            }
        }
    }
    let is_used =
        |&(a, b): &(u32, u32)| graph.arc(a, b).is_some_and(|arc| matching.mates[arc] >= arcs);
    Ok(Some(TwoMatching::new(graph.order(), graph.edges().filter(is_used))))
}

/// The parity of the alternating path from the root to a vertex of the tree.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Outside,
    Even,
    Odd,
}

struct Matching<'a> {
    graph: &'a Graph,
    mates: Vec<u32>,
    labels: Vec<Label>,
    /// The unmatched edge by which a path toward the root leaves each vertex.
    parents: Vec<u32>,
    /// Pointers that lead to the base of a vertex's outermost blossom.
    bases: Vec<u32>,
    /// The even vertices of the tree, in the order of their turn.
    queue: Vec<u32>,
    /// The last walk toward the root that passed each base.
    stamps: Vec<u64>,
    walks: u64,
}

impl<'a> Matching<'a> {
    fn new(graph: &'a Graph, mates: Vec<u32>) -> Self {
        Matching {
            graph,
            mates,
            labels: vec![Label::Outside; graph.order()],
            parents: vec![FREE; graph.order()],
            bases: graph.vertices().collect(),
            queue: Vec::new(),
            stamps: vec![0; graph.order()],
            walks: 0,
        }
    }

    /// Matches the free vertex `root` too, if that is possible.
    fn augment(&mut self, root: u32) -> bool {
        self.make_even(root);
        let end = self.grow();
        for even in self.queue.drain(..) {
            for v in [even, self.mates[even as usize]].into_iter().filter(|&v| v != FREE) {
                (self.labels[v as usize], self.bases[v as usize]) = (Label::Outside, v);
            }
        }
        let mut v = end.unwrap_or(FREE);
        while v != FREE {
            let parent = self.parents[v as usize];
            self.mates[v as usize] = parent;
            v = std::mem::replace(&mut self.mates[parent as usize], v);
        }
        end.is_some()
    }

    /// Grows the tree until it reaches another free vertex.
    fn grow(&mut self) -> Option<u32> {
        let mut next = 0;
        while let Some(&v) = self.queue.get(next) {
            next += 1;
            for &w in self.graph.neighbours(v) {
                match self.labels[w as usize] {
                    Label::Outside => {
                        self.parents[w as usize] = v;
                        if self.mates[w as usize] == FREE {
                            return Some(w);
                        }
                        self.labels[w as usize] = Label::Odd;
                        self.make_even(self.mates[w as usize]);
                    }
                    Label::Even => {
                        let base = self.common_base(v, w);
                        self.shrink(v, w, base);
                        self.shrink(w, v, base);
                    }
                    Label::Odd => {}
                }
            }
        }
        None
    }

    fn make_even(&mut self, v: u32) {
        self.labels[v as usize] = Label::Even;
        self.queue.push(v);
    }

    fn base(&mut self, mut v: u32) -> u32 {
        while self.bases[v as usize] != v {
            self.bases[v as usize] = self.bases[self.bases[v as usize] as usize];
            v = self.bases[v as usize];
        }
        v
    }

    /// Where the paths from two even vertices to the root meet. They are walked in turns.
    fn common_base(&mut self, mut v: u32, mut w: u32) -> u32 {
        self.walks += 1;
        loop {
            if v != FREE {
                let base = self.base(v);
                if std::mem::replace(&mut self.stamps[base as usize], self.walks) == self.walks {
                    return base;
                }
                let mate = self.mates[base as usize];
                v = self.parents.get(mate as usize).copied().unwrap_or(FREE);
            }
            (v, w) = (w, v);
        }
    }

    /// Merges the path from `v` up to `base` into the blossom that the edge to `across` closes.
    fn shrink(&mut self, mut v: u32, mut across: u32, base: u32) {
        while self.base(v) != base {
            self.parents[v as usize] = across;
            across = self.mates[v as usize];
            if self.labels[across as usize] == Label::Odd {
                self.make_even(across);
            }
            for member in [v, across] {
                if self.bases[member as usize] == member {
                    self.bases[member as usize] = base;
                }
            }
            v = self.parents[across as usize];
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn it_succeeds_just_where_some_set_of_edges_does() {
        let mut rng = Rng::with_seed(1);
        let mut successes = 0;
        for _ in 0..1500 {
            let order = rng.u32(3..9);
            let pairs: Vec<_> = (0..13).map(|_| (rng.u32(..order), rng.u32(..order))).collect();
            let graph = Graph::from_edges(order as usize, pairs);
            let need: Vec<u8> = graph.vertices().map(|_| rng.u8(1..3)).collect();
            let edges: Vec<_> = graph.edges().collect();
            let exists = (0..1u32 << edges.len()).any(|set| {
                let mut degrees = [0; 8];
                for (_, &(a, b)) in edges.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1)
                {
                    degrees[a as usize] += 1;
                    degrees[b as usize] += 1;
                }
                degrees[..need.len()] == need
            });
            let found = complete_matching(&graph, &need, TwoMatching::new(need.len(), []), || {
                Ok::<_, ()>(())
            });
            let is_full = found.unwrap().map(|matching| matching.short(&need).count() == 0);
            assert_eq!(is_full, exists.then_some(true), "{edges:?} {need:?}");
            successes += usize::from(exists);
        }
        assert!(successes > 200);
    }
}
