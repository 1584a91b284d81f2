//! 2-matchings: sets of edges with at most two at each vertex, and a greedy way to a large one.

use fastrand::Rng;

use super::Graph;

/// No vertex.
pub(super) const FREE: u32 = u32::MAX;

/// Gives each vertex up to two partners.
#[derive(Clone, Debug)]
pub(crate) struct TwoMatching {
    /// A vertex with one partner has it first.
    links: Vec<[u32; 2]>,
}

impl TwoMatching {
    /// The 2-matching with these edges.
    pub fn new(order: usize, edges: impl IntoIterator<Item = (u32, u32)>) -> Self {
        let mut matching = TwoMatching { links: vec![[FREE; 2]; order] };
        edges.into_iter().for_each(|(a, b)| matching.add(a, b));
        matching
    }

    /// A 2-matching in which no vertex has more than it needs, and which no edge extends.
    ///
    /// It keeps what it can of `hints`. Then it serves the vertices in order, each with the
    /// neighbours that have the least choice left, but first any that has none (Karp and Sipser).
    pub fn greedy(
        graph: &Graph,
        need: &[u8],
        hints: impl IntoIterator<Item = (u32, u32)>,
        rng: &mut Rng,
    ) -> Self {
        let mut matching = TwoMatching::new(graph.order(), []);
        for (a, b) in hints {
            if matching.can_add(need, a, b) && graph.arc(a, b).is_some() {
                matching.add(a, b);
            }
        }
        let mut pending: Vec<u32> = matching.short(need).rev().collect();
        let mut slack = vec![0; graph.order()];
        for &v in &pending {
            let options = graph.neighbours(v).iter().filter(|&&w| matching.can_add(need, v, w));
            slack[v as usize] = options.count() as i64 - i64::from(matching.lack(need, v));
        }
        while let Some(a) = pending.pop() {
            let options = graph.neighbours(a).iter().filter(|&&w| matching.can_add(need, a, w));
            let Some(&b) = options.min_by_key(|&&w| (slack[w as usize], rng.u16(..))) else {
                continue;
            };
            matching.add(a, b);
            pending.push(a);
            for full in [a, b].into_iter().filter(|&v| matching.lack(need, v) == 0) {
                for &w in graph.neighbours(full).iter().filter(|&&w| !matching.has(full, w)) {
                    slack[w as usize] -= 1;
                    if slack[w as usize] == 0 {
                        pending.push(w);
                    }
                }
            }
        }
        matching
    }

    #[inline]
    pub fn partners(&self, v: u32) -> &[u32] {
        let links = &self.links[v as usize];
        &links[..usize::from(links[0] != FREE) + usize::from(links[1] != FREE)]
    }

    #[inline]
    pub fn has(&self, a: u32, b: u32) -> bool {
        self.links[a as usize].contains(&b)
    }

    /// How many more partners `v` needs.
    #[inline]
    pub fn lack(&self, need: &[u8], v: u32) -> u8 {
        need[v as usize] - self.partners(v).len() as u8
    }

    /// The vertices with fewer partners than they need.
    pub fn short(&self, need: &[u8]) -> impl DoubleEndedIterator<Item = u32> {
        (0..need.len() as u32).filter(move |&v| self.lack(need, v) > 0)
    }

    /// Every edge once, with its lesser vertex first.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        let upward = |a| self.partners(a).iter().filter(move |&&b| a < b).map(move |&b| (a, b));
        (0..self.links.len() as u32).flat_map(upward)
    }

    /// Adds an edge between two vertices that have room for it.
    #[inline]
    pub fn add(&mut self, a: u32, b: u32) {
        for (from, to) in [(a, b), (b, a)] {
            let links = &mut self.links[from as usize];
            debug_assert_eq!(links[1], FREE);
            *links = [to, links[0]];
        }
    }

    /// Removes one of its edges.
    #[inline]
    pub fn remove(&mut self, a: u32, b: u32) {
        for (from, to) in [(a, b), (b, a)] {
            let links = &mut self.links[from as usize];
            debug_assert!(links.contains(&to));
            *links = [links[0] ^ links[1] ^ to, FREE];
        }
    }

    #[inline]
    fn can_add(&self, need: &[u8], a: u32, b: u32) -> bool {
        self.lack(need, a) > 0 && self.lack(need, b) > 0 && !self.has(a, b)
    }
}
