//! Vertex elimination: a vertex is removed, and its neighbours are joined to one another.
//!
//! The most neighbours that a vertex has when it goes is the *width* of the order. The least width
//! of an order that removes every vertex is the graph's treewidth.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use itertools::Itertools;

use super::Graph;

/// What is left of a graph after some eliminations.
pub(crate) struct EliminationGraph {
    /// The neighbours of each vertex that is left.
    neighbours: Vec<Option<BTreeSet<u32>>>,
    width: usize,
}

impl EliminationGraph {
    /// The whole graph, from which only vertices with at most `width` neighbours can be removed.
    pub fn new(graph: &Graph, width: usize) -> Self {
        let neighbours = |v| Some(graph.neighbours(v).iter().copied().collect());
        EliminationGraph { neighbours: graph.vertices().map(neighbours).collect(), width }
    }

    /// Eliminates `v` and returns its neighbours in order, unless it is gone or has too many.
    pub fn eliminate(&mut self, v: u32) -> Option<Vec<u32>> {
        let around = self.neighbours[v as usize].take_if(|around| around.len() <= self.width)?;
        for &a in &around {
            let others = self.neighbours[a as usize].as_mut().expect("a neighbour is left");
            others.remove(&v);
            others.extend(around.iter().filter(|&&b| b != a));
        }
        Some(around.into_iter().collect())
    }

    /// Eliminates all that it can, and returns the order. `check` may stop the work.
    ///
    /// It is greedy, like the min-fill order: next is the vertex that leaves the fewest edges.
    pub fn greedy_order<E>(mut self, check: impl Fn(u64) -> Result<(), E>) -> Result<Vec<u32>, E> {
        let (mut order, mut queue, mut steps) = (Vec::new(), BinaryHeap::new(), 0);
        let mut changed = (0..self.neighbours.len() as u32).collect_vec();
        loop {
            for v in changed.drain(..) {
                steps += 1;
                check(steps)?;
                queue.extend(self.cost(v).map(|cost| Reverse((cost, v))));
            }
            let Some(Reverse((cost, v))) = queue.pop() else { return Ok(order) };
            if self.cost(v) != Some(cost) {
                changed.push(v);
            } else if let Some(around) = self.eliminate(v) {
                order.push(v);
                changed = around;
            }
        }
    }

    /// The edges that eliminating `v` adds less those that it removes, and then its degree.
    fn cost(&self, v: u32) -> Option<(isize, usize)> {
        let around = self.neighbours[v as usize].as_ref().filter(|set| set.len() <= self.width)?;
        let are_apart = |&[&a, b]: &[&u32; 2]| {
            self.neighbours[a as usize].as_ref().is_some_and(|others| !others.contains(b))
        };
        let fill = around.iter().array_combinations().filter(are_apart).count();
        Some((fill as isize - around.len() as isize, around.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn eliminated(graph: &Graph, width: usize) -> usize {
        EliminationGraph::new(graph, width).greedy_order(|_| Ok::<_, ()>(())).unwrap().len()
    }

    #[test]
    fn a_ladder_has_width_two() {
        let rungs = (0..20).map(|v| (2 * v, 2 * v + 1));
        let ladder = Graph::from_edges(40, rungs.chain((0..38).map(|v| (v, v + 2))));
        assert_eq!([1, 2].map(|width| eliminated(&ladder, width)), [0, 40]);
    }

    #[test]
    fn the_neighbours_of_a_vertex_become_a_clique() {
        let mut star = EliminationGraph::new(&Graph::from_edges(4, [(0, 1), (0, 2), (0, 3)]), 3);
        assert_eq!(star.eliminate(0), Some(vec![1, 2, 3]));
        assert_eq!(star.eliminate(0), None);
        assert_eq!(star.eliminate(2), Some(vec![1, 3]));
    }
}
