//! A family's rules, as the test of a solution.

use std::ops::ControlFlow;

use super::dimensions::Dimensions;
use super::fault::Fault;
use crate::run::{Budget, Stop};

/// Decides from the rules alone, with no code that an engine uses, whether something is a solution.
pub(crate) trait Check {
    /// Reports each fault of `solution`, which may hold any numbers at all.
    ///
    /// `marks` is working space, which is kept from one solution to the next.
    fn check(&self, solution: &[u32], marks: &mut Marks, report: Report) -> ControlFlow<()>;
}

/// Receives each fault, and may end the check with `Break`.
pub(crate) type Report<'a> = &'a mut dyn FnMut(Fault) -> ControlFlow<()>;

/// The fault of a list that has not the length of a solution, in `items`, or a number that is too large.
pub(crate) fn misfit(puzzle: &dyn Dimensions, list: &[u32], items: &'static str) -> Option<Fault> {
    let (found, expected) = (list.len(), puzzle.solution_len());
    if found != expected {
        return Some(Fault::Length { items, found, expected });
    }
    let at = list.iter().position(|&item| item as usize >= puzzle.item_bound())?;
    Some(Fault::Other(format!("item {} is out of range", at + 1)))
}

/// The working space of a check: a set of small numbers, one bit each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    bits: Vec<u64>,
    /// What limits a check that has to search, and why one was stopped. That one reports a fault.
    pub budget: Option<Budget>,
    pub stop: Option<Stop>,
}

impl Marks {
    /// Empties the set and makes room for `0..len`.
    #[inline]
    pub fn reset(&mut self, len: usize) {
        self.bits.clear();
        self.bits.resize(len.div_ceil(64), 0);
    }

    #[inline]
    pub fn contains(&self, item: usize) -> bool {
        self.bits[item / 64] >> (item % 64) & 1 == 1
    }

    /// Adds `item`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, item: usize) -> bool {
        let new = !self.contains(item);
        self.bits[item / 64] |= 1 << (item % 64);
        new
    }
}
