//! Random numbers that are the same on every platform and in every release.
//!
//! Published studies name their puzzles by seed, so no method here may change what it returns.

use std::collections::BTreeSet;

/// SplitMix64: Steele, Lea and Flood, "Fast Splittable Pseudorandom Number Generators", OOPSLA 2014.
pub(crate) struct Draws(u64);

impl Draws {
    /// The stream that belongs to `key`.
    pub fn of(key: &str) -> Self {
        Draws(key.bytes().fold(0, |state, byte| Draws(state ^ u64::from(byte)).word()))
    }

    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ (word >> 31)
    }

    /// A number below `bound`, which is not 0. All are equally likely.
    pub fn below(&mut self, bound: u64) -> u64 {
        let surplus = bound.wrapping_neg() % bound;
        loop {
            let word = self.word();
            if word >= surplus {
                return word % bound;
            }
        }
    }

    /// A fair coin.
    pub fn coin(&mut self) -> bool {
        self.below(2) == 1
    }

    /// A position in `items`, which is not empty.
    pub fn position<T>(&mut self, items: &[T]) -> usize {
        self.below(items.len() as u64) as usize
    }

    /// Fisher and Yates's shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            let other = self.position(&items[..=last]);
            items.swap(last, other);
        }
    }

    /// `count` distinct numbers below `bound`, by Floyd's algorithm. All such sets are equally likely.
    pub fn subset(&mut self, count: u64, bound: u64) -> BTreeSet<u64> {
        let mut chosen = BTreeSet::new();
        for last in bound - count..bound {
            if !chosen.insert(self.below(last + 1)) {
                chosen.insert(last);
            }
        }
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_are_those_of_splitmix64() {
        let mut draws = Draws(0);
        assert_eq!([draws.word(), draws.word()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }
}
