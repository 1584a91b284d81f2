//! A row of boxes, with an arc over each pair.

use std::fmt::{self, Write};

use super::puzzle::Langford;
use crate::board::Square;
use crate::cover::{Drawing, Part, boxed, text, tint};
use crate::format::svg::grid::Grid;
use crate::format::svg::scene::CELL;

impl Drawing for Langford {
    fn sides(&self) -> (u32, u32) {
        (2 * self.0, (self.0 + 1).div_ceil(4) + 1)
    }

    fn square(&self, place: u32) -> Square {
        Square::new(place, 0)
    }

    fn draw_empty(&self, out: &mut String, grid: Grid) -> fmt::Result {
        (0..2 * self.0).try_for_each(|place| boxed(out, self.centre(grid, place), "#fff"))
    }

    fn draw_part(&self, out: &mut String, grid: Grid, Part { value, places }: Part) -> fmt::Result {
        let ((left, y), (right, _)) = (self.centre(grid, places[0]), self.centre(grid, places[1]));
        let (top, radius, colour) = (y - CELL / 2, (right - left) / 2, tint(value));
        let arc = format!("M{left} {top}A{radius} {} 0 0 1 {right} {top}", radius / 2);
        writeln!(out, r#"<path d="{arc}" fill="none" stroke="{colour}" stroke-width="4"/>"#)?;
        [left, right].into_iter().try_for_each(|x| {
            boxed(out, (x, y), colour)?;
            text(out, (x, y), 20, &self.glyph(value))
        })
    }
}
