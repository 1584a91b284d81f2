//! A set of vertices ordered by rank, as a bit set over the ranks.

use bit_iter::BitIter;

/// The vertices that a search has still to give an edge.
#[derive(Clone)]
pub(crate) struct Agenda {
    by_rank: Vec<u32>,
    ranks: Vec<u32>,
    words: Vec<u64>,
    /// No word before this one has a bit set.
    lowest: usize,
}

impl Agenda {
    /// All the vertices `0..order`, in that order.
    pub fn new(order: usize) -> Self {
        let all: Vec<u32> = (0..order as u32).collect();
        let words = vec![0; order.div_ceil(64)];
        let mut agenda = Agenda { by_rank: all.clone(), ranks: all, words, lowest: 0 };
        (0..order as u32).for_each(|v| agenda.insert(v));
        agenda
    }

    #[inline]
    pub fn rank(&self, v: u32) -> u32 {
        self.ranks[v as usize]
    }

    #[inline]
    pub fn insert(&mut self, v: u32) {
        let rank = self.rank(v) as usize;
        self.words[rank / 64] |= 1 << (rank % 64);
        self.lowest = self.lowest.min(rank / 64);
    }

    #[inline]
    pub fn remove(&mut self, v: u32) {
        let rank = self.rank(v) as usize;
        self.words[rank / 64] &= !(1 << (rank % 64));
        while self.words[self.lowest] == 0 && self.lowest + 1 < self.words.len() {
            self.lowest += 1;
        }
    }

    /// The members in order, as far as about `ranks` ranks past the first.
    #[inline]
    pub fn first(&self, ranks: usize) -> impl Iterator<Item = u32> + '_ {
        let words = (self.lowest..).zip(&self.words[self.lowest..]).take(ranks.div_ceil(64));
        words.flat_map(move |(index, &word)| {
            BitIter::from(word).map(move |bit| self.by_rank[64 * index + bit])
        })
    }

    /// Every member, in order.
    pub fn members(&self) -> Vec<u32> {
        self.first(self.ranks.len()).collect()
    }

    /// Reassigns the members' ranks in the order of `members`, which must hold each once.
    pub fn reorder(&mut self, members: &[u32]) {
        let ranks: Vec<u32> = self.first(self.ranks.len()).map(|v| self.rank(v)).collect();
        debug_assert_eq!(ranks.len(), members.len());
        for (&v, rank) in members.iter().zip(ranks) {
            self.ranks[v as usize] = rank;
            self.by_rank[rank as usize] = v;
        }
    }
}
