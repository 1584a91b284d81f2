//! Blocks, or biconnected components: the largest parts of a graph that the loss of one vertex
//! cannot split.
//!
//! This is Hopcroft and Tarjan's depth-first search. The subtree of `v` closes a block with the
//! parent of `v` when no edge leads from it to a vertex entered before that parent.

use super::Graph;

/// The vertices of each block. A cut vertex is in several blocks, and a vertex with no edge in none.
pub(crate) fn blocks(graph: &Graph) -> Vec<Vec<u32>> {
    /// A vertex on the search's path.
    struct Frame<'a> {
        vertex: u32,
        untried: std::slice::Iter<'a, u32>,
        /// The earliest entry that an edge from its subtree reaches.
        low: u32,
        /// Its position among the vertices that are in no block yet.
        base: usize,
    }
    let mut entered = vec![0; graph.order()];
    let (mut blocks, mut path, mut loose, mut clock) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for root in graph.vertices() {
        let mut next = (entered[root as usize] == 0).then_some(root);
        loop {
            if let Some(vertex) = next.take() {
                clock += 1;
                entered[vertex as usize] = clock;
                let untried = graph.neighbours(vertex).iter();
                path.push(Frame { vertex, untried, low: clock, base: loose.len() });
                loose.push(vertex);
            }
            let Some(frame) = path.last_mut() else { break };
            match frame.untried.next() {
                Some(&w) if entered[w as usize] == 0 => next = Some(w),
                Some(&w) => frame.low = frame.low.min(entered[w as usize]),
                None => {
                    let (Some(child), Some(parent)) = (path.pop(), path.last_mut()) else { break };
                    parent.low = parent.low.min(child.low);
                    if child.low >= entered[parent.vertex as usize] {
                        blocks.push(loose.drain(child.base..).chain([parent.vertex]).collect());
                    }
                }
            }
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_bow_tie_with_a_tail_has_three_blocks() {
        let edges = [(0, 1), (1, 2), (0, 2), (2, 3), (3, 4), (2, 4), (4, 5)];
        let found = blocks(&Graph::from_edges(7, edges));
        let sorted = found.into_iter().map(|block| block.into_iter().sorted().collect_vec());
        assert_eq!(sorted.sorted().collect_vec(), [vec![0, 1, 2], vec![2, 3, 4], vec![4, 5]]);
    }
}
