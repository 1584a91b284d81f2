//! The grid, with its givens on shaded cells.

use std::fmt::{self, Write};

use super::puzzle::{Sudoku, cell_name};
use crate::cover::{Drawing, Part, boxed, text};
use crate::format::svg::grid::Grid;
use crate::format::svg::scene::{CELL, INK, Point};

impl Drawing for Sudoku {
    fn sides(&self) -> (u32, u32) {
        (self.side, self.side)
    }

    fn is_board(&self) -> bool {
        true
    }

    fn spots(&self, grid: Grid) -> Vec<(String, Point)> {
        let spot = |cell| (cell_name(self.side, cell), self.centre(grid, cell));
        (0..self.side * self.side).map(spot).collect()
    }

    fn box_side(&self) -> Option<u32> {
        Some(self.side.isqrt())
    }

    fn draw_empty(&self, out: &mut String, grid: Grid) -> fmt::Result {
        for (cell, &given) in (0..).zip(&self.cells) {
            boxed(out, self.centre(grid, cell), if given > 0 { "#e4dcc8" } else { "#fff" })?;
        }
        for (cell, digit) in self.clues() {
            text(out, self.centre(grid, cell), 23, &self.glyph(digit))?;
        }
        let side = grid.size().0;
        write!(out, r#"<path stroke="{INK}" stroke-width="2.5" stroke-linecap="square" d=""#)?;
        for at in (0..=side).step_by((self.side.isqrt() as i32 * CELL) as usize) {
            write!(out, "M{at} 0v{side}M0 {at}h{side}")?;
        }
        writeln!(out, r#""/>"#)
    }

    fn draw_part(&self, out: &mut String, grid: Grid, Part { value, places }: Part) -> fmt::Result {
        match self.cells[places[0] as usize] {
            0 => text(out, self.centre(grid, places[0]), 21, &self.glyph(value)),
            _ => Ok(()),
        }
    }
}
