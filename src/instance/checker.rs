//! The checker that every solution passes before a user sees it.

use std::ops::ControlFlow;

use super::check::Marks;
use super::fault::Fault;
use super::interface::Instance;
use crate::run::{Budget, Stop};

/// Checks solutions of one puzzle, reusing its tables from one to the next.
#[derive(Clone, Debug)]
pub struct Checker<'a> {
    puzzle: &'a dyn Instance,
    marks: Marks,
}

impl<'a> Checker<'a> {
    /// A checker for a puzzle of any family.
    pub fn of(puzzle: &'a dyn Instance) -> Self {
        Checker { puzzle, marks: Marks::default() }
    }

    /// The same checker, for a caller that asks [`Checker::stop`] before it believes a fault.
    pub(crate) fn within(mut self, budget: &Budget) -> Self {
        self.marks.budget = Some(budget.clone());
        self
    }

    /// Why a check was given up, if one was.
    pub(crate) fn stop(&self) -> Option<Stop> {
        self.marks.stop.clone()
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
        let _ = self.puzzle.check(solution, &mut self.marks, &mut |fault| {
            faults.push(fault);
            if faults.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        faults
    }
}
