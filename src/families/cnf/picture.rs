//! A box for each shown variable: green if it is true, and red if it is false.

use std::fmt;

use super::puzzle::Clauses;
use crate::cover::{Drawing, Part, boxed, text, tint};
use crate::format::svg::grid::Grid;

impl Drawing for Clauses {
    fn sides(&self) -> (u32, u32) {
        let shown = (self.shown as u32).max(1);
        let files = (shown.isqrt() / 10 * 10 + 10).min(shown);
        (files, shown.div_ceil(files))
    }

    fn draw_empty(&self, out: &mut String, grid: Grid) -> fmt::Result {
        (0..).zip(&self.numbers[..self.shown]).try_for_each(|(place, number)| {
            boxed(out, self.centre(grid, place), "#fff")?;
            text(out, self.centre(grid, place), 15, &number.to_string())
        })
    }

    fn draw_part(&self, out: &mut String, grid: Grid, Part { value, places }: Part) -> fmt::Result {
        let (centre, sign) = (self.centre(grid, places[0]), if value % 2 == 0 { "" } else { "−" });
        boxed(out, centre, tint(2 + value % 2))?;
        text(out, centre, 15, &format!("{sign}{}", self.numbers[places[0] as usize]))
    }
}
