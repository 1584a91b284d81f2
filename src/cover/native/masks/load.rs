//! From a partial cover to the bit masks of what is left.

use std::ops::ControlFlow::{self, Continue};

use super::rows::{self, Rows};
use super::sieve::{LANES, Portable, Sieve};
use crate::cover::model::Entry;
use crate::cover::native::meter::Meter;
use crate::cover::native::state::{State, members};

/// The most options of a subproblem.
const MOST_OPTIONS: usize = 1 << 14;
/// After a subproblem did not fit, so many others with as many open items are not tried.
const PATIENCE: u8 = 32;

/// One thread's buffers.
#[derive(Default)]
pub(in crate::cover::native) struct Masks {
    /// The bit of each item, or 0, and the item of each bit.
    bits: Vec<u64>,
    items: Vec<u32>,
    /// The live options, as masks and by number. The lists of deeper nodes follow.
    masks: Vec<u64>,
    options: Vec<u32>,
    waits: Vec<u8>,
}

impl Masks {
    /// Searches below a node that has an open item, if what is left fits. Says whether it does.
    pub fn search(&mut self, state: &State, meter: &mut Meter) -> ControlFlow<(), bool> {
        let open = members(&state.open).take(65).count();
        if open > 64 || state.model.hidden_from.is_some() {
            return Continue(false);
        }
        self.waits.resize(65, 0);
        if self.waits[open] > 0 {
            self.waits[open] -= 1;
            return Continue(false);
        }
        let Some(len) = self.load(state, open) else {
            self.waits[open] = PATIENCE;
            return Continue(false);
        };
        if meter.visit.is_some() {
            meter.chosen.clone_from(&state.chosen);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = crate::os::Avx2::detect() {
            return self.run(avx2, len, open, meter).map_continue(|()| true);
        }
        self.run(Portable, len, open, meter).map_continue(|()| true)
    }

    fn run(
        &mut self,
        sieve: impl Sieve,
        len: usize,
        open: usize,
        meter: &mut Meter,
    ) -> ControlFlow<()> {
        // Each level closes an item, and has a list that is no longer than the first.
        let room = (len + 2 * LANES) * (open + 1);
        self.masks.resize(room.max(self.masks.len()), 0);
        self.options.resize(room.max(self.options.len()), 0);
        let (rows, open) = (
            Rows { masks: &mut self.masks, options: &mut self.options, len },
            u64::MAX >> (64 - open),
        );
        match meter.visit {
            Some(_) => rows::search::<true>(sieve, rows, open, 0, meter),
            None => rows::search::<false>(sieve, rows, open, 0, meter),
        }
    }

    /// Lists the live options, with the open items as the lowest bits, and returns their number.
    ///
    /// Each must have an open item. Each of its items must have room for just one more option, or
    /// have its colour already.
    fn load(&mut self, state: &State, open: usize) -> Option<usize> {
        let model = state.model;
        self.bits.resize(model.items() as usize, 0);
        self.items.drain(..).for_each(|item| self.bits[item as usize] = 0);
        for item in members(&state.open) {
            self.bit(item, state)?;
        }
        let mut len = 0;
        for option in members(&state.live) {
            let mut mask = 0;
            for &Entry { item, colour } in &model.entries[option] {
                mask |= match (self.bits[item as usize], colour) {
                    (0, 0) => self.bit(item, state)?,
                    (bit, 0) => bit,
                    _ => (state.used[item as usize] > 0).then_some(0)?,
                };
            }
            if mask << (64 - open) == 0 || len == MOST_OPTIONS {
                return None;
            } else if len == self.masks.len() {
                self.masks.resize(2 * len + 64, 0);
                self.options.resize(2 * len + 64, 0);
            }
            (self.masks[len], self.options[len]) = (mask, option);
            len += 1;
        }
        Some(len)
    }

    /// Gives an item the next bit.
    fn bit(&mut self, item: u32, state: &State) -> Option<u64> {
        let room = state.model.bounds[item as usize].most - state.used[item as usize];
        let bit = 1u64.checked_shl(self.items.len() as u32).filter(|_| room == 1)?;
        self.items.push(item);
        self.bits[item as usize] = bit;
        Some(bit)
    }
}
