//! An SVG document with one solution, or with many in rows.
//!
//! The document's size comes first and depends on the number of boards, so they wait here until the end.

use std::io::{self, Write};

use super::scene::{Scene, escape};

/// The most boards on a sheet.
const MOST_BOARDS: usize = 1000;
/// The most shapes on a sheet of several boards.
const MOST_WEIGHT: usize = 250_000;
/// The height of the line that says that solutions were left out.
const NOTICE: i32 = 30;

/// The solutions that will be drawn.
#[derive(Clone, Debug)]
pub(in crate::format) struct Sheet {
    title: String,
    /// The most solutions that fit.
    room: usize,
    solutions: Vec<Vec<u32>>,
    /// Whether a tour's squares show their move numbers.
    pub numbers: bool,
    /// Whether a solution came when there was no room left.
    pub overflowed: bool,
}

impl Sheet {
    pub fn new(title: &str, scene: &dyn Scene) -> Self {
        let (title, room) = (escape(title), (MOST_WEIGHT / scene.weight()).clamp(1, MOST_BOARDS));
        Sheet { title, room, solutions: Vec::new(), numbers: false, overflowed: false }
    }

    /// Takes a solution, and says whether there was room for it.
    pub fn add(&mut self, solution: &[u32]) -> bool {
        self.overflowed = self.solutions.len() == self.room;
        if !self.overflowed {
            self.solutions.push(solution.to_vec());
        }
        !self.overflowed
    }

    /// Writes the document, or nothing if there is no solution to draw.
    pub fn write(&self, out: &mut dyn Write, scene: &dyn Scene) -> io::Result<()> {
        let count = self.solutions.len() as i32;
        if count == 0 {
            return Ok(());
        }
        let ((left, top), (wide, high)) = scene.frame();
        // The sheet comes out a little wider than high.
        let columns = (1.3 * f64::from(count) * f64::from(high) / f64::from(wide)).sqrt();
        let columns = (columns.round() as i32).clamp(1, count);
        let scale = scene.scale() * if count > 1 { 0.55 } else { 1.0 };
        let notice = if self.overflowed { (f64::from(NOTICE) / scale) as i32 } else { 0 };
        let (width, height) = (columns * wide, (count + columns - 1) / columns * high + notice);
        let pixels = |units: i32| (f64::from(units) * scale).ceil();

        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}" role="img" color="#565c68" font-family="sans-serif">"##,
            pixels(width),
            pixels(height),
        )?;
        writeln!(out, "<title>{}</title>", self.title)?;
        writeln!(out, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        out.write_all(scene.definitions().as_bytes())?;
        for (index, solution) in (0..).zip(&self.solutions) {
            let (x, y) = (index % columns * wide - left, index / columns * high - top);
            writeln!(out, r#"<g class="solution" transform="translate({x} {y})">"#)?;
            if count > 1 {
                let number = index + 1;
                writeln!(
                    out,
                    r#"<text y="-6" font-size="18" fill="currentColor">No.{number}</text>"#
                )?;
            }
            writeln!(out, "{}</g>", scene.solved(solution, self.numbers))?;
        }
        if self.overflowed {
            let (x, y, size) = (-left, height - notice / 2, notice / 2);
            writeln!(
                out,
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="currentColor">The sheet is full at {count}; there are more solutions.</text>"#
            )?;
        }
        writeln!(out, "</svg>")
    }
}
