//! Finds a class of a level by its degrees.
//!
//! A bucket of the hash table covers the 64 degree vectors that differ only in the three lowest
//! slots, with a bit for each that is a class. Classes are sorted, so a class's place is that of the
//! bucket's first one plus the number of lower bits. Neighbouring lookups share a cache line.

use super::degrees::Degrees;
use super::level::Class;
use super::pairing::FIBONACCI_MULTIPLIER;
use crate::families::tour::native::frontier::memory::Lease;
use crate::run::Stop;

pub(crate) struct Index {
    /// A power of two of them, probed linearly.
    buckets: Vec<Bucket>,
}

#[derive(Clone, Copy, Default)]
struct Bucket {
    prefix: Degrees,
    /// 0 in a bucket that is free.
    present: u64,
    first: usize,
}

impl Index {
    pub fn new(classes: &[Class], lease: &mut Lease) -> Result<Self, Stop> {
        let groups = || classes.chunk_by(|a, b| a.degrees / 64 == b.degrees / 64);
        let mut index = Self { buckets: Vec::new() };
        lease.lengthen(&mut index.buckets, (3 * groups().count()).next_power_of_two().max(2))?;
        let mut first = 0;
        for group in groups() {
            let prefix = group[0].degrees / 64;
            let present = group.iter().map(|class| 1 << (class.degrees % 64)).sum();
            let place = index.place(prefix);
            index.buckets[place] = Bucket { prefix, present, first };
            first += group.len();
        }
        Ok(index)
    }

    /// The place of the class with these degrees.
    #[inline(always)]
    pub fn find(&self, degrees: Degrees) -> Option<usize> {
        let Bucket { present, first, .. } = self.buckets[self.place(degrees / 64)];
        let bit = 1 << (degrees % 64);
        (present & bit != 0).then_some(first + (present & (bit - 1)).count_ones() as usize)
    }

    /// Fetches from memory what `find` will need. Many such loads in a row overlap.
    #[inline(always)]
    pub fn touch(&self, degrees: Degrees) {
        std::hint::black_box(self.buckets[self.home(degrees / 64)].present);
    }

    #[inline(always)]
    fn home(&self, prefix: Degrees) -> usize {
        (prefix.wrapping_mul(FIBONACCI_MULTIPLIER) >> (64 - self.buckets.len().trailing_zeros()))
            as usize
    }

    #[inline(always)]
    fn place(&self, prefix: Degrees) -> usize {
        let mut place = self.home(prefix);
        while self.buckets[place].present != 0 && self.buckets[place].prefix != prefix {
            place = (place + 1) & (self.buckets.len() - 1);
        }
        place
    }
}
