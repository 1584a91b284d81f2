//! A tour in text: the number of the move on each square.

use std::io::{self, Write};

use crate::board::{Board, Square};
use crate::format::diagram::{BARRED, Diagram, labelled};

pub(super) struct MoveNumbers<'a>(pub &'a Board);

impl MoveNumbers<'_> {
    /// The width of the widest entry, and the entry of each square, if the moves count from `first`.
    fn entries(&self, cells: &[u32], first: u32) -> (usize, impl Fn(Square) -> String) {
        let board = self.0;
        let mut by_cell = vec![0; board.area()];
        (first..).zip(cells).for_each(|(number, &cell)| by_cell[cell as usize] = number);
        let entry = move |square| match board.contains(square) {
            true => by_cell[board.cell(square) as usize].to_string(),
            false => BARRED.to_owned(),
        };
        ((first as usize + cells.len() - 1).to_string().len(), entry)
    }
}

impl Diagram for MoveNumbers<'_> {
    fn sides(&self) -> (u32, u32) {
        (self.0.width(), self.0.height())
    }

    fn board(&self, out: &mut dyn Write, cells: &[u32]) -> io::Result<()> {
        let (digits, entry) = self.entries(cells, 1);
        labelled(out, self.sides(), digits, entry)
    }

    fn matrix(&self, out: &mut dyn Write, cells: &[u32]) -> io::Result<()> {
        let (digits, entry) = self.entries(cells, 0);
        for y in (0..self.0.height()).rev() {
            for x in 0..self.0.width() {
                let gap = if x == 0 { "" } else { " " };
                write!(out, "{gap}{:>digits$}", entry(Square::new(x, y)))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
