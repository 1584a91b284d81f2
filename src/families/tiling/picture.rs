//! Each tile in a colour, with its outline.

use std::fmt::{self, Write};

use super::puzzle::Tiling;
use crate::cover::{Drawing, Part, text, tint};
use crate::format::svg::grid::{Grid, Labels};
use crate::format::svg::scene::{CELL, INK};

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

    fn draw_part(&self, out: &mut String, grid: Grid, Part { value, places }: Part) -> fmt::Result {
        let (shape, mut inside, mut outline) = (self.shape(places), String::new(), String::new());
        for (&place, &(row, column)) in places.iter().zip(&shape) {
            let (x, y) = self.centre(grid, place);
            let (x, y) = (x - CELL / 2, y - CELL / 2);
            write!(inside, "M{x} {y}h{CELL}v{CELL}h-{CELL}z")?;
            for (down, right, way) in [(-1, 0, 'h'), (1, 0, 'h'), (0, -1, 'v'), (0, 1, 'v')] {
                if !shape.contains(&(row + down, column + right)) {
                    write!(
                        outline,
                        "M{} {}{way}{CELL}",
                        x + right.max(0) * CELL,
                        y + down.max(0) * CELL
                    )?;
                }
            }
        }
        // Where tiles have no labels, each shape has a colour.
        let mut shapes = self.tiles.iter().flat_map(|tile| &tile.shapes);
        let colour = tint(
            value
                .checked_sub(1)
                .unwrap_or_else(|| shapes.position(|other| *other == shape).unwrap_or(0) as u32),
        );
        writeln!(out, r#"<path class="tile" fill="{colour}" d="{inside}"/>"#)?;
        writeln!(
            out,
            r#"<path stroke="{INK}" stroke-width="2" stroke-linecap="square" d="{outline}"/>"#
        )?;
        if self.reuse {
            Ok(())
        } else {
            text(out, self.centre(grid, places[places.len() / 2]), 18, &self.glyph(value))
        }
    }
}
