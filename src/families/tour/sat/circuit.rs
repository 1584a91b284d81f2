//! A tour as a Hamiltonian cycle whose edges are numbered: what all but `position` build on.
//!
//! An open tour is a cycle through one extra vertex, the hub, which joins its two ends.

use std::collections::HashSet;
use std::ops::ControlFlow;

use itertools::Itertools;

use crate::board::names::HUB;
use crate::families::tour::puzzle::Tour;
use crate::families::tour::reduction::{Reduction, TourGraph};
use crate::graph::Graph;
use crate::run::Budget;
use crate::sat::error::Result;

/// Turns a cycle so that it runs from its least vertex toward the lesser neighbour.
pub(super) fn orient(cycle: &mut [u32]) {
    let least = cycle.iter().position_min().unwrap_or(0);
    cycle.rotate_left(least);
    if cycle.get(1) > cycle.last() {
        cycle[1..].reverse();
    }
}

/// Whether `solution` holds every place of `tour` once.
pub(super) fn is_permutation(tour: &Tour, solution: &[u32]) -> bool {
    let places = solution.iter().copied().sorted_unstable();
    match tour.board() {
        Some(board) => places.eq(board.cells()),
        None => places.eq(0..tour.length() as u32),
    }
}

/// The edges of a graph, numbered in the order of [`Graph::edges`].
pub(super) struct EdgeNumbers {
    /// The ends of each edge, the lesser first.
    pub ends: Vec<(u32, u32)>,
    /// The edge of each arc.
    pub of_arc: Vec<u32>,
}

impl EdgeNumbers {
    pub fn new(graph: &Graph) -> Self {
        let ends = graph.edges().collect_vec();
        let mut of_arc = vec![0; 2 * ends.len()];
        for (edge, &(a, b)) in (0..).zip(&ends) {
            graph.arc(a, b).into_iter().chain(graph.arc(b, a)).for_each(|arc| of_arc[arc] = edge);
        }
        EdgeNumbers { ends, of_arc }
    }

    /// The edge between `a` and `b`, if they are joined.
    pub fn between(&self, graph: &Graph, a: u32, b: u32) -> Option<usize> {
        graph.arc(a, b).map(|arc| self.of_arc[arc] as usize)
    }
}

pub(super) struct Circuit<'a> {
    pub tour: &'a Tour,
    pub moves: TourGraph,
    pub reduction: Reduction,
    pub edges: EdgeNumbers,
    /// The reduction's forced edges, for look-up.
    pub forced: HashSet<(u32, u32)>,
}

impl<'a> Circuit<'a> {
    pub fn new(tour: &'a Tour, budget: &Budget) -> Result<Self> {
        let moves = TourGraph::new(tour, budget)?;
        let reduction = Reduction::new(tour, &moves);
        let forced = reduction.forced.iter().copied().collect();
        Ok(Circuit { tour, edges: EdgeNumbers::new(&reduction.graph), moves, reduction, forced })
    }

    pub fn graph(&self) -> &Graph {
        &self.reduction.graph
    }

    pub fn edge(&self, a: u32, b: u32) -> Option<usize> {
        self.edges.between(self.graph(), a, b)
    }

    /// The edges that are not forced, and how many of them each vertex needs. A `spare` hub has none.
    pub fn unforced(&self, spare: Option<u32>) -> (Graph, Vec<u8>) {
        // The hub is the greater end of each of its edges.
        let stays = |&(_, b): &(u32, u32)| Some(b) != spare;
        let mut need = vec![2u8; self.graph().order()];
        spare.iter().for_each(|&v| need[v as usize] = 0);
        for v in self.reduction.forced.iter().copied().filter(stays).flat_map(|(a, b)| [a, b]) {
            need[v as usize] = need[v as usize].saturating_sub(1);
        }
        let edges = self.edges.ends.iter().copied().filter(stays);
        (Graph::from_edges(need.len(), edges.filter(|edge| !self.forced.contains(edge))), need)
    }

    pub fn name(&self, v: u32) -> String {
        let place = self.reduction.places.get(v as usize);
        place.map_or(HUB.to_owned(), |&place| self.tour.ground().word(place))
    }

    /// The vertex with this [name](Circuit::name).
    pub fn vertex(&self, name: &str) -> Option<u32> {
        if name == HUB {
            return self.reduction.hub;
        }
        let place = self.tour.ground().parse_word(name).ok()?;
        self.reduction.places.binary_search(&place).ok().map(|v| v as u32)
    }

    /// The cycle of a solution, which ends in the hub if there is one.
    pub fn cycle(&self, solution: &[u32]) -> Vec<u32> {
        solution.iter().map(|&place| self.moves.vertex(place)).chain(self.reduction.hub).collect()
    }

    /// The tours that a Hamiltonian cycle stands for, in either direction.
    pub fn tours(&self, cycle: &[u32]) -> Vec<Vec<u32>> {
        let mut tours = Vec::new();
        let _ = self.reduction.visit_tours(cycle, &mut Vec::new(), &mut |tour| {
            tours.push(tour.to_vec());
            ControlFlow::Continue(())
        });
        tours
    }
}
