//! A list of solutions in constant space, whatever its length and order.
//!
//! A solution's hash picks one of 256 buckets, which keeps the number of its solutions and the sum
//! of their hashes. Lists of the same solutions have the same checksums; other lists have them with a
//! chance of about 2⁻⁵⁶. Where two checksums differ, that one bucket's solutions tell how the lists do.

use serde::{Deserialize, Serialize};

/// How many items of its first solutions a listing keeps, so that a short list needs no second run.
const MOST_KEPT: usize = 1 << 15;

/// The checksums of a list, and a few of its solutions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Listing {
    #[serde(with = "sparse")]
    checksums: Vec<Checksum>,
    /// The solutions in the bucket `only`, or else the first ones.
    kept: Vec<Vec<u32>>,
    /// The items of all solutions so far.
    items: usize,
    only: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Checksum {
    count: u64,
    sum: u64,
}

/// The checksums as `[bucket, count, sum]`, without the empty buckets.
mod sparse {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Checksum;

    pub fn serialize<S: Serializer>(all: &[Checksum], serializer: S) -> Result<S::Ok, S::Error> {
        let filled = all.iter().enumerate().filter(|(_, checksum)| checksum.count > 0);
        serializer
            .collect_seq(filled.map(|(bucket, checksum)| (bucket, checksum.count, checksum.sum)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Checksum>, D::Error> {
        let mut all = vec![Checksum::default(); 256];
        for (bucket, count, sum) in Vec::<(u8, u64, u64)>::deserialize(from)? {
            all[usize::from(bucket)] = Checksum { count, sum };
        }
        Ok(all)
    }
}

/// The bucket and the hash of a solution. Checkpoints store these, so they must never change.
fn fingerprint(solution: &[u32]) -> (u8, u64) {
    // One step of SplitMix64 (Steele, Lea and Flood, 2014) for each item.
    let hash = solution.iter().fold(solution.len() as u64, |hash, &item| {
        let hash = (hash ^ u64::from(item) << 32).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let hash = (hash ^ hash >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let hash = (hash ^ hash >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        hash ^ hash >> 31
    });
    ((hash >> 56) as u8, hash)
}

impl Listing {
    /// An empty list. It keeps all the solutions of the bucket `only`, if one is named.
    pub fn new(only: Option<u8>) -> Self {
        Listing { checksums: vec![Checksum::default(); 256], kept: Vec::new(), items: 0, only }
    }

    pub fn add(&mut self, solution: &[u32]) {
        let (bucket, hash) = fingerprint(solution);
        let checksum = &mut self.checksums[usize::from(bucket)];
        *checksum = Checksum { count: checksum.count + 1, sum: checksum.sum.wrapping_add(hash) };
        self.items = self.items.saturating_add(solution.len());
        if self.only.map_or(self.items <= MOST_KEPT, |only| only == bucket) {
            self.kept.push(solution.to_vec());
        }
    }

    /// The checksums alone. They still show whether two lists differ.
    pub fn without_solutions(self) -> Self {
        Listing { kept: Vec::new(), ..self }
    }

    /// A bucket in which the two lists differ, if there is one.
    pub fn difference(&self, other: &Listing) -> Option<u8> {
        (0..=u8::MAX).find(|&bucket| self.checksum(bucket) != other.checksum(bucket))
    }

    /// This list's solutions in `bucket`, sorted, if `source` has kept just those.
    pub fn solutions_from(&self, source: &Listing, bucket: u8) -> Option<Vec<Vec<u32>>> {
        let mut again = Listing::new(Some(bucket));
        source.kept.iter().for_each(|solution| again.add(solution));
        again.kept.sort_unstable();
        (again.checksum(bucket) == self.checksum(bucket)).then_some(again.kept)
    }

    fn checksum(&self, bucket: u8) -> Option<&Checksum> {
        self.checksums.get(usize::from(bucket))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listing(numbers: impl IntoIterator<Item = u32>, only: Option<u8>) -> Listing {
        let mut listing = Listing::new(only);
        numbers.into_iter().for_each(|number| listing.add(&[number, 7]));
        listing
    }

    #[test]
    fn order_makes_no_difference_but_content_does() {
        let plain = listing(0..1000, None);
        assert_eq!(plain.difference(&listing((0..1000).rev(), None)), None);
        assert!(plain.difference(&listing(1..1001, None)).is_some());
        assert!(plain.difference(&listing((0..1000).chain([5, 5]), None)).is_some());
    }

    #[test]
    fn a_long_list_gives_up_a_bucket_on_a_second_pass() {
        let (full, short) = (listing(0..100_000, None), listing(0..99_999, None));
        assert!(full.kept.concat().len() <= MOST_KEPT);
        let bucket = full.difference(&short).unwrap();
        assert_eq!(full.solutions_from(&full, bucket), None);
        let solutions = full.solutions_from(&listing(0..100_000, Some(bucket)), bucket).unwrap();
        assert_eq!(solutions.last(), Some(&vec![99_999, 7]));
        assert_eq!(full.solutions_from(&listing(0..99_999, Some(bucket)), bucket), None);
    }
}
