//! Clauses that rule out short cycles by vertex elimination.
//!
//! Take a vertex out of a Hamiltonian cycle and join its two neighbours on it: what is left is a
//! Hamiltonian cycle on the other vertices. A *link* is a variable for an edge of that smaller
//! cycle, and at first the links are the used edges. When `v` is eliminated:
//!
//! - `v` has exactly two links;
//! - `a` and `b` are linked afterward exactly if they were before, or both were linked to `v`;
//! - but not for both reasons, since that is a cycle of three.
//!
//! That holds until three vertices are left. No model has a cycle with fewer than three vertices
//! that are not eliminated. And one link stands for all the paths between its ends, so a learnt
//! clause about links does the work of exponentially many cuts.

use std::collections::HashMap;

use itertools::Itertools;

use super::variables::Variables;
use crate::graph::{EliminationGraph, Graph};
use crate::run::Budget;
use crate::sat::cnf::cardinality::exactly_two;
use crate::sat::cnf::{Formula, Lit};
use crate::sat::error::Result;

/// The most neighbours of a vertex that the lab's own order eliminates. Its clauses grow as the cube.
const WIDTH: usize = 8;
/// The same for any order, such as one from a file. Certificates depend on this number.
const MAX_WIDTH: usize = 12;
/// The vertices of the shortest cycle.
const TRIANGLE: usize = 3;

/// An order to eliminate vertices in, if it removes most of them. On a wide board it does not, and
/// the links would cost more than they save.
pub(super) fn order(graph: &Graph, budget: &Budget) -> Result<Option<Vec<u32>>> {
    let order = EliminationGraph::new(graph, WIDTH).greedy_order(|steps| budget.poll(steps))?;
    Ok((2 * order.len() > graph.order()).then_some(order))
}

/// Eliminates the vertices of `order`, which may be any: one that is gone or too wide is skipped.
pub(super) fn constrain(formula: &mut Formula, variables: Variables, order: &[u32]) -> Result {
    let (graph, edges) = (variables.circuit.graph(), &variables.circuit.edges.ends);
    let mut links: HashMap<_, _> = edges.iter().copied().zip(variables.used.iter()).collect();
    let mut rest = EliminationGraph::new(graph, MAX_WIDTH);
    let eliminated = order.iter().filter_map(|&v| Some((v, rest.eliminate(v)?)));
    for (v, neighbours) in eliminated.take(graph.order().saturating_sub(TRIANGLE)) {
        let link = |&w: &u32| links.remove(&(v.min(w), v.max(w))).expect("neighbours have a link");
        let to_v = neighbours.iter().map(link).collect_vec();
        exactly_two(formula, &to_v)?;
        for (j, &b) in neighbours.iter().enumerate() {
            for (i, &a) in neighbours[..j].iter().enumerate() {
                let link = match links.get(&(a, b)) {
                    Some(&before) => either(formula, before, [to_v[i], to_v[j]])?,
                    None => formula.and(to_v[i], to_v[j])?,
                };
                links.insert((a, b), link);
            }
        }
    }
    Ok(())
}

/// A link that holds exactly if the one `before` does or else both `halves` do.
fn either(formula: &mut Formula, before: Lit, halves: [Lit; 2]) -> Result<Lit> {
    let (after, [first, second]) = (formula.fresh(), halves);
    formula.clause([!before, !first, !second])?;
    formula.implies(before, [after])?;
    formula.clause([!first, !second, after])?;
    halves.into_iter().try_for_each(|half| formula.implies(after, [before, half]))?;
    Ok(after)
}
