//! The rules of N-queens: no two on a column or a diagonal, and the givens respected.

use std::ops::ControlFlow;

use super::puzzle::Queens;
use crate::instance::check::{Check, Marks, Report};
use crate::instance::fault::Fault;
use crate::run::Line;

impl Check for Queens {
    fn check(&self, columns: &[u32], taken: &mut Marks, report: Report) -> ControlFlow<()> {
        let n = self.size() as usize;
        if columns.len() != n {
            return report(Fault::Length { items: "queens", found: columns.len(), expected: n });
        }
        // Lines are numbered: n columns, then each of the two directions of diagonal in 2n.
        let lines = |row: usize| {
            let column = columns[row] as usize;
            (column < n).then(|| [column, n + row + column, 4 * n + row - column])
        };
        let queen = |row: usize| self.square(row as u32, columns[row]);
        taken.reset(5 * n);
        for row in 0..n {
            let Some(own) = lines(row) else {
                report(Fault::QueenOffBoard { row })?;
                continue;
            };
            for (direction, along) in
                [Line::Column, Line::Diagonal, Line::Diagonal].into_iter().enumerate()
            {
                if !taken.insert(own[direction]) {
                    let shares = |&other: &usize| {
                        lines(other).is_some_and(|l| l[direction] == own[direction])
                    };
                    let other = (0..row).rfind(shares).expect("an earlier queen took this line");
                    report(Fault::Attack { first: queen(other), second: queen(row), along })?;
                }
            }
        }
        for &square in self.placed() {
            if queen(self.row(square) as usize) != square {
                report(Fault::GivenMissing(square))?;
            }
        }
        for &square in self.blocked() {
            if queen(self.row(square) as usize) == square {
                report(Fault::Blocked(square))?;
            }
        }
        ControlFlow::Continue(())
    }
}
