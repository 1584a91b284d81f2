//! Between the variables of a model and the cycles that they form.

use itertools::Itertools;

use crate::families::tour::sat::circuit::Circuit;
use crate::graph::CycleCover;
use crate::sat::cnf::{Block, Lit};
use crate::sat::search::scheme::Choice;

/// One variable for each edge, which says that it is used.
pub(super) fn variables(circuit: &Circuit) -> Block {
    Block::leading(circuit.edges.ends.len())
}

/// The cycles of the chosen edges, if there are two at every vertex.
pub(super) fn cycle_cover(circuit: &Circuit, choice: &[Lit]) -> Option<CycleCover> {
    let edges = choice.iter().map(|lit| circuit.edges.ends[lit.index()]);
    CycleCover::from_edges(circuit.graph().order(), edges)
}

/// The edges of a cycle, if they all exist.
pub(super) fn edges_of(circuit: &Circuit, cycle: &[u32]) -> Option<Choice> {
    let ends = cycle.iter().zip(cycle.iter().cycle().skip(1));
    let edges = ends.map(|(&a, &b)| circuit.edge(a, b)).sorted();
    edges.map(|edge| Some(variables(circuit).at(edge?))).collect()
}
