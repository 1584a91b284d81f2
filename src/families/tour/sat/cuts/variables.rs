//! Between the variables of a model and the cycles that they form.

use itertools::Itertools;

use crate::families::tour::sat::arcs::Arcs;
use crate::families::tour::sat::circuit::Circuit;
use crate::graph::CycleCover;
use crate::sat::cnf::{Block, Lit};
use crate::sat::search::scheme::Choice;

/// Whether the own variables give each move a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    /// `edges`
    Undirected,
    /// `arcs`
    Directed,
}

#[derive(Clone, Copy)]
pub(super) struct Variables<'a> {
    pub circuit: &'a Circuit<'a>,
    /// One variable for each edge, which says that it is used. Any arcs come before them.
    pub used: Block,
    /// The own variables, if they are not the used edges.
    pub arcs: Option<Arcs<'a>>,
}

impl<'a> Variables<'a> {
    pub fn new(circuit: &'a Circuit<'a>, direction: Direction) -> Self {
        let edges = circuit.edges.ends.len();
        match direction {
            Direction::Undirected => Variables { circuit, used: Block::leading(edges), arcs: None },
            Direction::Directed => {
                let block = Block::leading(2 * edges);
                Variables { circuit, used: block.then(edges), arcs: Some(Arcs { circuit, block }) }
            }
        }
    }

    pub fn own(self) -> Block {
        self.arcs.map_or(self.used, |arcs| arcs.block)
    }

    /// The ends of the own variable at `index`: of an arc the tail first, of an edge the lesser.
    pub fn ends(self, index: usize) -> (u32, u32) {
        let edges = &self.circuit.edges;
        let Some(arcs) = self.arcs else { return edges.ends[index] };
        let (a, b) = edges.ends[edges.of_arc[index] as usize];
        if arcs.at(a, b).index() == index { (a, b) } else { (b, a) }
    }

    /// The cycles of the chosen moves, if there are two at every vertex.
    pub fn cycle_cover(self, choice: &[Lit]) -> Option<CycleCover> {
        let moves = choice.iter().map(|lit| self.ends(lit.index()));
        CycleCover::from_edges(self.circuit.graph().order(), moves)
    }

    /// The choice of some disjoint cycles, if all their moves exist.
    pub fn choice(self, mut cycles: Vec<Vec<u32>>) -> Option<Choice> {
        let graph = self.circuit.graph();
        if let Some(root) = self.arcs.and_then(Arcs::narrowest) {
            cycles.iter_mut().for_each(|cycle| leave_toward_lesser(cycle, root));
        }
        let moves = cycles.iter().flat_map(|cycle| cycle.iter().circular_tuple_windows());
        let indices = moves.map(|(&from, &to)| match self.arcs {
            Some(_) => graph.arc(from, to),
            None => self.circuit.edge(from, to),
        });
        indices.sorted().map(|index| Some(self.own().at(index?))).collect()
    }
}

/// Turns a cycle through `root` the way that [`Arcs::constrain_direction`] asks.
fn leave_toward_lesser(cycle: &mut [u32], root: u32) {
    let Some(at) = cycle.iter().position(|&v| v == root) else { return };
    let len = cycle.len();
    if cycle[(at + 1) % len] > cycle[(at + len - 1) % len] {
        cycle.reverse();
    }
}
