//! A first model for a large graph, from a matching.
//!
//! To give every place two moves is a matching problem. A solver's last few defects lie far apart,
//! and each conflict undoes much of the board, so from some size on it finds no model at all.
//! A hint only sets the solver's phases: it changes no clause, and so no verdict.

use fastrand::Rng;

use crate::families::tour::sat::circuit::Circuit;
use crate::graph::{CycleCover, TwoMatching, complete_matching};
use crate::run::Budget;
use crate::sat::error::Result;

/// With fewer vertices than this, the solver is left to itself.
const LEAST_ORDER: usize = 5000;

/// Disjoint cycles through every vertex and every forced edge, if there are any and they help.
pub(super) fn cycle_cover(circuit: &Circuit, budget: &Budget) -> Result<Option<CycleCover>> {
    let order = circuit.graph().order();
    // A matching would not be symmetric.
    if order < LEAST_ORDER || circuit.tour.rules().symmetry.is_some() {
        return Ok(None);
    }
    let (graph, need) = circuit.unforced(None);
    let start = TwoMatching::greedy(&graph, &need, [], &mut Rng::with_seed(budget.seed));
    let matching = complete_matching(&graph, &need, start, || budget.check())?;
    let forced = circuit.reduction.forced.iter().copied();
    Ok(matching.and_then(|matching| CycleCover::from_edges(order, matching.edges().chain(forced))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;

    #[test]
    fn a_large_board_gets_cycles_through_its_given_ends() {
        let budget = Budget::default();
        for (text, has_hint) in [
            ("tour 71x71 --start c7 --end a1", true),
            ("tour 71x71 --start c7", true),
            ("tour 71x71 --closed", false),
            ("tour 8x8 --closed", false),
        ] {
            let Ok(Puzzle::Tour(tour)) = text.parse() else { panic!("{text} is a tour") };
            let circuit = Circuit::new(&tour, &budget).unwrap();
            let cover = cycle_cover(&circuit, &budget).unwrap();
            assert_eq!(cover.is_some(), has_hint, "{text}");
            let uses =
                |&(a, b): &(u32, u32)| cover.iter().all(|c| c.links[a as usize].contains(&b));
            assert!(circuit.forced.iter().all(uses), "{text}");
        }
    }
}
