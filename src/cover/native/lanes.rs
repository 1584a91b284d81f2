//! The search on a model whose primary items each take one of a few options, as in Sudoku.
//!
//! The whole matrix is a few words. Each item has a *lane* in them: a bit for each of its options,
//! and above those a *guard* bit while it is open.
//!
//! ```text
//! … │ 1 0 0 1 0 0 0 1 0 0 │ 0 0 0 0 0 0 0 0 0 0 │ 1 0 0 0 0 1 0 0 0 0 │
//!     open: two options left    covered             open: one is forced
//! ```
//!
//! To choose an option is to clear the bits of its row in a table, and two subtractions find the
//! forced lanes of a word. The branches are those of [`walk`](super::walk), in the same order.

use std::ops::ControlFlow::{self, Break, Continue};

use bit_iter::BitIter;
use itertools::Itertools;

use super::meter::Meter;
use crate::cover::model::Model;
use crate::os::accelerated;
use crate::run::{Stats, Visitor};

const MOST_OPTIONS_AN_ITEM: usize = 16;
/// The most words of the table, and the most steps that making it may take.
const MOST_WORDS: usize = 1 << 18;
const MOST_STEPS: usize = 1 << 22;

/// Four words, which are one vector.
type Group = [u64; 4];

pub(in crate::cover) struct Lanes {
    /// The bits of a lane, and the lowest bit of every lane in a word.
    width: usize,
    lowest: u64,
    start: Vec<Group>,
    /// For each option, the bits that choosing it clears.
    rows: Vec<Group>,
    /// The option of each bit, and one bit of each option.
    options: Vec<u32>,
    bits: Vec<usize>,
}

impl Lanes {
    /// The table of `model`, if it fits.
    pub(super) fn of(model: &Model) -> Option<Self> {
        let items =
            (0..model.items()).filter(|&item| model.bounds[item as usize].is_primary).collect_vec();
        let width = items.iter().map(|&item| model.holders[item].len()).max()? + 1;
        let is_plain = model.bounds.iter().all(|b| !b.is_primary || (b.least, b.most) == (1, 1));
        if !is_plain
            || model.hidden_from.is_some()
            || !(2..=MOST_OPTIONS_AN_ITEM + 1).contains(&width)
        {
            return None;
        }
        let (lanes, count) = (64 / width, model.options() as usize);
        let words = items.len().div_ceil(lanes).next_multiple_of(4);
        let entries: usize = model.entries.iter().map(<[_]>::len).sum();
        if words * count > MOST_WORDS || words * entries > MOST_STEPS {
            return None;
        }
        let set = |words: &mut [u64], bit: usize| words[bit / 64] |= 1 << (bit % 64);
        let (mut start, mut rows) = (vec![0; words], vec![0; words * count]);
        let (mut options, mut bits) = (vec![0; 64 * words], vec![Vec::new(); count]);
        for (lane, &item) in items.iter().enumerate() {
            let first = lane / lanes * 64 + lane % lanes * width;
            set(&mut start, first + width - 1);
            for (bit, &option) in (first..).zip(&model.holders[item]) {
                set(&mut start, bit);
                set(&mut rows[option as usize * words..], first + width - 1);
                options[bit] = option;
                bits[option as usize].push(bit);
            }
        }
        let all_of = |options: &[u32]| {
            let mut mask = vec![0; words];
            options
                .iter()
                .flat_map(|&option| &bits[option as usize])
                .for_each(|&bit| set(&mut mask, bit));
            mask
        };
        let wearers = model.wearers.iter().map(all_of).collect_vec();
        for (item, holders) in
            (0..).zip(model.holders.iter()).filter(|(_, holders)| !holders.is_empty())
        {
            let rivals = all_of(holders);
            for &option in holders {
                let agreeing = &wearers[model.colour(option, item) as usize];
                let row = rows[option as usize * words..].iter_mut().zip(&rivals).zip(agreeing);
                row.for_each(|((word, rival), agreeing)| *word |= rival & !agreeing);
            }
        }
        Some(Lanes {
            width,
            lowest: (0..lanes).map(|lane| 1 << (lane * width)).sum(),
            start: start.as_chunks().0.to_vec(),
            rows: rows.as_chunks().0.to_vec(),
            options,
            bits: bits.iter().map(|bits| bits[0]).collect(),
        })
    }

