//! The rules of N-queens: no two on a column or a diagonal, and the givens respected.

use std::ops::ControlFlow;

use super::puzzle::Queens;
use crate::check::{Fault, Marks, Report};
use crate::run::Line;

pub(crate) fn check(
    puzzle: &Queens,
    columns: &[u32],
    taken: &mut Marks,
    report: Report,
) -> ControlFlow<()> {
    let n = puzzle.size() as usize;
    if columns.len() != n {
        return report(Fault::Length { items: "queens", found: columns.len(), expected: n });
    }
    // Lines are numbered: n columns, then each of the two families of diagonals in 2n.
    let lines = |row: usize| {
        let column = columns[row] as usize;
        (column < n).then(|| [column, n + row + column, 4 * n + row - column])
    };
    let queen = |row: usize| puzzle.square(row as u32, columns[row]);
    taken.reset(5 * n);
    for row in 0..n {
        let Some(own) = lines(row) else {
            report(Fault::QueenOffBoard { row })?;
            continue;
        };
        for (family, along) in
            [Line::Column, Line::Diagonal, Line::Diagonal].into_iter().enumerate()
        {
            if !taken.insert(own[family]) {
                let shares =
                    |&other: &usize| lines(other).is_some_and(|l| l[family] == own[family]);
                let other = (0..row).rfind(shares).expect("an earlier queen took this line");
                report(Fault::Attack { first: queen(other), second: queen(row), along })?;
            }
        }
    }
    for &square in puzzle.placed() {
        if queen(puzzle.row(square) as usize) != square {
            report(Fault::GivenMissing(square))?;
        }
    }
    for &square in puzzle.blocked() {
        if queen(puzzle.row(square) as usize) == square {
            report(Fault::Blocked(square))?;
        }
    }
    ControlFlow::Continue(())
}
