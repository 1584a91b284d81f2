//! The search on a list of live options, each of which is the mask of its items.
//!
//! A node filters its parent's list, so nothing has to be undone. Before that, one pass counts
//! what would be left of every item at once, in unary. That shows the dead ends, which most nodes
//! are, and nearly always the item to branch on.

use std::ops::ControlFlow::{self, Continue};

use bit_iter::BitIter;

use super::columns;
use super::sieve::{FILLER, Group, LANES, LEVELS, Sieve};
use crate::cover::native::meter::Meter;

/// A list of options, and after it the room for the lists below it.
pub(super) struct Rows<'a> {
    pub masks: &'a mut [u64],
    /// The number of each option. It is kept up only where covers are listed.
    pub options: &'a mut [u32],
    pub len: usize,
}

/// Searches for the covers of the `open` items. `rarest` has the bits of those with the fewest
/// options, or is 0 if they are not known.
pub(super) fn search<const LISTS: bool>(
    sieve: impl Sieve,
    Rows { masks, options, len }: Rows,
    open: u64,
    rarest: u64,
    meter: &mut Meter,
) -> ControlFlow<()> {
    sieve.enable(
        #[inline(always)]
        move || {
            meter.poll_if_due()?;
            if rarest == 0 && len <= columns::MOST_OPTIONS {
                return columns::search::<LISTS>(sieve, &masks[..len], options, open, meter);
            }
            masks[len..len + LANES].fill(FILLER);
            let (masks, room) = masks.split_at_mut(len.next_multiple_of(LANES));
            let (options, option_room) = options.split_at_mut(if LISTS { len } else { 0 });
            let list = masks.as_chunks().0;
            let rarest = if rarest == 0 { find_rarest(list, open) } else { rarest };
            let item = 1 << rarest.trailing_zeros();
            for (first, groups) in (0..).step_by(64).zip(list.chunks(64 / LANES)) {
                let holders =
                    sieve.meeting(groups, item) & u64::MAX >> (first + 64usize).saturating_sub(len);
                for at in BitIter::from(holders).map(|bit| first + bit) {
                    let (mask, open) = (masks[at], open & !masks[at]);
                    meter.nodes += 1;
                    if LISTS {
                        meter.chosen.push(options[at]);
                    }
                    if open == 0 {
                        meter.cover::<LISTS>()?;
                    } else if let Some(rarest) = fewest(sieve.census(list, mask), open) {
                        let len = sieve.keep(list, mask, room);
                        if LISTS {
                            keep_options(masks, options, mask, option_room);
                        }
                        let rows = Rows { masks: room, options: option_room, len };
                        search::<LISTS>(sieve, rows, open, rarest, meter)?;
                    }
                    if LISTS {
                        meter.chosen.pop();
                    }
                }
            }
            Continue(())
        },
    )
}

/// The open items with the fewest options, or 0 if all have too many to tell. `None` at a dead end.
#[inline(always)]
fn fewest(more_than: [u64; LEVELS], open: u64) -> Option<u64> {
    let lesser = |found, more: &u64| if open & !more != 0 { open & !more } else { found };
    (open & !more_than[0] == 0).then(|| more_than[1..].iter().rfold(0, lesser))
}

#[inline(always)]
fn keep_options(masks: &[u64], options: &[u32], mask: u64, out: &mut [u32]) {
    masks.iter().zip(options).fold(0, |len, (&other, &option)| {
        out[len] = option;
        len + usize::from(other & mask == 0)
    });
}

/// The open items with the fewest options, by a binary counter for each, which is sliced into bit
/// planes. The fillers add as much to all.
#[inline(always)]
fn find_rarest(list: &[Group], open: u64) -> u64 {
    const PLANES: usize = 16;
    let depth = list.len().ilog2() as usize + 1;
    let mut lanes = [[0; LANES]; PLANES];
    for &(mut carries) in list {
        for plane in &mut lanes[..depth] {
            let sums = std::array::from_fn(|lane| plane[lane] ^ carries[lane]);
            carries = std::array::from_fn(|lane| plane[lane] & carries[lane]);
            *plane = sums;
        }
    }
    let mut total = [0; PLANES];
    for lane in 0..LANES {
        let mut carry = 0;
        for (sum, plane) in total.iter_mut().zip(&lanes).take(depth + 2) {
            let half = *sum ^ plane[lane];
            (*sum, carry) = (half ^ carry, *sum & plane[lane] | half & carry);
        }
    }
    let lesser = |items: u64, plane: &u64| if items & !plane != 0 { items & !plane } else { items };
    total[..depth + 2].iter().rfold(open, lesser)
}
