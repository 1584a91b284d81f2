//! Lists of pairings with their counts, and the accumulator that adds edges and merges the results.
//!
//! Only states with the same degrees can merge, so an accumulator sees one class at a time and its
//! hash table stays in the cache.

use std::ops::Range;

use super::degrees::{self, Degrees};
use super::limbs;
use super::pairing::{Link, Pairing};
use crate::families::tour::native::frontier::memory::{Lease, MemoryMeter};
use crate::os::accelerated;
use crate::run::Stop;

/// Pairings, each with the number of partial tours that lead to it, in `limbs` words.
#[derive(Clone, Copy)]
pub(crate) struct States<'a, P> {
    pub pairings: &'a [P],
    pub counts: &'a [u64],
    pub limbs: usize,
}

impl<'a, P: Copy> States<'a, P> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.pairings.len()
    }

    #[inline(always)]
    pub fn count(&self, index: usize) -> &'a [u64] {
        &self.counts[index * self.limbs..][..self.limbs]
    }

    /// Fetches both ends of a list that is not empty from memory. Many such loads in a row overlap.
    #[inline(always)]
    pub fn touch(&self) {
        for index in [0, self.len() - 1] {
            std::hint::black_box((self.pairings[index], self.counts[index * self.limbs]));
        }
    }

    #[inline(always)]
    pub fn slice(&self, range: Range<usize>) -> Self {
        let counts = &self.counts[range.start * self.limbs..range.end * self.limbs];
        Self { pairings: &self.pairings[range], counts, limbs: self.limbs }
    }
}

/// A growing list of states, whose last class is open to additions.
pub(crate) struct Accumulator<'m, P> {
    /// Only the first `len` states are real; the counts after them are 0.
    pairings: Vec<P>,
    counts: Vec<u64>,
    len: usize,
    limbs: usize,
    /// The open class's hash table, with linear probing. It holds indices into `pairings`.
    table: Vec<u32>,
    ends: Degrees,
    lease: Lease<'m>,
}

const EMPTY: u32 = u32::MAX;

impl<'m, P: Pairing> Accumulator<'m, P> {
    pub fn new(limbs: usize, meter: &'m MemoryMeter) -> Self {
        Self {
            pairings: Vec::new(),
            counts: Vec::new(),
            len: 0,
            limbs,
            table: Vec::new(),
            ends: 0,
            lease: meter.lease(),
        }
    }

    #[inline(always)]
    pub fn states(&self) -> States<'_, P> {
        States { pairings: &self.pairings, counts: &self.counts, limbs: self.limbs }
            .slice(0..self.len)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.counts[..self.len * self.limbs].fill(0);
        self.len = 0;
    }

    /// Opens the class of these degrees, to which at most `inputs` states will be added.
    #[inline(always)]
    pub fn open(&mut self, degrees: Degrees, inputs: usize) -> Result<(), Stop> {
        let most = degrees::pairings(degrees).min(inputs as u64) as usize;
        let room = self.len + most + 1;
        if room >= EMPTY as usize {
            return Err(self.lease.exhausted());
        }
        self.lease.lengthen(&mut self.pairings, room)?;
        self.lease.lengthen(&mut self.counts, room * self.limbs)?;
        let buckets = (8 * most).next_power_of_two();
        self.table.clear();
        self.lease.reserve(&mut self.table, buckets)?;
        self.table.resize(buckets, EMPTY);
        self.ends = degrees::ends(degrees);
        Ok(())
    }

    /// Adds `links` to each of `states`, and merges those that close no cycle into the open class.
    #[inline(always)]
    pub fn add(&mut self, states: States<'_, P>, links: &[Link]) {
        accelerated(
            #[inline(always)]
            || self.merge(states, links),
        );
    }

    #[inline(always)]
    fn merge(&mut self, states: States<'_, P>, links: &[Link]) {
        let Self { pairings, counts, table, len, limbs, ends, .. } = self;
        let mut class = OpenClass { pairings, table, len: *len };
        let counts = counts.as_mut_slice();
        if *limbs == 1 {
            P::link_each(
                states.pairings,
                links,
                *ends,
                #[inline(always)]
                |index, pairing| {
                    counts[class.place(pairing)] += states.counts[index];
                },
            );
        } else {
            P::link_each(
                states.pairings,
                links,
                *ends,
                #[inline(always)]
                |index, pairing| {
                    limbs::add(
                        &mut counts[class.place(pairing) * *limbs..][..*limbs],
                        states.count(index),
                    );
                },
            );
        }
        *len = class.len;
    }

    /// Doubles every count.
    #[inline(always)]
    pub fn double(&mut self) {
        let mut carry = 0;
        for limb in &mut self.counts[..self.len * self.limbs] {
            (*limb, carry) = (*limb << 1 | carry, *limb >> 63);
        }
    }
}

/// The parts of an accumulator that look a pairing up, borrowed apart so that they stay in registers.
struct OpenClass<'a, P> {
    pairings: &'a mut [P],
    table: &'a mut [u32],
    len: usize,
}

impl<P: Pairing> OpenClass<'_, P> {
    /// The index of `pairing`, which is appended if it is new. Only a collision branches.
    #[inline(always)]
    fn place(&mut self, pairing: P) -> usize {
        self.pairings[self.len] = pairing;
        let mut bucket = (pairing.hash() >> 1 >> (63 - self.table.len().trailing_zeros())) as usize;
        loop {
            let index = self.len.min(self.table[bucket] as usize);
            if self.pairings[index] == pairing {
                self.table[bucket] = index as u32;
                self.len += usize::from(index == self.len);
                return index;
            }
            bucket = (bucket + 1) & (self.table.len() - 1);
        }
    }
}
