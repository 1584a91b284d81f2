//! Covers of a graph by disjoint cycles, and joining two cycles into one.
//!
//! Where one cycle has the edge `a-b`, another has `c-d`, and the graph has `a-c` and `b-d`,
//! swapping the two pairs leaves one cycle in place of the two:
//!
//! ```text
//!   a   c        a───c
//!   │   │   =>
//!   b   d        b───d
//! ```

use super::{DisjointSets, Graph};

/// Two edges at every vertex.
#[derive(Clone, Debug)]
pub(crate) struct CycleCover {
    /// The two neighbours of each vertex.
    pub links: Vec<[u32; 2]>,
}

impl CycleCover {
    /// The cover with these edges, unless some vertex has other than two of them.
    pub fn from_edges(order: usize, edges: impl IntoIterator<Item = (u32, u32)>) -> Option<Self> {
        const FREE: u32 = u32::MAX;
        let mut links = vec![[FREE; 2]; order];
        for (a, b) in edges {
            for (from, to) in [(a, b), (b, a)] {
                *links[from as usize].iter_mut().find(|link| **link == FREE)? = to;
            }
        }
        links.iter().all(|pair| pair[1] != FREE).then_some(CycleCover { links })
    }

    /// The vertices of the cycle through `first`, in order.
    pub fn cycle(&self, first: u32) -> impl Iterator<Item = u32> + '_ {
        let before = self.links[first as usize][1];
        let steps = std::iter::successors(Some((before, first)), move |&(previous, v)| {
            let [left, right] = self.links[v as usize];
            let next = if left == previous { right } else { left };
            (next != first).then_some((v, next))
        });
        steps.map(|(_, v)| v)
    }

    /// Every cycle, each from its least vertex.
    pub fn cycles(&self) -> Vec<Vec<u32>> {
        let mut seen = vec![false; self.links.len()];
        let mut cycles = Vec::new();
        for first in 0..self.links.len() as u32 {
            if !seen[first as usize] {
                cycles.push(self.cycle(first).inspect(|&v| seen[v as usize] = true).collect());
            }
        }
        cycles
    }

    /// Joins cycles until no swap joins two more, and returns how many are left.
    ///
    /// An edge for which `is_fixed` holds, asked with its lesser vertex first, is never taken out.
    pub fn join(&mut self, graph: &Graph, is_fixed: impl Fn(u32, u32) -> bool) -> usize {
        let mut cycles = DisjointSets::new(graph.order());
        for a in graph.vertices() {
            cycles.merge(a, self.links[a as usize][0]);
            cycles.merge(a, self.links[a as usize][1]);
        }
        let loose = |a: u32, b: u32| !is_fixed(a.min(b), a.max(b));
        loop {
            let before = cycles.parts();
            for (a, c) in graph.edges() {
                if cycles.parts() == 1 {
                    break;
                }
                if cycles.find(a) != cycles.find(c) && self.swap(graph, a, c, loose) {
                    cycles.merge(a, c);
                }
            }
            if cycles.parts() == before {
                return before;
            }
        }
    }

    /// Brings in the edge `a-c` between two cycles, if a second edge completes the swap.
    fn swap(&mut self, graph: &Graph, a: u32, c: u32, loose: impl Fn(u32, u32) -> bool) -> bool {
        for b in self.links[a as usize] {
            for d in self.links[c as usize] {
                if graph.arc(b, d).is_some() && loose(a, b) && loose(c, d) {
                    for (v, old, new) in [(a, b, c), (b, a, d), (c, d, a), (d, c, b)] {
                        let links = &mut self.links[v as usize];
                        links[usize::from(links[0] != old)] = new;
                    }
                    return true;
                }
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prism_joins_unless_its_triangles_are_fixed() {
        let triangles = [(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5)];
        let prism = Graph::from_edges(6, triangles.into_iter().chain([(0, 3), (1, 4), (2, 5)]));
        let mut cover = CycleCover::from_edges(6, triangles).unwrap();
        assert_eq!(cover.join(&prism, |a, _| a < 3), 2);
        assert_eq!(cover.join(&prism, |_, _| false), 1);
        assert_eq!(cover.cycles().concat().len(), 6);
    }
}
