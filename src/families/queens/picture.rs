//! Queens on their board, in text and in SVG.

use std::fmt::{self, Write};
use std::io;

use super::puzzle::Queens;
use crate::format::diagram::{BARRED, Diagram, labelled};
use crate::format::svg::grid::{Grid, Labels};
use crate::format::svg::scene::{Animation, BLUE, INK, Point, Scene};
use crate::instance::picture::Picture;

/// A crown of five points on a foot, centred on 0,0.
const CROWN: &str = "M-9.5 7-14-7-6.6 1-7.3-11-2.3-.2 0-13 2.3-.2 7.3-11 \
    6.6 1 14-7 9.5 7zM-9.5 8.5h19v2.5h-19zM-11 12.5h22l1.5 3h-25z\
    M-14-9.5a2.2 2.2 0 1 1-.1 0zM-7.3-13.5a2.2 2.2 0 1 1-.1 0z\
    M0-15.5a2.2 2.2 0 1 1-.1 0zM7.3-13.5a2.2 2.2 0 1 1-.1 0z\
    M14-9.5a2.2 2.2 0 1 1-.1 0z";

impl Picture for Queens {
    fn diagram(&self) -> Result<Box<dyn Diagram + '_>, &'static str> {
        Ok(Box::new(self))
    }

    fn scene(&self) -> Result<Box<dyn Scene + '_>, String> {
        Ok(Box::new(QueensScene { puzzle: self, grid: Grid::new(self.size(), self.size())? }))
    }
}

impl Diagram for &Queens {
    fn sides(&self) -> (u32, u32) {
        (self.size(), self.size())
    }

    fn board(&self, out: &mut dyn io::Write, columns: &[u32]) -> io::Result<()> {
        labelled(out, self.sides(), 1, |square| {
            if columns[self.row(square) as usize] == square.x {
                "Q"
            } else if self.blocked().binary_search(&square).is_ok() {
                BARRED
            } else {
                "."
            }
        })
    }

    fn matrix(&self, out: &mut dyn io::Write, columns: &[u32]) -> io::Result<()> {
        let mut row = b"0 ".repeat(columns.len());
        row.push(b'\n');
        for &column in columns {
            row[2 * column as usize] = b'1';
            out.write_all(&row)?;
            row[2 * column as usize] = b'0';
        }
        Ok(())
    }
}

#[derive(Debug)]
struct QueensScene<'a> {
    puzzle: &'a Queens,
    grid: Grid,
}

impl QueensScene<'_> {
    /// Draws the board, crosses out the blocked squares, and frames those that must hold a queen.
    fn backdrop(&self, out: &mut String, labels: Labels) -> fmt::Result {
        self.grid.draw(out, labels)?;
        let shade = r##"class="blocked" fill="#6d7078" stroke="#d9dade" stroke-width="2""##;
        let cross = "m-18-18h36v36h-36zm11 11 14 14m0-14-14 14";
        self.grid.stamp(out, self.puzzle.blocked(), shade, cross)?;
        let frame = format!(r##"class="given" fill="#bcd6f5" stroke="{BLUE}" stroke-width="2""##);
        self.grid.stamp(out, self.puzzle.placed(), &frame, "m-19-19h38v38h-38z")
    }

    /// The backdrop, with the given queens on their squares.
    fn with_givens(&self, out: &mut String, labels: Labels) -> fmt::Result {
        self.backdrop(out, labels)?;
        self.puzzle.placed().iter().try_for_each(|&square| {
            let (x, y) = self.grid.centre(square);
            writeln!(
                out,
                r#"<path class="given-queen" transform="translate({x} {y})" fill="{BLUE}" d="{CROWN}"/>"#
            )
        })
    }
}

impl Scene for QueensScene<'_> {
    fn size(&self) -> Point {
        self.grid.size()
    }

    fn is_legible(&self) -> bool {
        self.grid.is_legible()
    }

    fn weight(&self) -> usize {
        3 * self.puzzle.size() as usize + self.puzzle.blocked().len()
    }

    fn definitions(&self) -> String {
        format!("<defs><path id=\"queen\" d=\"{CROWN}\"/></defs>\n")
    }

    fn draw_solved(&self, out: &mut String, columns: &[u32], _: bool) -> fmt::Result {
        self.draw_attempt(out, columns)
    }

    fn draw_attempt(&self, out: &mut String, columns: &[u32]) -> fmt::Result {
        self.backdrop(out, Labels::FilesAndRanks)?;
        let n = self.puzzle.size();
        for (row, &column) in (0..n).zip(columns).filter(|&(_, &column)| column < n) {
            let square = self.puzzle.square(row, column);
            let (x, y) = self.grid.centre(square);
            let fill = if self.puzzle.placed().binary_search(&square).is_ok() { BLUE } else { INK };
            writeln!(out, r##"<use href="#queen" x="{x}" y="{y}" fill="{fill}"/>"##)?;
        }
        Ok(())
    }

    fn draw_unsolved(&self, out: &mut String) -> fmt::Result {
        self.with_givens(out, Labels::RowsAndColumns)
    }

    fn draw_for_solver(&self, out: &mut String) -> fmt::Result {
        self.with_givens(out, Labels::FilesAndRanks)
    }

    fn spots(&self) -> Vec<(String, Point)> {
        self.grid.spots(|square| square.to_string())
    }

    fn animation(&self) -> Animation {
        Animation::Rows { columns: self.puzzle.size(), piece: CROWN }
    }

    fn centre(&self, place: u32) -> Point {
        let n = self.puzzle.size();
        self.grid.centre(self.puzzle.square(place / n, place % n))
    }
}
