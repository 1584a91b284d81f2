//! Union-find, and the two colours of a bipartite graph.

use super::Graph;

/// A partition of `0..len` whose parts can be merged (union-find, with path halving).
///
/// Callers rely on the least member standing for its part, which union by rank would not give.
#[derive(Clone, Debug)]
pub(crate) struct DisjointSets {
    parent: Vec<u32>,
    parts: usize,
}

impl DisjointSets {
    pub fn new(len: usize) -> Self {
        DisjointSets { parent: (0..len as u32).collect(), parts: len }
    }

    /// The number of parts.
    pub fn parts(&self) -> usize {
        self.parts
    }

    /// The least member of the part that holds `item`.
    pub fn find(&mut self, mut item: u32) -> u32 {
        while self.parent[item as usize] != item {
            let grandparent = self.parent[self.parent[item as usize] as usize];
            self.parent[item as usize] = grandparent;
            item = grandparent;
        }
        item
    }

    /// Merges the parts of `a` and `b`, and says whether they were two.
    pub fn merge(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parent[a.max(b) as usize] = a.min(b);
        self.parts -= usize::from(a != b);
        a != b
    }
}

/// A colour for each vertex such that every edge joins two colours, if there is one.
///
/// The least vertex of each component gets `false`.
pub(crate) fn two_colouring(graph: &Graph) -> Option<Vec<bool>> {
    let mut colours = vec![None; graph.order()];
    let mut pending = Vec::new();
    for root in graph.vertices() {
        if colours[root as usize].is_none() {
            colours[root as usize] = Some(false);
            pending.push((root, false));
        }
        while let Some((v, colour)) = pending.pop() {
            for &w in graph.neighbours(v) {
                match colours[w as usize].replace(!colour) {
                    None => pending.push((w, !colour)),
                    Some(known) if known == colour => return None,
                    Some(_) => {}
                }
            }
        }
    }
    colours.into_iter().collect()
}