    /// Searches for the covers with the `chosen` options.
    pub(super) fn search(&self, chosen: &[u32], meter: &mut Meter) -> ControlFlow<()> {
        let mut stack = Vec::with_capacity(8 * self.start.len());
        stack.extend(&self.start);
        meter.chosen.clear();
        meter.chosen.reserve(128);
        let are_compatible = accelerated(
            #[inline(always)]
            || {
                chosen.iter().all(|&option| {
                    let bit = self.bits[option as usize];
                    let is_live = stack.as_flattened()[bit / 64] >> (bit % 64) & 1 == 1;
                    self.choose(&mut stack, option, meter);
                    is_live
                })
            },
        );
        meter.nodes -= meter.chosen.len() as u64;
        if are_compatible { self.descend(&mut stack, meter) } else { Continue(()) }
    }

    /// A search of a few thousand nodes, which is all that most small puzzles need. Gives the
    /// number of covers that it met, unless that was not enough.
    pub fn glance(&self, givens: &[u32], stats: &mut Stats, visit: Option<Visitor>) -> Option<u64> {
        let mut is_cut = false;
        let mut give_up = || {
            is_cut = true;
            Break(())
        };
        let mut meter = Meter::new(visit.map(|visit| visit as Visitor), &mut give_up);
        let _ = self.search(givens, &mut meter);
        let Meter { nodes, covers, .. } = meter;
        (!is_cut).then(|| {
            stats.nodes = Some(nodes);
            covers
        })
    }

    /// Searches from the matrix at the top of the stack.
    fn descend(&self, stack: &mut Vec<Group>, meter: &mut Meter) -> ControlFlow<()> {
        accelerated(
            #[inline(always)]
            move || {
                meter.poll_if_due()?;
                let (end, top) = (stack.len(), stack.len() - self.start.len());
                if !self.propagate(&mut stack[top..], meter) {
                    return Continue(());
                }
                let Some((word, branches)) = self.rarest(stack[top..].as_flattened()) else {
                    return meter.cover::<true>();
                };
                let depth = meter.chosen.len();
                for bit in BitIter::from(branches) {
                    stack.extend_from_within(top..);
                    self.choose(&mut stack[end..], self.options[64 * word + bit], meter);
                    self.descend(stack, meter)?;
                    stack.truncate(end);
                    meter.chosen.truncate(depth);
                }
                Continue(())
            },
        )
    }

    #[inline(always)]
    fn choose(&self, matrix: &mut [Group], option: u32, meter: &mut Meter) {
        meter.nodes += 1;
        meter.chosen.push(option);
        for (group, row) in matrix.iter_mut().zip(&self.rows[option as usize * self.start.len()..])
        {
            *group = std::array::from_fn(|at| group[at] & !row[at]);
        }
    }

    /// The options of the lane with this guard bit.
    #[inline(always)]
    fn lane(&self, word: u64, guard: usize) -> u64 {
        word & ((1 << (self.width - 1)) - 1) << (guard + 1 - self.width)
    }

    /// Chooses every forced option, and says whether the search can go on.
    #[inline(always)]
    fn propagate(&self, matrix: &mut [Group], meter: &mut Meter) -> bool {
        let guards = self.lowest << (self.width - 1);
        // Subtracting 1 from each lane clears its lowest option, and then borrows from its guard if none is left.
        let less_one = |word: u64| (word | guards) - self.lowest;
        let urgent = |word: u64| word & guards & !less_one(word & less_one(word));
        let (len, mut at, mut calm) = (4 * matrix.len(), 0, 0);
        while calm < len {
            let word = matrix.as_flattened()[at];
            if let guard @ ..64 = urgent(word).trailing_zeros() as usize {
                let bit @ ..64 = self.lane(word, guard).trailing_zeros() as usize else {
                    return false;
                };
                self.choose(matrix, self.options[64 * at + bit], meter);
                calm = 0;
            } else {
                (at, calm) = (if at + 1 == len { 0 } else { at + 1 }, calm + 1);
            }
        }
        true
    }

    /// The word and the options of the first open lane that has the fewest.
    #[inline(always)]
    fn rarest(&self, matrix: &[u64]) -> Option<(usize, u64)> {
        let (mut rarest, mut fewest) = (None, u32::MAX);
        for (at, &word) in matrix.iter().enumerate() {
            for guard in BitIter::from(word & self.lowest << (self.width - 1)) {
                let options = self.lane(word, guard);
                if options.count_ones() == 2 {
                    return Some((at, options));
                } else if options.count_ones() < fewest {
                    (rarest, fewest) = (Some((at, options)), options.count_ones());
                }
            }
        }
        rarest
    }
}
