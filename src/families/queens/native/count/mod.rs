//! Exact counts of plain N-queens, without listing the solutions.
//!
//! Two methods share one shape: each cuts the count into numbered *units*, whose counts add up to
//! the total. The units depend on N and the method alone, never on the CPU, the memory or the
//! threads, so any machine may count any of them in any order.

mod backtrack;
mod burnside;
mod join;
mod simd;
#[cfg(test)]
mod tests;
mod workers;

use std::sync::Mutex;

pub(crate) use burnside::unique;
use simd::{Isa, with_simd};
use workers::UnitQueue;

use crate::run::{Budget, Stats, Stop};

/// A way to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Fixes the queens on the border, and searches the other rows in batches.
    Backtrack,
    /// Builds half boards, and counts the pairs that fit together.
    Join,
}

impl Method {
    /// The faster method for `n` of those that fit in `memory` bytes.
    pub(crate) fn fastest(n: u32, memory: u64) -> Method {
        // The middle row and column cut an odd board's halves into many short lists.
        let join_wins_from = if n.is_multiple_of(2) { 12 } else { 17 };
        let suits = (join_wins_from..=join::LARGEST).contains(&n);
        if suits && Method::Join.memory(n) <= memory { Method::Join } else { Method::Backtrack }
    }

    /// The largest N that the method counts.
    pub(crate) fn largest(self) -> u32 {
        match self {
            Method::Backtrack => backtrack::LARGEST,
            Method::Join => join::LARGEST,
        }
    }

    /// The bytes that one thread needs. Fewer threads run if the budget has no room for all.
    pub(crate) fn memory(self, n: u32) -> u64 {
        match self.on(n) {
            Method::Backtrack => backtrack::memory(n),
            Method::Join => join::memory(n),
        }
    }

    /// Names the numbering of the units. The version changes whenever any unit's count would.
    pub(crate) fn split_name(self) -> &'static str {
        match self {
            Method::Backtrack => "backtrack-1",
            Method::Join => "join-1",
        }
    }

    /// How many units `n` has, which is 0 for some boards without a solution.
    ///
    /// # Panics
    /// If `n` is 0 or above [`Method::largest`].
    pub(crate) fn units(self, n: u32) -> usize {
        match self.on(n) {
            Method::Backtrack => backtrack::borders(n).len(),
            Method::Join => join::Split::new(n).units(),
        }
    }

    /// Counts the given units, and tells `done` each one's number and count as it finishes, from any
    /// thread. A unit that a stop cuts short is not reported.
    ///
    /// # Panics
    /// As [`Method::units`] does, and if there is no such unit.
    pub(crate) fn count_units(
        self,
        n: u32,
        units: &[usize],
        budget: &Budget,
        stats: &mut Stats,
        done: &(dyn Fn(usize, u128) + Sync),
    ) -> Result<(), Stop> {
        self.count_units_with(Isa::available()[0], n, units, budget, stats, done)
    }

    fn count_units_with(
        self,
        isa: Isa,
        n: u32,
        units: &[usize],
        budget: &Budget,
        stats: &mut Stats,
        done: &(dyn Fn(usize, u128) + Sync),
    ) -> Result<(), Stop> {
        let queue = UnitQueue { units, budget, done, memory_per_thread: self.memory(n) };
        match self.on(n) {
            Method::Backtrack => {
                let borders = backtrack::borders(n);
                with_simd!(isa, |simd| queue
                    .run(stats, &|| Box::new(backtrack::Counter::new(simd, n, &borders))))
            }
            Method::Join => {
                let split = join::Split::new(n);
                with_simd!(isa, |simd| queue
                    .run(stats, &|| Box::new(join::Counter::new(simd, &split))))
            }
        }
    }

    /// The method that does the work on this board: one square has no halves to join.
    fn on(self, n: u32) -> Method {
        assert!((1..=self.largest()).contains(&n), "{self:?} cannot count {n} queens");
        if n == 1 { Method::Backtrack } else { self }
    }
}

/// The number of solutions. It is at most `n`!, which fits in 128 bits for every `n` allowed.
///
/// # Panics
/// If `n` is 0 or above [`Method::largest`].
pub(crate) fn count(
    n: u32,
    method: Method,
    budget: &Budget,
    stats: &mut Stats,
) -> Result<u128, Stop> {
    let units: Vec<usize> = (0..method.units(n)).collect();
    let total = Mutex::new(0);
    let add = |_, count| *total.lock().expect("adding cannot panic") += count;
    method.count_units(n, &units, budget, stats, &add)?;
    Ok(total.into_inner().expect("adding cannot panic"))
}
