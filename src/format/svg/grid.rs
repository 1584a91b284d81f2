//! An empty chequered board with its labels.

use std::fmt::{self, Write};

use itertools::iproduct;

use super::scene::{CELL, PATH_PIECE, Point};
use crate::board::Square;

const LIGHT: &str = "#f4ecdc";
const DARK: &str = "#d3bb97";
/// The longest side of a board that is drawn.
const MOST_SIDE: u32 = 1000;
/// The longest side on which files and ranks are labelled.
const MOST_LABELLED_SIDE: u32 = 100;

/// A rectangle of squares, with a1 at the bottom left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    files: u32,
    ranks: u32,
}

/// What is written along a board's edges.
#[derive(Clone, Copy)]
pub(crate) enum Labels {
    /// Letters, and numbers from the bottom.
    FilesAndRanks,
    /// Numbers from the top left.
    RowsAndColumns,
}

impl Grid {
    /// The grid, or why it is too large for a picture.
    pub fn new(files: u32, ranks: u32) -> Result<Self, String> {
        match files.max(ranks) {
            ..=MOST_SIDE => Ok(Grid { files, ranks }),
            side => Err(format!("a side of {side} is too long to draw: the limit is {MOST_SIDE}")),
        }
    }

    pub fn size(self) -> Point {
        (self.files as i32 * CELL, self.ranks as i32 * CELL)
    }

    pub fn is_legible(self) -> bool {
        self.files.max(self.ranks) <= MOST_LABELLED_SIDE
    }

    pub fn centre(self, square: Square) -> Point {
        let row = self.ranks - 1 - square.y;
        (square.x as i32 * CELL + CELL / 2, row as i32 * CELL + CELL / 2)
    }

    /// The name and the middle of each square, by rows from the top.
    pub fn spots(self, name: impl Fn(Square) -> String) -> Vec<(String, Point)> {
        let squares =
            iproduct!((0..self.ranks).rev(), 0..self.files).map(|(y, x)| Square::new(x, y));
        squares.map(|square| (name(square), self.centre(square))).collect()
    }

    pub fn draw(self, out: &mut String, labels: Labels) -> fmt::Result {
        let (width, height) = self.size();
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="{LIGHT}"/>"#)?;
        // Squares of a few pixels would only blur what is drawn on them.
        if !self.is_legible() {
            return Ok(());
        }
        self.chequer(out)?;
        match labels {
            Labels::FilesAndRanks => self.label(out, |y| y + 1, Square::file_name),
            Labels::RowsAndColumns => self.label(out, |y| self.ranks - y, |x| (x + 1).to_string()),
        }
    }

    /// Draws `shape`, which is relative to a square's centre, on each of `squares`.
    pub fn stamp(
        self,
        out: &mut String,
        squares: &[Square],
        style: &str,
        shape: &str,
    ) -> fmt::Result {
        for piece in squares.chunks(PATH_PIECE) {
            write!(out, r#"<path {style} d=""#)?;
            for (x, y) in piece.iter().map(|&square| self.centre(square)) {
                write!(out, "M{x} {y}{shape}")?;
            }
            writeln!(out, r#""/>"#)?;
        }
        Ok(())
    }

    /// Blanks out the holes of a board, and hatches them, as white alone looks like a light square.
    pub fn holes(self, out: &mut String, holes: &[Square]) -> fmt::Result {
        let square = format!("m-{0}-{0}h{CELL}v{CELL}h-{CELL}z", CELL / 2);
        self.stamp(out, holes, r##"class="hole" fill="#fff" stroke="#fff""##, &square)?;
        let hatching =
            "m-20-10 10-10m10 0-20 20m0 10 30-30m10 0-40 40m10 0 30-30m0 10-20 20m10 0 10-10";
        let hatched = if self.is_legible() { holes } else { &[] };
        self.stamp(out, hatched, r##"class="hatching" fill="none" stroke="#7d8491""##, hatching)
    }

    /// Draws the dark squares as one path: they lie in just one of its upright and level stripes.
    fn chequer(self, out: &mut String) -> fmt::Result {
        let (width, height) = self.size();
        write!(out, r#"<path fill="{DARK}" fill-rule="evenodd" d=""#)?;
        for left in (0..width).step_by(2 * CELL as usize) {
            write!(out, "M{left} 0h{CELL}v{height}h-{CELL}z")?;
        }
        for bottom in (CELL..height).step_by(2 * CELL as usize) {
            write!(out, "M0 {}h{width}v-{CELL}h-{width}z", height - bottom)?;
        }
        writeln!(out, r#""/>"#)
    }

    /// Writes a label to the left of each rank, from the bottom, and below each file.
    fn label(
        self,
        out: &mut String,
        rank: impl Fn(u32) -> u32,
        file: impl Fn(u32) -> String,
    ) -> fmt::Result {
        writeln!(out, r#"<g fill="currentColor" font-size="13">"#)?;
        for y in 0..self.ranks {
            let down = self.centre(Square::new(0, y)).1 + 5;
            write!(out, r#"<text x="-13" y="{down}">{}</text>"#, rank(y))?;
        }
        for x in 0..self.files {
            let (right, down) = (self.centre(Square::new(x, 0)).0, self.size().1 + 17);
            write!(out, r#"<text x="{right}" y="{down}">{}</text>"#, file(x))?;
        }
        writeln!(out, "\n</g>")
    }
}
