//! Who attacks what, by the differences of coordinates. A piece in between changes neither puzzle.

use std::ops::ControlFlow::{self, Continue};

use itertools::Itertools;

use super::puzzle::Pieces;
use crate::board::Square;
use crate::instance::check::{Check, Marks, Report, misfit};
use crate::instance::fault::Fault;

impl Check for Pieces {
    fn check(&self, cells: &[u32], _: &mut Marks, report: Report) -> ControlFlow<()> {
        if let Some(fault) = misfit(self, cells, "pieces") {
            return report(fault);
        }
        let (squares, diagonals) =
            (cells.iter().map(|&cell| self.board.square(cell)), self.torus_diagonals());
        if let Some((a, b)) = squares.clone().tuple_windows().find(|(a, b)| a >= b) {
            return report(Fault::Other(format!(
                "{b} is {}",
                if a == b { "there twice" } else { "out of order" }
            )));
        } else if self.dominate {
            for square in self.board.cells().map(|cell| self.board.square(cell)) {
                if !squares
                    .clone()
                    .any(|piece| piece == square || self.attacks(piece, square, diagonals))
                {
                    report(Fault::Other(format!("no piece occupies or attacks {square}")))?;
                }
            }
            return Continue(());
        }
        let mut fights =
            squares.array_combinations().filter(|&[a, b]| self.attacks(a, b, diagonals));
        fights.try_for_each(|[a, b]| {
            report(Fault::Other(format!("the pieces on {a} and {b} attack each other")))
        })
    }
}

impl Pieces {
    fn attacks(&self, from: Square, to: Square, diagonals: i64) -> bool {
        let (dx, dy) = (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
        let is_zero = |length: i64, period: i64| length == 0 || self.torus && length % period == 0;
        let (width, height) = (self.board.width().into(), self.board.height().into());
        self.piece.straight && (dx == 0 || dy == 0)
            || self.piece.diagonal && (is_zero(dx - dy, diagonals) || is_zero(dx + dy, diagonals))
            || self
                .piece
                .leaps
                .iter()
                .any(|&(x, y)| is_zero(dx - x, width) && is_zero(dy - y, height))
    }
}
