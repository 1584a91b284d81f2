//! A row for each pigeon, and a column for each hole.

use std::fmt;

use super::puzzle::Pigeonhole;
use crate::board::Square;
use crate::cover::{Drawing, Part, disc, tint};
use crate::format::svg::grid::{Grid, Labels};
use crate::format::svg::scene::Point;

impl Drawing for Pigeonhole {
    fn sides(&self) -> (u32, u32) {
        (self.holes, self.holes + 1)
    }

    fn square(&self, pigeon: u32) -> Square {
        Square::new(0, self.holes - pigeon)
    }

    fn draw_empty(&self, out: &mut String, grid: Grid) -> fmt::Result {
        grid.draw(out, Labels::RowsAndColumns)
    }

    fn centres(&self, grid: Grid, Part { value, places }: Part) -> Vec<Point> {
        vec![grid.centre(Square { x: value, ..self.square(places[0]) })]
    }

    fn draw_part(&self, out: &mut String, grid: Grid, part: Part) -> fmt::Result {
        let pigeon = part.places[0];
        disc(out, self.centres(grid, part)[0], tint(pigeon), &self.glyph(pigeon))
    }
}
