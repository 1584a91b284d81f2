//! What a tour's rules ask of the edges that it uses, in every encoding but `position`.

use super::circuit::Circuit;
use super::{colours, symmetry};
use crate::sat::cnf::{Block, Formula};
use crate::sat::error::Result;

/// Writes the forced edges, the colours and the symmetry.
pub(super) fn constrain(formula: &mut Formula, circuit: &Circuit, used: Block) -> Result {
    if !circuit.reduction.forced.is_empty() {
        formula.comment("the fixed edges and the given ends")?;
    }
    for &(a, b) in &circuit.reduction.forced {
        formula.clause(circuit.edge(a, b).map(|edge| used.at(edge)))?;
    }
    colours::constrain(formula, circuit, used)?;
    symmetry::constrain(formula, circuit.tour, &circuit.moves, &circuit.edges, used)
}
