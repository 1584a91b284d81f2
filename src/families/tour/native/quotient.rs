//! The quotient of a symmetric problem: a plain problem with a vertex for each orbit.
//!
//! A symmetry either shifts a cycle along itself or reverses it. A shifted cycle projects to a cycle.
//! A reversed one projects to a path between two *pivots*, each a vertex or an edge that stays in
//! place, and a hub closes that path. So where no quotient has a cycle, the problem has none.
//!
//! The converse can fail: a cycle of the quotient may lift to several short ones.

use itertools::Itertools;

use super::problem::CycleProblem;
use crate::graph::{DisjointSets, Graph, TwoMatching};

/// The quotient for one way in which the symmetry may act on the cycle.
pub(super) struct Quotient {
    pub problem: CycleProblem,
    /// Each vertex's orbit, which is a vertex of the quotient.
    orbits: Vec<u32>,
}

impl Quotient {
    /// All quotients, unless the problem has no symmetry or too few orbits to make a cycle.
    pub fn all(whole: &CycleProblem) -> Option<Vec<Quotient>> {
        let image = whole.symmetry.as_ref()?;
        let image = |v: u32| image[v as usize];
        let vertices = || whole.graph.vertices();
        let mut sets = DisjointSets::new(whole.graph.order());
        for v in vertices() {
            sets.merge(v, image(v));
        }
        let least = vertices().filter(|&v| sets.find(v) == v).collect_vec();
        let orbits = vertices().map(|v| least.partition_point(|&r| r < sets.find(v)) as u32);
        let (orbits, hub) = (orbits.collect_vec(), least.len() as u32);
        if hub < 3 {
            return None;
        }

        let project = |(a, b): (u32, u32)| (orbits[a as usize], orbits[b as usize]);
        let graph = Graph::from_edges(least.len(), whole.graph.edges().map(project));
        let forced = whole.forced.iter().copied().map(project).collect_vec();
        let still = vertices().filter(|&v| image(v) == v).map(|v| project((v, v))).collect_vec();
        let mut problems = Vec::new();
        if vertices().all(|v| image(image(v)) == v) {
            let is_pivot = |v| image(v) == v || whole.graph.arc(v, image(v)).is_some();
            let to_hub = |&(a, b): &(u32, u32)| if a == b { (a, hub) } else { (a, b) };
            let graph = graph.with_hub(|orbit| is_pivot(least[orbit as usize]));
            problems.push((graph, forced.iter().chain(&still).map(to_hub).collect()));
        }
        if still.is_empty() && may_shift(whole, &orbits, least.len(), image) {
            problems.push((graph, forced));
        }
        let plain = problems.into_iter().map(|(graph, forced)| CycleProblem {
            graph,
            forced,
            symmetry: None,
        });
        Some(plain.map(|problem| Quotient { problem, orbits: orbits.clone() }).collect())
    }

    /// `whole`, with only the edges that project to `cycle` or to one of its ends.
    pub fn lift(&self, whole: &CycleProblem, cycle: &[u32]) -> CycleProblem {
        let cycle_edges =
            TwoMatching::new(cycle.len(), cycle.iter().copied().circular_tuple_windows());
        let hub = self.orbits.iter().max().map_or(0, |last| last + 1);
        let edges = whole.graph.edges().filter(|&(a, b)| {
            let (a, b) = (self.orbits[a as usize], self.orbits[b as usize]);
            cycle_edges.has(a, if a == b { hub } else { b })
        });
        let graph = Graph::from_edges(whole.graph.order(), edges);
        CycleProblem { graph, forced: whole.forced.clone(), symmetry: whole.symmetry.clone() }
    }
}

/// Whether a cycle of the quotient may lift to one cycle, as far as parity tells.
///
/// Call the vertices of each orbit even and odd in turn. The quotient's cycle must hold an odd
/// number of *crossings*, edges from even to odd. If the orbits of a component can be relabelled so
/// that no open edge is a crossing, or so that all are, every cycle has the same number there.
fn may_shift(
    whole: &CycleProblem,
    orbits: &[u32],
    count: usize,
    image: impl Fn(u32) -> u32,
) -> bool {
    let is_odd = |v: u32| {
        let ahead = std::iter::successors(Some(v), |&v| Some(image(v))).take(4);
        ahead.position_min().unwrap_or(0) as u32 % 2
    };
    let forced = TwoMatching::new(orbits.len(), whole.forced.iter().copied());
    let side = |v: u32| 2 * orbits[v as usize] + is_odd(v);
    let mut labellings = [0, 1].map(|crossing| {
        let mut alike = DisjointSets::new(2 * count);
        for (a, b) in whole.graph.edges().filter(|&(a, b)| !forced.has(a, b)) {
            if orbits[a as usize] != orbits[b as usize] {
                alike.merge(side(a), side(b) ^ crossing);
                alike.merge(side(a) ^ crossing, side(b));
            }
        }
        alike
    });
    // Each crossing is counted at both ends, and once for each of its images.
    let mut ends = 2 * whole.forced.iter().filter(|&&(a, b)| is_odd(a) != is_odd(b)).count();
    for (v, &orbit) in (0..).zip(orbits) {
        let share = labellings.iter_mut().enumerate().find_map(|(crossing, alike)| {
            let (even, odd) = (alike.find(2 * orbit), alike.find(2 * orbit + 1));
            (even != odd).then_some(crossing + 2 * usize::from(even > odd))
        });
        let Some(share) = share else { return true };
        ends += share * (2 - forced.partners(v).len());
    }
    ends / (2 * orbits.len() / count) % 2 == 1
}
