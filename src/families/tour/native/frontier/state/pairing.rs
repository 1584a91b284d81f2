//! Which path ends on the frontier belong together.
//!
//! A pairing has one field for each slot. It holds `slot ^ mate` where a path ends, `mate` being the
//! slot of the path's other end, and 0 elsewhere. An untouched vertex is thus its own mate, a path
//! of no edges, and needs no special case. Higher slots are more significant in the order.
//!
//! ```text
//!  slot    5  4  3  2  1  0      two paths: 0 to 3, and 1 to 5
//!  field   4  0  3  0  4  3
//! ```
//!
//! The trait states each operation plainly. [`Narrow`](super::narrow::Narrow) has quicker versions.

use bit_iter::BitIter;

use super::degrees::{self, Degrees, SLOTS, Slot};

/// An edge between two slots.
pub(crate) type Link = [Slot; 2];

/// 2^64 divided by the golden ratio, the multiplier of Fibonacci hashing.
pub(crate) const FIBONACCI_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A pairing of path ends. The default has no ends.
pub(crate) trait Pairing: Copy + Default + Ord + Send + Sync {
    /// How many slots there are.
    const SLOTS: usize;

    /// The other end of the path that ends at `slot`.
    fn mate(&self, slot: Slot) -> Slot;

    /// Writes the field of `slot`.
    fn set(&mut self, slot: Slot, mate: Slot);

    /// A hash whose high bits are well mixed.
    fn hash(&self) -> u64;

    /// Adds `links` to each of `pairings`, after which the paths end at `ends`. Visits the index and
    /// the result of each that closes no cycle.
    #[inline(always)]
    fn link_each(
        pairings: &[Self],
        links: &[Link],
        _ends: Degrees,
        mut visit: impl FnMut(usize, Self),
    ) {
        'pairings: for (index, &(mut pairing)) in pairings.iter().enumerate() {
            for &[u, v] in links {
                let (a, b) = (pairing.mate(u), pairing.mate(v));
                if a == v {
                    continue 'pairings;
                }
                for (slot, mate) in [(u, u), (v, v), (a, b), (b, a)] {
                    pairing.set(slot, mate);
                }
            }
            visit(index, pairing);
        }
    }

    /// Whether the paths of this pairing and of `other` between `ends` form a single cycle.
    #[inline(always)]
    fn closes(&self, other: &Self, ends: Degrees) -> bool {
        let start = degrees::highest(ends);
        let (mut end, mut early) = (start, false);
        for _ in 1..ends.count_ones() / 2 {
            end = other.mate(self.mate(end));
            early |= end == start;
        }
        !early
    }

    /// The sum of the `counts` of those `pairings` that [close](Pairing::closes) with `other`.
    #[inline(always)]
    fn sum_closing(pairings: &[Self], counts: &[u64], other: &Self, ends: Degrees) -> u64 {
        let terms = pairings.iter().zip(counts);
        terms.map(|(pairing, count)| count * u64::from(pairing.closes(other, ends))).sum()
    }

    /// Moves each of the `ends` from slot `s` to slot `map[s]`.
    fn relabel<Q: Pairing>(&self, ends: Degrees, map: &[Slot; SLOTS]) -> Q {
        let mut image = Q::default();
        for slot in BitIter::from(ends).map(|bit| bit / 2) {
            image.set(map[slot], map[self.mate(slot as Slot) as usize]);
        }
        image
    }
}

/// Thirty-two fields of a byte, the highest slot first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Wide([u8; SLOTS]);

impl Pairing for Wide {
    const SLOTS: usize = SLOTS;

    #[inline(always)]
    fn mate(&self, slot: Slot) -> Slot {
        slot ^ self.0[!slot as usize % SLOTS]
    }

    #[inline(always)]
    fn set(&mut self, slot: Slot, mate: Slot) {
        self.0[!slot as usize % SLOTS] = slot ^ mate;
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        let words = self.0.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        words.fold(0, |hash: u64, word| {
            (hash.rotate_left(29) ^ word).wrapping_mul(FIBONACCI_MULTIPLIER)
        })
    }
}
