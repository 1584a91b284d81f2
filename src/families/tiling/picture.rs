//! Each tile in a colour, with its outline.

use std::fmt;

use super::labels::shape;
use super::puzzle::Tiling;
use crate::cover::{Drawing, Part, outlined, text, tint};
use crate::format::svg::grid::{Grid, Labels};

impl Drawing for Tiling {
    fn sides(&self) -> (u32, u32) {
        (self.board.width(), self.board.height())
    }

    fn is_board(&self) -> bool {
        true
    }

    fn glyph(&self, label: u32) -> String {
        if self.reuse && label == 0 {
            String::new()
        } else {
            self.labels[label as usize].to_string()
        }
    }

    fn draw_empty(&self, out: &mut String, grid: Grid) -> fmt::Result {
        grid.draw(out, Labels::FilesAndRanks)?;
        grid.holes(out, self.board.holes())
    }

    fn draw_part(&self, out: &mut String, grid: Grid, part: Part) -> fmt::Result {
        let (Part { value, places }, centres) = (part, self.centres(grid, part));
        if self.reuse {
            let shape = shape(places, self.board.width());
            let number = self.tiles.iter().flatten().position(|other| *other == shape);
            return outlined(out, &centres, tint(number.unwrap_or(0) as u32));
        }
        outlined(out, &centres, tint(value - 1))?;
        text(out, centres[centres.len() / 2], 18, &self.glyph(value))
    }
}
