//! How a family draws its places and parts.

use std::fmt::{self, Write};

use super::model::Part;
use crate::board::Square;
use crate::format::svg::grid::Grid;
use crate::format::svg::scene::{CELL, INK, Point, escape};

/// A picture is the empty puzzle with the parts of a solution on top. Its places lie on a grid.
pub(crate) trait Drawing {
    /// The files and the ranks of the picture.
    fn sides(&self) -> (u32, u32);

    /// The square of a place. They go row by row from the top, unless a family says otherwise.
    fn square(&self, place: u32) -> Square {
        let (files, ranks) = self.sides();
        Square::new(place % files, ranks - 1 - place / files)
    }

    /// The middle of a place.
    fn centre(&self, grid: Grid, place: u32) -> Point {
        grid.centre(self.square(place))
    }

    /// The middles of the squares on which a part is drawn.
    fn centres(&self, grid: Grid, part: Part) -> Vec<Point> {
        part.places.iter().map(|&place| self.centre(grid, place)).collect()
    }

    /// The name and the middle of each square or vertex.
    fn spots(&self, grid: Grid) -> Vec<(String, Point)> {
        if self.is_board() { grid.spots(|square| square.to_string()) } else { Vec::new() }
    }

    /// The middle of the ring, if the places are a graph's vertices.
    fn hub(&self) -> Option<Point> {
        None
    }

    /// The grid, or why there is no picture.
    fn grid(&self) -> Result<Grid, String> {
        Grid::new(self.sides().0, self.sides().1)
    }

    /// What labels need beyond the usual margin.
    fn extra_margin(&self) -> i32 {
        0
    }

    /// Whether the grid is a board, which can also be drawn in text.
    fn is_board(&self) -> bool {
        false
    }

    /// The side of the boxes that rules set apart in text, in place of file and rank labels.
    fn box_side(&self) -> Option<u32> {
        None
    }

    /// A value in text.
    fn glyph(&self, value: u32) -> String {
        (value + 1).to_string()
    }

    fn draw_empty(&self, out: &mut String, grid: Grid) -> fmt::Result;

    fn draw_part(&self, out: &mut String, grid: Grid, part: Part) -> fmt::Result;
}

/// One of many light colours, of which near numbers differ the most.
pub(crate) fn tint(number: u32) -> &'static str {
    const TINTS: [&str; 12] = [
        "#8db8ec", "#f6b26b", "#93cf8d", "#ee9a9a", "#c3a6e6", "#f5e07a", "#7fd4cf", "#f2b5dc",
        "#c9a98a", "#b9c2cc", "#cfe08a", "#a5a8f0",
    ];
    TINTS[number as usize % TINTS.len()]
}

/// Writes a short text in the middle of a square, smaller where it would not fit.
pub(crate) fn text(out: &mut String, (x, y): Point, size: i32, text: &str) -> fmt::Result {
    let size = size.min(3 * CELL / 2 / text.chars().count().max(1) as i32).max(6);
    let (y, text) = (y + size * 7 / 20, escape(text));
    writeln!(out, r#"<text x="{x}" y="{y}" font-size="{size}" fill="{INK}">{text}</text>"#)
}

/// Fills a square, within a thin frame.
pub(crate) fn boxed(out: &mut String, (x, y): Point, fill: &str) -> fmt::Result {
    let (x, y) = (x - CELL / 2, y - CELL / 2);
    writeln!(
        out,
        r##"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}" stroke="#9aa1ad"/>"##
    )
}

/// Draws a disc with a label in the middle of a square.
pub(crate) fn disc(out: &mut String, (x, y): Point, fill: &str, label: &str) -> fmt::Result {
    writeln!(
        out,
        r#"<circle cx="{x}" cy="{y}" r="15" fill="{fill}" stroke="{INK}" stroke-width="1.5"/>"#
    )?;
    text(out, (x, y), 17, label)
}

/// Fills some squares, and draws a line around them all.
pub(crate) fn outlined(out: &mut String, centres: &[Point], fill: &str) -> fmt::Result {
    let (mut inside, mut outline) = (String::new(), String::new());
    for &(x, y) in centres {
        let (left, top) = (x - CELL / 2, y - CELL / 2);
        write!(inside, "M{left} {top}h{CELL}v{CELL}h-{CELL}z")?;
        for (right, down, way) in [(0, -CELL, 'h'), (0, CELL, 'h'), (-CELL, 0, 'v'), (CELL, 0, 'v')]
        {
            if !centres.contains(&(x + right, y + down)) {
                write!(outline, "M{} {}{way}{CELL}", left + right.max(0), top + down.max(0))?;
            }
        }
    }
    writeln!(out, r#"<path fill="{fill}" d="{inside}"/>"#)?;
    writeln!(
        out,
        r#"<path stroke="{INK}" stroke-width="2" stroke-linecap="square" d="{outline}"/>"#
    )
}
