//! The board, with each piece as a disc that bears its letter.

use std::fmt;

use super::puzzle::Pieces;
use crate::board::Square;
use crate::cover::{Drawing, Part, disc, tint};
use crate::format::svg::grid::{Grid, Labels};

impl Drawing for Pieces {
    fn sides(&self) -> (u32, u32) {
        (self.board.width(), self.board.height())
    }

    fn square(&self, cell: u32) -> Square {
        self.board.square(cell)
    }

    fn is_board(&self) -> bool {
        true
    }

    /// The initial of its name, N for a knight, and L for a leaper without a name.
    fn glyph(&self, _: u32) -> String {
        let initial =
            self.piece.name.chars().next().filter(char::is_ascii_alphabetic).unwrap_or('l');
        if self.piece.name == "knight" { 'N' } else { initial.to_ascii_uppercase() }.to_string()
    }

    fn draw_empty(&self, out: &mut String, grid: Grid) -> fmt::Result {
        grid.draw(out, Labels::FilesAndRanks)
    }

    fn draw_part(&self, out: &mut String, grid: Grid, part: Part) -> fmt::Result {
        disc(out, self.centre(grid, part.places[0]), tint(0), &self.glyph(0))
    }
}
