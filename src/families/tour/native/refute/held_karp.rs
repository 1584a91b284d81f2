//! Held and Karp's bound, as a proof that no cycle exists.
//!
//! Put a price (a Lagrange multiplier) on each vertex, and let an edge cost the prices of its two ends.
//! Every Hamiltonian cycle then costs the same. It is also a *1-tree*: two edges at one chosen
//! vertex, and a spanning tree of the others. So if even the cheapest 1-tree costs more than that,
//! there is no cycle. Such prices exist just when the linear programme with all cut constraints has
//! no solution.
//!
//! To find them, raise the price of a vertex that the cheapest 1-tree uses too often, and lower that
//! of one that it uses too seldom. All sums are exact integers, so a poor guess only fails to prove.

use itertools::Itertools;

use crate::families::tour::native::search::residual::Residual;
use crate::graph::DisjointSets;
use crate::run::{Budget, Stop};

/// The price of one edge too many, in units fine enough for averages.
const UNIT: i64 = 1 << 10;

/// With no more trees than this, no price overflows.
const MOST_TREES: u64 = 1 << 20;

/// Whether prices found with about `work` edge visits refute `rest`.
///
/// With its paths shrunk, `rest` must be biconnected.
pub(crate) fn refute(rest: &Residual, work: u64, budget: &Budget) -> Result<bool, Stop> {
    let mut trees = OneTrees::new(rest);
    let (mut prices, mut totals) = (vec![0; rest.need.len()], vec![0; rest.need.len()]);
    for round in 1..=(work / (1 + rest.graph.size() as u64)).min(MOST_TREES) as i64 {
        budget.check()?;
        let excess = trees.cheapest_excess(&prices);
        let terms = prices.iter().zip(&excess).map(|(&p, &e)| i128::from(p) * i128::from(e));
        if terms.sum::<i128>() > 0 {
            return Ok(true);
        }
        // The prices follow the total excess slowly, which damps their swing.
        for ((price, total), excess) in prices.iter_mut().zip(&mut totals).zip(excess) {
            *total += UNIT * excess;
            *price += (*total - *price) * 3 / (round + 2);
        }
    }
    Ok(false)
}

/// The 1-trees that hold every path of a residual graph. The chosen vertex has the most open edges, and
/// stands for its whole path.
struct OneTrees<'a> {
    rest: &'a Residual,
    /// The chosen vertex, or both ends of its path.
    chosen: Vec<u32>,
    /// The other edges, each as its last cost and its two ends.
    edges: Vec<(i64, u32, u32)>,
    paths: DisjointSets,
}

impl<'a> OneTrees<'a> {
    fn new(rest: &'a Residual) -> Self {
        let busiest = rest.graph.vertices().max_by_key(|&v| rest.graph.degree(v));
        let chosen = busiest.into_iter().flat_map(|v| [v, rest.mates[v as usize]]).dedup();
        let chosen = chosen.collect_vec();
        let others = rest.graph.edges().filter(|(a, b)| !chosen.contains(a) && !chosen.contains(b));
        let edges = others.map(|(a, b)| (0, a, b)).collect();
        let mut paths = DisjointSets::new(rest.graph.order());
        for (a, b) in rest.paths() {
            paths.merge(a, b);
        }
        OneTrees { rest, chosen, edges, paths }
    }

    /// How many more edges each vertex has in the cheapest 1-tree than in a cycle (Kruskal).
    fn cheapest_excess(&mut self, prices: &[i64]) -> Vec<i64> {
        let price = |v: u32| prices[v as usize];
        let mut excess = self.rest.need.iter().map(|&need| -i64::from(need)).collect_vec();
        let mut take = |a: u32, b: u32| {
            excess[a as usize] += 1;
            excess[b as usize] += 1;
        };
        for &v in &self.chosen {
            let (around, need) = (self.rest.graph.neighbours(v), self.rest.need[v as usize]);
            around.iter().k_smallest_by_key(need.into(), |&&w| price(w)).for_each(|&w| take(v, w));
        }
        self.edges.iter_mut().for_each(|(cost, a, b)| *cost = price(*a) + price(*b));
        self.edges.sort_by_key(|&(cost, ..)| cost);
        let mut parts = self.paths.clone();
        self.edges.iter().filter(|&&(_, a, b)| parts.merge(a, b)).for_each(|&(_, a, b)| take(a, b));
        excess
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::families::tour::native::problem::CycleProblem;
    use crate::families::tour::native::search::depth_first::{EdgeSearch, SearchEvent};
    use crate::families::tour::native::search::global_rules::GlobalRules;
    use crate::families::tour::native::search::partial::PartialCycle;
    use crate::graph::Graph;

    #[test]
    fn prices_refute_only_graphs_without_a_cycle() {
        let (mut rng, budget) = (Rng::with_seed(1), Budget::default());
        let (mut refuted, mut cycles) = (0, 0);
        for _ in 0..500 {
            // Cliques that only a few gates connect: more cliques than gates leave no cycle.
            let (gates, cliques) = (rng.u32(3..5), rng.u32(3..6));
            let inner = |clique: u32| gates + 4 * clique..gates + 4 * clique + 4;
            let mut edges = (0..cliques)
                .flat_map(|c| inner(c).array_combinations().map(|[a, b]| (a, b)))
                .collect_vec();
            let spokes = (0..gates).cartesian_product(gates..gates + 4 * cliques);
            edges.extend(spokes.filter(|_| rng.u8(..3) == 0));
            let graph = Graph::from_edges((gates + 4 * cliques) as usize, edges);
            let forced = (0..rng.u32(..3)).map(|c| (inner(c).start, inner(c).end - 1)).collect();
            let Ok(mut partial) =
                PartialCycle::new(&CycleProblem { graph, forced, symmetry: None })
            else {
                continue;
            };
            let Ok(rest) = GlobalRules::new(rng.fork()).propagate(&mut partial, &budget).unwrap()
            else {
                continue;
            };
            if refute(&rest, 5000, &budget).unwrap() {
                refuted += 1;
                let found = EdgeSearch::new(partial).advance(300, &budget).unwrap();
                assert!(found != SearchEvent::Cycle);
            } else {
                cycles += usize::from(cliques <= gates);
            }
        }
        assert!(refuted > 50 && cycles > 50, "{refuted} {cycles}");
    }
}
