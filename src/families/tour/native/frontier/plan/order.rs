//! Orders of the vertices that may keep the frontier of a graph narrow.
//!
//! The best order is NP-hard to find, so these are guesses for the planner to choose from: breadth
//! first from a remote vertex, and greedy walks that always add the fewest vertices to the frontier.

use crate::families::tour::native::frontier::state::degrees::SLOTS;
use crate::graph::Graph;

/// The number of greedy walks times the number of vertices stays about this small.
const EFFORT: usize = 1 << 13;

/// Some orders of the vertices of a graph.
pub(crate) fn guesses(graph: &Graph) -> impl Iterator<Item = Vec<u32>> {
    let size = graph.order();
    let remote = |from| breadth_first(graph, from)[size - 1];
    let layered = breadth_first(graph, remote(remote(0)));
    let walks = (EFFORT / size).clamp(1, 24).min(size);
    let mut starts: Vec<_> = layered.iter().copied().step_by(size.div_ceil(walks)).collect();
    starts.push(layered[size - 1]);
    [layered].into_iter().chain(starts.into_iter().filter_map(|start| greedy(graph, start)))
}

/// All vertices by their distance from `start`; other components follow in the same way.
fn breadth_first(graph: &Graph, start: u32) -> Vec<u32> {
    let mut seen = vec![false; graph.order()];
    let mut order = Vec::with_capacity(graph.order());
    let mut next = 0;
    for root in [start].into_iter().chain(graph.vertices()) {
        let mut found = &[root][..];
        loop {
            order
                .extend(found.iter().filter(|&&v| !std::mem::replace(&mut seen[v as usize], true)));
            let Some(&vertex) = order.get(next) else { break };
            found = graph.neighbours(vertex);
            next += 1;
        }
    }
    order
}

/// Takes, each time, the frontier vertex with the fewest unseen neighbours, the oldest on a tie.
/// `None` if the frontier outgrows the slots or the graph is not connected.
fn greedy(graph: &Graph, start: u32) -> Option<Vec<u32>> {
    let mut unseen: Vec<_> = graph.vertices().map(|v| graph.degree(v)).collect();
    let mut seen = vec![false; graph.order()];
    let mut order = Vec::with_capacity(graph.order());
    let mut frontier = Vec::new();
    let mut found = &[start][..];
    while order.len() < graph.order() {
        for &vertex in found {
            if !std::mem::replace(&mut seen[vertex as usize], true) {
                frontier.push(vertex);
                graph.neighbours(vertex).iter().for_each(|&v| unseen[v as usize] -= 1);
            }
        }
        if frontier.len() > SLOTS {
            return None;
        }
        let best = (0..frontier.len()).min_by_key(|&index| unseen[frontier[index] as usize])?;
        let vertex = frontier.remove(best);
        order.push(vertex);
        found = graph.neighbours(vertex);
    }
    Some(order)
}

/// Whether the frontier of `order` may fit in the slots. This gives up early on a wide graph, where
/// planning would be slow.
pub(crate) fn is_promising(graph: &Graph, order: &[u32]) -> bool {
    let mut seen = vec![false; graph.order()];
    let mut reached = 0;
    order.iter().enumerate().all(|(done, vertex)| {
        let near = graph.neighbours(*vertex).iter().chain([vertex]);
        reached += near.filter(|&&v| !std::mem::replace(&mut seen[v as usize], true)).count();
        reached - done <= 2 * SLOTS
    })
}
