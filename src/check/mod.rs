//! Is this a solution? Decided from the rules alone.
//!
//! The checker shares no code with any engine: it tests coordinate differences itself, never an
//! engine's adjacency lists. Every solution passes it before a user sees it.

mod fault;

use std::ops::ControlFlow;

pub use fault::Fault;

use crate::families::queens::rules as queens;
use crate::families::tour::rules as tour;
pub(crate) use crate::families::tour::rules::step;
pub use crate::families::tour::rules::{Traits, traits};
use crate::puzzle::Puzzle;

/// Receives each fault, and may end the check with `Break`.
pub(crate) type Report<'a> = &'a mut dyn FnMut(Fault) -> ControlFlow<()>;

/// Checks solutions of one puzzle, reusing its tables from one to the next.
#[derive(Clone, Debug)]
pub struct Checker<'a> {
    puzzle: &'a Puzzle,
    marks: Marks,
}

impl<'a> Checker<'a> {
    /// A checker for `puzzle`.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Checker { puzzle, marks: Marks::default() }
    }

    /// Fails with the first fault of `solution`, which may hold any numbers at all.
    ///
    /// A circuit may start anywhere and run either way.
    pub fn check(&mut self, solution: &[u32]) -> Result<(), Fault> {
        self.faults(solution, 1).pop().map_or(Ok(()), Err)
    }

    /// The first faults of `solution`: at least one if it has any, and else up to `most`.
    pub fn faults(&mut self, solution: &[u32], most: usize) -> Vec<Fault> {
        let mut faults = Vec::new();
        let mut report = |fault| {
            faults.push(fault);
            if faults.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let _ = match self.puzzle {
            Puzzle::Queens(puzzle) => queens::check(puzzle, solution, &mut self.marks, &mut report),
            Puzzle::Tour(puzzle) => tour::check(puzzle, solution, &mut self.marks, &mut report),
        };
        faults
    }
}

/// A set of small numbers, one bit each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks(Vec<u64>);

impl Marks {
    /// Empties the set and makes room for `0..len`.
    pub fn reset(&mut self, len: usize) {
        self.0.clear();
        self.0.resize(len.div_ceil(64), 0);
    }

    pub fn contains(&self, item: usize) -> bool {
        self.0[item / 64] >> (item % 64) & 1 == 1
    }

    /// Adds `item`, and says whether it is new.
    pub fn insert(&mut self, item: usize) -> bool {
        let new = !self.contains(item);
        self.0[item / 64] |= 1 << (item % 64);
        new
    }
}
