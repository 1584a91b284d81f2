//! The matrix: a column for each item, and a row for each option. The chosen rows are coloured.

use std::fmt::{self, Write};

use super::puzzle::Matrix;
use crate::board::Square;
use crate::cover::{Drawing, Part, boxed, text, tint};
use crate::format::svg::grid::Grid;
use crate::format::svg::scene::CELL;

impl Matrix {
    fn draw_option(&self, out: &mut String, grid: Grid, option: u32, fill: &str) -> fmt::Result {
        self.options[option as usize].iter().try_for_each(|&(item, colour)| {
            let centre = grid.centre(Square { x: item + 1, ..self.square(option) });
            boxed(out, centre, fill)?;
            text(out, centre, 16, colour.map_or("●", |colour| &self.colours[colour as usize]))
        })
    }
}

impl Drawing for Matrix {
    fn sides(&self) -> (u32, u32) {
        (self.items.len() as u32 + 1, self.options.len() as u32 + 1)
    }

    fn square(&self, option: u32) -> Square {
        Square::new(0, self.options.len() as u32 - 1 - option)
    }

    fn draw_empty(&self, out: &mut String, grid: Grid) -> fmt::Result {
        let ((width, height), primary) = (grid.size(), (self.bounds.len() as i32 + 1) * CELL);
        writeln!(out, r##"<rect width="{width}" height="{height}" fill="#f4ecdc"/>"##)?;
        writeln!(
            out,
            r##"<rect x="{primary}" width="{}" height="{height}" fill="#e4dcc8"/>"##,
            width - primary
        )?;
        for (x, name) in (1..).zip(self.items.iter()) {
            text(out, grid.centre(Square::new(x, self.options.len() as u32)), 16, name)?;
        }
        (0..self.options.len() as u32).try_for_each(|option| {
            text(out, self.centre(grid, option), 16, &self.glyph(option))?;
            self.draw_option(out, grid, option, "#fff")
        })
    }

    fn draw_part(&self, out: &mut String, grid: Grid, part: Part) -> fmt::Result {
        self.draw_option(out, grid, part.places[0], tint(part.places[0]))
    }
}
