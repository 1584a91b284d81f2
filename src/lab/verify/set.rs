//! An exact set of solutions, packed so that millions fit.
//!
//! Each item takes as few bits as the puzzle needs, and none straddles two words:
//!
//! ```text
//! 15 queens:  two words   [ row 8 | … | row 1 ] [ -- | row 15 | … | row 9 ]   4 bits each
//! ```
//!
//! The words of all solutions lie in one array, and the hash table holds only their indices.
//! Where solutions differ in length, each is filled up with an item that none has.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use itertools::Itertools;

use crate::instance::Instance;

/// Valid solutions of one puzzle, in the order of their insertion.
pub(super) struct SolutionSet {
    /// The most items of a solution, the bits of an item, and the words of a solution.
    len: usize,
    bits: usize,
    stride: usize,
    filler: u32,
    words: Vec<u32>,
    table: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl SolutionSet {
    pub fn new(puzzle: &dyn Instance) -> Self {
        let (len, bound) = (puzzle.solution_len(), puzzle.item_bound());
        let greatest = if puzzle.has_one_length() { bound.saturating_sub(1) } else { bound };
        let bits = greatest.max(1).ilog2() as usize + 1;
        let (stride, filler) = (len.div_ceil(32 / bits), bound as u32);
        let (words, table, hasher) = Default::default();
        SolutionSet { len, bits, stride, filler, words, table, hasher }
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    /// Adds `solution`, or gives the index that it already has.
    pub fn insert(&mut self, mut solution: Vec<u32>) -> Option<usize> {
        solution.resize(self.len, self.filler);
        let index = self.len() as u32;
        let SolutionSet { words, table, hasher, stride, bits, .. } = self;
        if words.is_empty() && *bits > 16 {
            // A word holds one item, so a lone solution of any length needs no copy.
            *words = solution;
        } else {
            words.extend(pack(&solution, *bits));
        }
        let key = |index: &u32| &words[*index as usize * *stride..][..*stride];
        let hash = |index: &u32| hasher.hash_one(key(index));
        let found = *table
            .entry(hash(&index), |other| key(other) == key(&index), hash)
            .or_insert(index)
            .get();
        words.truncate(table.len() * *stride);
        (found != index).then_some(found as usize)
    }

    pub fn contains(&self, solution: &[u32]) -> bool {
        let filled = solution.iter().copied().pad_using(self.len, |_| self.filler).collect_vec();
        let key: Vec<u32> = pack(&filled, self.bits).collect();
        let is_same = |&index: &u32| self.words[index as usize * self.stride..].starts_with(&key);
        self.table.find(self.hasher.hash_one(&key[..]), is_same).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = Vec<u32>> {
        let bits = self.bits;
        let unpack = move |&word: &u32| {
            (0..32 / bits).map(move |at| word >> (at * bits) & ((1 << bits) - 1))
        };
        (0..self.len()).map(move |index| {
            let items = self.words[index * self.stride..].iter().flat_map(unpack).take(self.len);
            items.take_while(|&item| item != self.filler).collect()
        })
    }
}

fn pack(solution: &[u32], bits: usize) -> impl Iterator<Item = u32> {
    let word = move |items: &[u32]| items.iter().rfold(0, |word, &item| word << bits | item);
    solution.chunks(32 / bits).map(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solutions_of_several_words_come_back_as_they_went_in() {
        let mut set = SolutionSet::new(&*crate::families::parse("queens 40").unwrap());
        let lists: Vec<Vec<u32>> =
            (0..40).map(|shift| (0..40).map(|row| (row + shift) % 40).collect()).collect();
        assert!(lists.iter().all(|list| !set.contains(list) && set.insert(list.clone()).is_none()));
        assert!(lists.iter().enumerate().all(|(at, list)| set.insert(list.clone()) == Some(at)));
        assert!(lists.iter().all(|list| set.contains(list)));
        assert_eq!(set.iter().collect::<Vec<_>>(), lists);
    }
}
