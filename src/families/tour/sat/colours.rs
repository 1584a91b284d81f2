//! Clauses that count colours, which a SAT solver cannot do for itself.
//!
//! Call some vertices light and some dark, in any way at all, and give them the weights +1 and −1;
//! the rest weigh 0. An edge weighs as much as its two ends. A cycle has two edges at every vertex,
//! so its edges weigh `2 (light − dark)` together.
//!
//! The heaviest set of edges has all those of positive weight and none of negative weight. The
//! cycle falls short of that set by a known *slack*, and each edge in which it differs from the set
//! uses up as much slack as the edge weighs. So:
//!
//! - if the slack is negative, there is no cycle;
//! - the cycle cannot differ in an edge that weighs more than the slack;
//! - if the slack is positive, the cycle differs in some edge. A slack of 1 or 2 is counted exactly.
//!
//! With a chessboard's colours, and a dark hub, this says which colours the ends of a tour have.

use itertools::Itertools;

use super::circuit::Circuit;
use crate::graph::two_colouring;
use crate::sat::cnf::cardinality::{exactly_one, exactly_two};
use crate::sat::cnf::{Block, Formula};
use crate::sat::error::Result;

/// Writes the clauses of the board's own two colours, if every move changes the colour.
pub(super) fn constrain(formula: &mut Formula, circuit: &Circuit, used: Block) -> Result {
    let Some(colours) = two_colouring(&circuit.moves.graph) else { return Ok(()) };
    let (even, odd): (Vec<_>, Vec<_>) =
        circuit.moves.graph.vertices().partition(|&v| !colours[v as usize]);
    describe(formula, &circuit.name(0), even.len(), odd.len())?;
    for (light, dark) in [(&even, &odd), (&odd, &even)] {
        let dark = dark.iter().copied().chain(circuit.reduction.hub).collect_vec();
        count(formula, circuit, used, light, &dark)?;
    }
    Ok(())
}

/// Writes the comment that leads the clauses about a board's own colours.
pub(super) fn describe(formula: &mut Formula, first: &str, like: usize, unlike: usize) -> Result {
    formula.comment(format_args!(
        "every move changes colour: {like} have the colour of {first}, and {unlike} the other"
    ))
}

/// The count of one colouring. Forced edges are no part of it: their weight is paid already.
pub(super) struct ColourCount {
    /// The edges that weigh anything, with their weights.
    pub weights: Vec<(usize, i64)>,
    pub slack: i64,
}

impl ColourCount {
    pub fn new(circuit: &Circuit, light: &[u32], dark: &[u32]) -> Self {
        let mut of_vertex = vec![0i64; circuit.graph().order()];
        light.iter().for_each(|&v| of_vertex[v as usize] += 1);
        dark.iter().for_each(|&v| of_vertex[v as usize] -= 1);
        let weight = |&(a, b): &(u32, u32)| of_vertex[a as usize] + of_vertex[b as usize];
        let paid: i64 = circuit.forced.iter().map(weight).sum();
        let counts = |(_, ends): &(usize, &_)| weight(ends) != 0 && !circuit.forced.contains(ends);
        let edges = circuit.edges.ends.iter().enumerate().filter(counts);
        let weights = edges.map(|(edge, ends)| (edge, weight(ends))).collect_vec();
        let heaviest: i64 = weights.iter().map(|&(_, weight)| weight.max(0)).sum();
        ColourCount { weights, slack: paid + heaviest - 2 * of_vertex.iter().sum::<i64>() }
    }
}

/// Writes what follows from counting the edges at the light and at the dark vertices.
pub(super) fn count(
    formula: &mut Formula,
    circuit: &Circuit,
    used: Block,
    light: &[u32],
    dark: &[u32],
) -> Result {
    let ColourCount { weights, slack } = ColourCount::new(circuit, light, dark);
    if slack < 0 {
        return formula.clause([]);
    }
    let differs = |(edge, weight): (usize, i64)| used.at(edge) ^ (weight > 0);
    let (possible, ruled_out): (Vec<_>, Vec<_>) =
        weights.into_iter().partition(|(_, weight)| weight.abs() <= slack);
    ruled_out.into_iter().try_for_each(|edge| formula.clause([!differs(edge)]))?;
    match slack {
        0 => Ok(()),
        1 => exactly_one(formula, possible.into_iter().map(differs)),
        2 if possible.iter().any(|(_, weight)| weight.abs() == 1) => {
            let by_weight =
                |edge: (usize, i64)| vec![differs(edge); edge.1.unsigned_abs() as usize];
            exactly_two(formula, &possible.into_iter().flat_map(by_weight).collect_vec())
        }
        _ => formula.clause(possible.into_iter().map(differs)),
    }
}
