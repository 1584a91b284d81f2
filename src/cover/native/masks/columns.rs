//! The search on at most 64 options, where each item is the mask of its options.
//!
//! The live options are then one word too, and counting those of an item is one instruction.

use std::ops::ControlFlow::{self, Continue};

use bit_iter::BitIter;

use super::sieve::Sieve;
use crate::cover::native::meter::Meter;

pub(super) const MOST_OPTIONS: usize = 64;

struct Matrix<'a> {
    masks: &'a [u64],
    options: &'a [u32],
    /// The options of each item, and those that meet each option.
    columns: [u64; 64],
    conflicts: [u64; MOST_OPTIONS],
}

/// Searches for the covers of the `open` items by the options with these masks and numbers.
#[inline(always)]
pub(super) fn search<const LISTS: bool>(
    sieve: impl Sieve,
    masks: &[u64],
    options: &[u32],
    open: u64,
    meter: &mut Meter,
) -> ControlFlow<()> {
    let mut matrix = Matrix { masks, options, columns: [0; 64], conflicts: [0; MOST_OPTIONS] };
    for (at, &mask) in masks.iter().enumerate() {
        BitIter::from(mask).for_each(|item| matrix.columns[item] |= 1 << at);
    }
    for (conflicts, &mask) in matrix.conflicts.iter_mut().zip(masks) {
        *conflicts = BitIter::from(mask).fold(0, |all, item| all | matrix.columns[item]);
    }
    let live = u64::MAX >> (MOST_OPTIONS - masks.len());
    matrix.branch::<LISTS>(sieve, live, open, matrix.branches(live, open), meter)
}

impl Matrix<'_> {
    /// The live options of the first open item that has the fewest.
    #[inline(always)]
    fn branches(&self, live: u64, open: u64) -> u64 {
        let mut rarest = u32::MAX;
        for item in BitIter::from(open) {
            match (self.columns[item % 64] & live).count_ones() {
                0 => return 0,
                count => rarest = rarest.min(count << 6 | item as u32),
            }
        }
        self.columns[rarest as usize % 64] & live
    }

    fn branch<const LISTS: bool>(
        &self,
        sieve: impl Sieve,
        live: u64,
        open: u64,
        branches: u64,
        meter: &mut Meter,
    ) -> ControlFlow<()> {
        sieve.enable(
            #[inline(always)]
            move || {
                meter.poll_if_due()?;
                for at in BitIter::from(branches) {
                    let (live, open) = (live & !self.conflicts[at], open & !self.masks[at]);
                    meter.nodes += 1;
                    if LISTS {
                        meter.chosen.push(self.options[at]);
                    }
                    if open == 0 {
                        meter.cover::<LISTS>()?;
                    } else if let branches @ 1.. = self.branches(live, open) {
                        self.branch::<LISTS>(sieve, live, open, branches, meter)?;
                    }
                    if LISTS {
                        meter.chosen.pop();
                    }
                }
                Continue(())
            },
        )
    }
}
