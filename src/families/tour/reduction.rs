//! A tour problem as a graph problem, so that leapers, holes and graph files share their engines.
//!
//! [`TourGraph`] numbers the places from 0 without gaps. [`Reduction`] goes one step further and
//! asks only for Hamiltonian cycles: a path is a cycle through one extra vertex, the hub.

use std::ops::ControlFlow;

use super::puzzle::{Ground, Tour};
use crate::board::Transform;
use crate::graph::Graph;
use crate::run::{Budget, Stop, Visitor};

/// The moves of a tour as a graph. Vertices are in the order of their places.
#[derive(Clone, Debug)]
pub(crate) struct TourGraph {
    pub graph: Graph,
    /// The place of each vertex.
    pub places: Vec<u32>,
    /// Edges that every tour must use, each with its lesser vertex first.
    pub fixed: Vec<(u32, u32)>,
    /// The first vertex, where the rules name one.
    pub start: Option<u32>,
    /// The last vertex, where the rules name one.
    pub end: Option<u32>,
}

impl TourGraph {
    pub fn new(tour: &Tour, budget: &Budget) -> Result<Self, Stop> {
        let (graph, places, fixed) = match tour.ground() {
            Ground::Graph(network) => {
                let graph = Graph::from_edges(tour.length(), network.edges().iter().copied());
                (graph, (0..tour.length() as u32).collect(), network.fixed().to_vec())
            }
            Ground::Board(board, leaper) => {
                let (width, height) = (i64::from(board.width()), i64::from(board.height()));
                let mut moves = leaper.moves();
                moves.retain(|(dx, dy)| dx.abs() < width && dy.abs() < height);
                let arcs = moves.iter().map(|(dx, dy)| (width - dx.abs()) * (height - dy.abs()));
                budget.afford(4 * arcs.sum::<i64>() as u64 + 16 * board.area() as u64)?;

                let places: Vec<u32> = board.cells().collect();
                let mut vertex_at = vec![None; board.area()];
                (0..).zip(&places).for_each(|(v, &cell)| vertex_at[cell as usize] = Some(v));
                let mut graph = Graph::default();
                for (step, &cell) in (0..).zip(&places) {
                    budget.poll(step)?;
                    let from = board.square(cell);
                    graph.push_vertex(moves.iter().filter_map(|(dx, dy)| {
                        let (x, y) = (i64::from(from.x) + dx, i64::from(from.y) + dy);
                        let inside = (0..width).contains(&x) && (0..height).contains(&y);
                        if inside { vertex_at[(y * width + x) as usize] } else { None }
                    }));
                }
                (graph, places, Vec::new())
            }
        };
        let mut result = TourGraph { graph, places, fixed, start: None, end: None };
        result.start = tour.rules().start.map(|place| result.vertex(place));
        result.end = tour.rules().end.map(|place| result.vertex(place));
        Ok(result)
    }

    /// The vertex of a place that the tour visits.
    pub fn vertex(&self, place: u32) -> u32 {
        self.places.partition_point(|&other| other < place) as u32
    }

    /// Where each vertex goes under a transform that fixes the tour's board.
    pub fn permutation(&self, tour: &Tour, transform: Transform) -> Vec<u32> {
        let image = |place| tour.board().map_or(place, |board| board.image(transform, place));
        self.places.iter().map(|&place| self.vertex(image(place))).collect()
    }
}

/// A tour of at least two places as a Hamiltonian cycle problem. Symmetry and magic are left out.
#[derive(Clone, Debug)]
pub(crate) struct Reduction {
    /// The moves, with the hub if there is one.
    pub graph: Graph,
    /// Edges that every cycle must use: the fixed ones, and those from the hub to a given end.
    pub forced: Vec<(u32, u32)>,
    /// For an open tour, the last vertex: it is joined to every vertex where a tour may end.
    pub hub: Option<u32>,
    /// The place of each vertex but the hub.
    pub places: Vec<u32>,
    start: Option<u32>,
    end: Option<u32>,
}

impl Reduction {
    pub fn new(tour: &Tour, moves: &TourGraph) -> Self {
        let TourGraph { mut graph, places, fixed: mut forced, start, end } = moves.clone();
        let hub = (!tour.rules().closed).then_some(places.len() as u32);
        if let Some(hub) = hub {
            forced.extend(start.into_iter().chain(end).map(|v| (v, hub)));
            let ends_are_given = start.is_some() && end.is_some();
            graph = graph.with_hub(|v| !ends_are_given || [start, end].contains(&Some(v)));
        }
        Reduction { graph, forced, hub, places, start, end }
    }

    /// Visits the tours that a Hamiltonian cycle stands for: two if it is a path with free ends,
    /// else one. Circuits are passed on as they come, not in their printed form.
    pub fn visit_tours(
        &self,
        cycle: &[u32],
        scratch: &mut Vec<u32>,
        visit: Visitor,
    ) -> ControlFlow<()> {
        let place = |&v: &u32| self.places[v as usize];
        scratch.clear();
        let Some(at) = self.hub.and_then(|hub| cycle.iter().position(|&v| v == hub)) else {
            scratch.extend(cycle.iter().map(place));
            return visit(scratch);
        };
        scratch.extend(cycle[at + 1..].iter().chain(&cycle[..at]).map(place));
        for _direction in 0..2 {
            let fits = |given: Option<u32>, found| given.is_none_or(|v| Some(&place(&v)) == found);
            if fits(self.start, scratch.first()) && fits(self.end, scratch.last()) {
                visit(scratch)?;
            }
            scratch.reverse();
        }
        ControlFlow::Continue(())
    }
}
