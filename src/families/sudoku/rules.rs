//! No digit stands twice in a row, a column or a box, and the givens stay.

use std::ops::ControlFlow::{self, Continue};

use super::puzzle::{Sudoku, cell_name};
use crate::instance::check::{Check, Marks, Report, misfit};
use crate::instance::fault::Fault;

impl Check for Sudoku {
    fn check(&self, digits: &[u32], _: &mut Marks, report: Report) -> ControlFlow<()> {
        if let Some(fault) = misfit(self, digits, "cells") {
            return report(fault);
        }
        for (cell, given) in self.clues().filter(|&(cell, given)| digits[cell as usize] != given) {
            let (name, found) = (cell_name(self.side, cell), digits[cell as usize] + 1);
            report(Fault::Other(format!("{name} holds {found}, where {} is given", given + 1)))?;
        }
        self.clashes((0..).zip(digits.iter().copied()), &mut |clash| report(Fault::Other(clash)))
    }
}

impl Sudoku {
    /// Reports each of these cells whose digit an earlier one of its row, column or box has.
    pub(super) fn clashes(
        &self,
        filled: impl Iterator<Item = (u32, u32)> + Clone,
        report: &mut dyn FnMut(String) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (side, small) = (self.side, self.side.isqrt());
        let houses = |cell: u32| {
            let (row, column) = (cell / side, cell % side);
            [row, column, row / small * small + column / small]
        };
        let mut seen = [[0u32; 3]; 25];
        for (cell, digit) in filled.clone() {
            for (kind, house) in houses(cell).into_iter().enumerate() {
                let is_twin =
                    |&(other, same): &(u32, u32)| same == digit && houses(other)[kind] == house;
                if seen[house as usize][kind] >> digit & 1 == 1
                    && let Some((other, _)) = filled.clone().find(is_twin)
                {
                    let (a, b, name) = (
                        cell_name(side, other),
                        cell_name(side, cell),
                        ["row", "column", "box"][kind],
                    );
                    report(format!("{a} and {b} both hold {} in {name} {}", digit + 1, house + 1))?;
                }
                seen[house as usize][kind] |= 1 << digit;
            }
        }
        Continue(())
    }
}
