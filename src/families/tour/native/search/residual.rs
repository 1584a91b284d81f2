//! The residual graph: what is left to decide of a partial cycle.

use itertools::Itertools;

use super::partial::PartialCycle;
use crate::families::tour::native::problem::CycleProblem;
use crate::graph::Graph;

/// The vertices that still need an edge, numbered from 0. Of a path, only the two ends are left.
pub(crate) struct Residual {
    /// The open edges.
    pub graph: Graph,
    /// How many more edges each vertex needs.
    pub need: Vec<u8>,
    /// The other end of each vertex's path: itself, if it has no edge yet.
    pub mates: Vec<u32>,
    /// The number that each vertex has in the partial cycle.
    pub outer: Vec<u32>,
    /// The inverse of `outer`.
    inner: Vec<Option<u32>>,
    symmetry: Option<Vec<u32>>,
}

impl Residual {
    pub fn of(partial: &PartialCycle) -> Self {
        let outer = (0..partial.order() as u32).filter(|&v| partial.need(v) > 0).collect_vec();
        let mut inner = vec![None; partial.order()];
        (0..).zip(&outer).for_each(|(index, &v)| inner[v as usize] = Some(index));
        let renumber = |v: u32| inner[v as usize];
        let (mut graph, mut neighbours) = (Graph::default(), Vec::new());
        for &v in &outer {
            neighbours.extend(partial.open(v).filter_map(renumber));
            neighbours.sort_unstable();
            graph.push_vertex(neighbours.drain(..));
        }
        let images =
            |image: &[u32]| outer.iter().filter_map(|&v| renumber(image[v as usize])).collect();
        Residual {
            graph,
            need: outer.iter().map(|&v| partial.need(v) as u8).collect(),
            mates: outer.iter().filter_map(|&v| renumber(partial.mate(v))).collect(),
            symmetry: partial.symmetry().map(images),
            outer,
            inner,
        }
    }

    /// The two ends of each path.
    pub fn paths(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        (0..).zip(self.mates.iter().copied()).filter(|(v, mate)| v < mate)
    }

    /// The problem of completing the cycle, with a forced edge in place of each path.
    pub fn problem(&self) -> CycleProblem {
        let graph = Graph::from_edges(self.outer.len(), self.graph.edges().chain(self.paths()));
        CycleProblem { graph, forced: self.paths().collect(), symmetry: self.symmetry.clone() }
    }

    /// The open edges of a cycle through the residual graph, numbered as in the partial cycle.
    pub fn open_edges(&self, cycle: &[u32]) -> Vec<(u32, u32)> {
        let edges = cycle.iter().copied().circular_tuple_windows();
        edges.filter(|&(a, b)| self.mates[a as usize] != b).map(|edge| self.outward(edge)).collect()
    }

    /// An edge, numbered as in the partial cycle.
    pub fn outward(&self, (a, b): (u32, u32)) -> (u32, u32) {
        (self.outer[a as usize], self.outer[b as usize])
    }

    /// Those edges of the partial cycle's graph that have both ends left, numbered as here.
    pub fn inward(&self, edges: &[(u32, u32)]) -> Vec<(u32, u32)> {
        edges
            .iter()
            .filter_map(|&(a, b)| self.inner[a as usize].zip(self.inner[b as usize]))
            .collect()
    }
}
