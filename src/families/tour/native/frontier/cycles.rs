//! Counts the ways in which two lists of pairings of the same ends close into a single cycle.
//!
//! Testing every pair is too slow for long lists. So the far pairings are grouped by the mate of one
//! end. For each group, that path is added to the near pairings as if it were an edge, which merges
//! most of them, and the same question remains with two ends fewer. The depth is at most 16.

use super::memory::MemoryMeter;
use super::state::degrees::{self, Degrees, SLOTS};
use super::state::limbs;
use super::state::list::{Accumulator, States};
use super::state::pairing::Pairing;
use crate::os::accelerated;
use crate::run::{Budget, Stop};

/// With no more far pairings than this, testing each pair is quicker than grouping them.
const GROUPING_THRESHOLD: usize = 16;

/// Lists of near pairings this long take enough time to poll the budget for each.
const CHECK_THRESHOLD: usize = 1 << 12;

/// A far pairing and its count.
pub(super) type Far<'a, P> = (P, &'a [u64]);

/// A running total of cycles.
pub(super) struct Cycles<'m, P> {
    /// One for each depth.
    accumulators: Vec<Accumulator<'m, P>>,
    total: Total<'m>,
}

struct Total<'m> {
    limbs: Vec<u64>,
    /// The sum of the near counts that suit one far pairing.
    sum: Vec<u64>,
    budget: &'m Budget,
}

impl<'m, P: Pairing> Cycles<'m, P> {
    /// The sums of all near counts and of all far counts must fit in `near` and `far` limbs.
    pub fn new(near: usize, far: usize, meter: &'m MemoryMeter, budget: &'m Budget) -> Self {
        let accumulators = (0..SLOTS / 2).map(|_| Accumulator::new(near, meter)).collect();
        Self {
            accumulators,
            total: Total { limbs: vec![0; near + far], sum: vec![0; near], budget },
        }
    }

    /// Adds the product of the counts of each near and far pairing that form one cycle.
    pub fn add(&mut self, near: States<P>, far: &mut [Far<P>], ends: Degrees) -> Result<(), Stop> {
        if far.len() > GROUPING_THRESHOLD {
            far.sort_unstable_by_key(|&(pairing, _)| pairing);
        }
        self.total.add(near, far, ends, &mut self.accumulators)
    }

    /// Returns the total, and starts again from 0.
    pub fn take(&mut self) -> num_bigint::BigUint {
        let total = limbs::to_number(&self.total.limbs);
        self.total.limbs.fill(0);
        total
    }
}

impl Total<'_> {
    fn add<P: Pairing>(
        &mut self,
        near: States<P>,
        far: &[Far<P>],
        ends: Degrees,
        accumulators: &mut [Accumulator<P>],
    ) -> Result<(), Stop> {
        if near.len() >= CHECK_THRESHOLD {
            self.budget.check()?;
        }
        let split = far.len() > GROUPING_THRESHOLD && near.len() > GROUPING_THRESHOLD;
        let Some((accumulator, deeper)) = accumulators.split_first_mut().filter(|_| split) else {
            self.add_pairs(near, far, ends);
            return Ok(());
        };
        let end = degrees::highest(ends);
        for group in far.chunk_by(|a, b| a.0.mate(end) == b.0.mate(end)) {
            if group.len() <= GROUPING_THRESHOLD / 2 {
                self.add_pairs(near, group, ends);
                continue;
            }
            let mate = group[0].0.mate(end);
            let rest = ends - degrees::unit(end) - degrees::unit(mate);
            accumulator.clear();
            accumulator.open(rest, near.len())?;
            accumulator.add(near, &[[end, mate]]);
            self.add(accumulator.states(), group, rest, deeper)?;
        }
        Ok(())
    }

    fn add_pairs<P: Pairing>(&mut self, near: States<P>, far: &[Far<P>], ends: Degrees) {
        for (other, count) in far {
            if near.limbs == 1 {
                self.sum[0] = accelerated(
                    #[inline(always)]
                    || P::sum_closing(near.pairings, near.counts, other, ends),
                );
            } else {
                self.sum.fill(0);
                for index in (0..near.len()).filter(|&i| near.pairings[i].closes(other, ends)) {
                    limbs::add(&mut self.sum, near.count(index));
                }
            }
            limbs::multiply_add(&mut self.limbs, &self.sum, count);
        }
    }
}
