//! The passes over a list of masks that the search is made of, and their portable form.

/// A list is read in groups of so many masks, and filled up to a whole group with [`FILLER`].
pub(super) const LANES: usize = 4;
/// It meets every option.
pub(super) const FILLER: u64 = u64::MAX;
/// How far [`Sieve::census`] counts.
pub(super) const LEVELS: usize = 4;

pub(super) type Group = [u64; LANES];

pub(super) trait Sieve: Copy {
    /// Calls `work`, compiled for this sieve's instructions if it is inlined.
    fn enable<R>(self, work: impl FnOnce() -> R) -> R;

    /// A bit for each of at most 64 masks, which says whether it meets `mask`.
    fn meeting(self, list: &[Group], mask: u64) -> u64;

    /// For each k, the items that more than k of the masks that do not meet `mask` have.
    fn census(self, list: &[Group], mask: u64) -> [u64; LEVELS];

    /// Copies the masks that do not meet `mask`, and returns their number. `out` is no shorter than `list`.
    fn keep(self, list: &[Group], mask: u64, out: &mut [u64]) -> usize;
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Sieve for Portable {
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    fn meeting(self, list: &[Group], mask: u64) -> u64 {
        list.as_flattened().iter().rfold(0, |bits, other| bits << 1 | u64::from(other & mask != 0))
    }

    fn census(self, list: &[Group], mask: u64) -> [u64; LEVELS] {
        let mut more_than = [0; LEVELS];
        for &other in list.as_flattened() {
            let kept = if other & mask == 0 { other } else { 0 };
            (1..LEVELS).rev().for_each(|k| more_than[k] |= more_than[k - 1] & kept);
            more_than[0] |= kept;
        }
        more_than
    }

    fn keep(self, list: &[Group], mask: u64, out: &mut [u64]) -> usize {
        list.as_flattened().iter().fold(0, |len, &other| {
            out[len] = other;
            len + usize::from(other & mask == 0)
        })
    }
}
