//! Finding the colourings whose [count](crate::families::tour::sat::colours) leaves no slack.
//!
//! Give every vertex two edges, allowing halves, by a flow. A set that alternating paths cannot
//! leave takes all that its neighbours have to give: it is light, and they are dark. If the flow
//! falls short, such a set has negative slack. This only suggests colourings. What follows from
//! one is derived without the flow.

use std::collections::HashSet;

use fastrand::Rng;
use itertools::Itertools;

use super::lemma::Lemma;
use crate::families::tour::sat::circuit::Circuit;
use crate::families::tour::sat::colours::ColourCount;
use crate::graph::{Flow, Graph};
use crate::run::Budget;
use crate::sat::error::Result;

/// The most sets to try, since each costs a pass over the graph.
const MOST_SETS: usize = 200;
/// The most colourings with a little slack, since each costs a counter over many edges.
const MOST_LOOSE: usize = 4;

/// Colourings that each say something of an edge that the others do not, or that rule out every tour.
pub(super) fn colourings(circuit: &Circuit, budget: &Budget) -> Result<Vec<Lemma>> {
    let mut known = HashSet::new();
    let mut lemmas = find(circuit, None, &mut known, budget)?;
    if let Some(hub) = circuit.reduction.hub {
        // A set that is tight for a circuit leaves an open tour only the slack of its two ends.
        lemmas.extend(find(circuit, Some(hub), &mut known, budget)?.into_iter().take(MOST_LOOSE));
    }
    Ok(lemmas)
}

/// The colourings of the graph without `spare`, which is then made dark.
fn find(
    circuit: &Circuit,
    spare: Option<u32>,
    known: &mut HashSet<usize>,
    budget: &Budget,
) -> Result<Vec<Lemma>> {
    let (graph, need) = circuit.unforced(spare);
    let mut lemmas = Vec::new();
    let mut sets = closed_sets(&graph, &need, budget)?;
    sets.iter_mut().for_each(|takers| takers.retain(|&v| Some(v) != spare));
    for takers in sets {
        budget.check()?;
        let (light, dark) = colouring(&graph, &need, &takers);
        let ColourCount { weights, slack } = ColourCount::new(circuit, &light, &dark);
        let before = known.len();
        let stays = |edge: usize| Some(circuit.edges.ends[edge].1) != spare;
        let counted = weights.iter().filter(|&&(edge, _)| slack <= 2 && stays(edge));
        known.extend(counted.map(|&(edge, _)| edge));
        if slack < 0 || known.len() > before {
            lemmas.push(Lemma::Colours { light, dark });
        }
        if slack < 0 {
            break;
        }
    }
    Ok(lemmas)
}

/// Sets that alternating paths cannot leave. If some vertices go short, the first holds them all.
fn closed_sets(graph: &Graph, need: &[u8], budget: &Budget) -> Result<Vec<Vec<u32>>> {
    let mut flow = Flow::doubled(graph, need, &[], &mut Rng::with_seed(0));
    while flow.improve() {
        budget.check()?;
    }
    let (short, components) = (flow.short_on_the_left(), flow.components());
    let leaders = graph.vertices().unique_by(|&v| components[v as usize]);
    // The later a component, the more it tends to reach.
    let latest_first = leaders.sorted_by_key(|&v| !components[v as usize]).take(MOST_SETS);
    let mut sets = vec![flow.reach(short.clone())];
    for leader in latest_first {
        budget.check()?;
        sets.push(flow.reach([short.as_slice(), &[leader]].concat()));
    }
    Ok(sets)
}

/// The takers, and the vertices that can give them all that they have. One that is both is neither.
fn colouring(graph: &Graph, need: &[u8], takers: &[u32]) -> (Vec<u32>, Vec<u32>) {
    let mut offers = vec![0u32; need.len()];
    takers.iter().flat_map(|&v| graph.neighbours(v)).for_each(|&w| offers[w as usize] += 1);
    let gives = |&v: &u32| offers[v as usize] >= u32::from(need[v as usize]);
    let light = takers.iter().copied().filter(|v| !gives(v)).collect();
    (light, graph.vertices().filter(|v| gives(v) && takers.binary_search(v).is_err()).collect())
}
