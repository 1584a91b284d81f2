//! A graph, drawn with its vertices on a circle and its edges as chords.

use std::f64::consts::TAU;
use std::fmt::{self, Write};

use super::scene::{CELL, Point, escape};
use crate::board::Network;

/// The most vertices that are drawn one by one, with their numbers.
pub(crate) const MOST_LABELLED: usize = 100;

/// The most characters of a name that are drawn.
const MOST_SHOWN: usize = 24;

/// About how much room the longest of these names takes beside its vertex.
pub(crate) fn room_for(names: &[String]) -> i32 {
    let advance = |c: char| if c.is_lowercase() || c == ' ' { 8 } else { 13 };
    names.iter().map(|name| name.chars().take(MOST_SHOWN).map(advance).sum()).max().unwrap_or(0)
}

/// Where the vertices of a graph sit.
#[derive(Clone, Debug)]
pub(crate) struct Ring {
    /// The position of each vertex.
    pub seats: Vec<Point>,
}

impl Ring {
    /// The width and height of a drawing with this many vertices.
    pub fn side(vertices: usize) -> i32 {
        let rim = vertices.min(MOST_LABELLED) as i32 * CELL;
        (rim / 3).max(6 * CELL) + CELL
    }

    /// The middle of a drawing with this many vertices.
    pub fn hub(vertices: usize) -> Point {
        (Ring::side(vertices) / 2, Ring::side(vertices) / 2)
    }

    /// Seats the vertices clockwise from the top in `order`, which holds each once.
    pub fn new(order: &[u32]) -> Self {
        let middle = f64::from(Ring::hub(order.len()).0);
        let radius = middle - f64::from(CELL / 2);
        let mut seats = vec![(0, 0); order.len()];
        for (seat, &vertex) in order.iter().enumerate() {
            let (sin, cos) = (TAU * seat as f64 / order.len() as f64).sin_cos();
            seats[vertex as usize] =
                ((middle + radius * sin).round() as i32, (middle - radius * cos).round() as i32);
        }
        Ring { seats }
    }

    /// Writes each vertex's name outward from its seat, so that no two meet.
    pub fn names(&self, out: &mut String, names: &[String]) -> fmt::Result {
        let middle = Ring::hub(self.seats.len()).0;
        for (&(x, y), name) in self.seats.iter().zip(names) {
            let (outward, anchor) = if x < middle { (-1, "end") } else { (1, "start") };
            let (right, down) = (outward * (x - middle), outward * (y - middle));
            let angle = f64::from(down).atan2(f64::from(right)).to_degrees();
            let shown = match name.char_indices().nth(MOST_SHOWN) {
                Some((cut, _)) => {
                    format!("{}…<title>{}</title>", escape(&name[..cut]), escape(name))
                }
                None => escape(name),
            };
            writeln!(
                out,
                r#"<text transform="translate({x} {y}) rotate({angle:.0})" x="{}" y="4" text-anchor="{anchor}" font-size="13" fill="currentColor">{shown}</text>"#,
                outward * 22
            )?;
        }
        Ok(())
    }

    pub fn edges(&self, out: &mut String, network: &Network) -> fmt::Result {
        let width = if network.edges().len() > 500 { 0.5 } else { 1.5 };
        write!(out, r##"<path fill="none" stroke="#9aa1ad" stroke-width="{width}" d=""##)?;
        for &(a, b) in network.edges() {
            let ((x1, y1), (x2, y2)) = (self.seats[a as usize], self.seats[b as usize]);
            write!(out, "M{x1} {y1} {x2} {y2}")?;
        }
        writeln!(out, r#""/>"#)
    }
}
