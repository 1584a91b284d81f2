//! Breaking the symmetries of a board, over the edges that a tour uses.

use itertools::Itertools;

use super::circuit::EdgeNumbers;
use crate::families::tour::puzzle::Tour;
use crate::families::tour::reduction::TourGraph;
use crate::graph::Graph;
use crate::instance::symmetries::Symmetries;
use crate::sat::cnf::{Block, Formula, lex_leader};
use crate::sat::error::Result;

/// Writes the lex-leader clauses over the `used` edges of `graph`, which is that of `moves` with or
/// without a hub. They do not tell a tour from its reverse.
pub(super) fn break_symmetry(
    formula: &mut Formula,
    tour: &Tour,
    moves: &TourGraph,
    (graph, edges): (&Graph, &EdgeNumbers),
    used: Block,
) -> Result {
    for transform in tour.maps().into_iter().map(|map| map.transform).dedup() {
        let to = moves.permutation(tour, transform);
        let moved = |v: u32| to.get(v as usize).copied().unwrap_or(v);
        let images = edges.ends.iter().map(|&(a, b)| {
            let image = edges.between(graph, moved(a), moved(b));
            used.at(image.expect("a symmetry of the tour maps moves to moves"))
        });
        lex_leader(formula, used.iter().zip(images))?;
    }
    Ok(())
}
