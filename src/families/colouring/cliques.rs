//! Covering the edges of a graph with large cliques, greedily. Exports depend on the result.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::graph::Graph;

/// After about so many steps, the edges that are left stay on their own.
const MOST_STEPS: usize = 50_000_000;

/// Cliques that hold every edge, the largest first. The vertices of each are in order.
pub(super) fn cover(graph: &Graph) -> Vec<Vec<u32>> {
    let (mut cliques, mut is_covered, mut steps) = (Vec::new(), vec![false; 2 * graph.size()], 0);
    let mut is_candidate = vec![false; graph.order()];
    let arc = |&(a, b): &(u32, u32)| graph.arc(a.min(b), a.max(b)).expect("a clique has this edge");
    for edge @ (a, b) in graph.edges() {
        if is_covered[arc(&edge)] {
            continue;
        }
        let mut clique = vec![a, b];
        let mut candidates =
            if steps < MOST_STEPS { graph.neighbours(a).to_vec() } else { Vec::new() };
        while let Some(&last) = clique.last() {
            steps += candidates.len();
            candidates.retain(|&v| graph.arc(last, v).is_some());
            steps += candidates.iter().map(|&v| graph.degree(v)).sum::<usize>();
            // The next vertex is the one that leaves the most candidates.
            candidates.iter().for_each(|&v| is_candidate[v as usize] = true);
            let left =
                |v: u32| graph.neighbours(v).iter().filter(|&&w| is_candidate[w as usize]).count();
            let next = candidates.iter().copied().min_by_key(|&v| Reverse(left(v)));
            candidates.iter().for_each(|&v| is_candidate[v as usize] = false);
            let Some(next) = next.filter(|_| steps < MOST_STEPS) else { break };
            clique.push(next);
        }
        // A clique with few new edges would only make the model larger.
        let arcs =
            clique.iter().copied().array_combinations().map(|[a, b]| arc(&(a, b))).collect_vec();
        if 2 * arcs.iter().filter(|&&arc| !is_covered[arc]).count() < clique.len() {
            clique.truncate(2);
            is_covered[arc(&edge)] = true;
        } else {
            arcs.iter().for_each(|&arc| is_covered[arc] = true);
        }
        clique.sort_unstable();
        cliques.push(clique);
    }
    cliques.sort_by_key(|clique| Reverse(clique.len()));
    cliques
}
