//! The vertices on a ring, each in its colour.

use std::fmt::{self, Write};

use super::puzzle::{Colouring, vertex_name};
use crate::cover::{Drawing, Part, disc, tint};
use crate::format::svg::grid::Grid;
use crate::format::svg::ring::{self, MOST_LABELLED, Ring};
use crate::format::svg::scene::{CELL, Point};

/// The most vertices and edges of a graph that is drawn.
const MOST: (usize, usize) = (500, 50_000);

impl Colouring {
    fn ring(&self) -> Ring {
        Ring::new(&Vec::from_iter(0..self.graph.order() as u32))
    }

    /// The names or numbers that stand around the vertices.
    fn labels(&self) -> Vec<String> {
        let labelled = if self.graph.order() <= MOST_LABELLED { self.graph.order() } else { 0 };
        (0..labelled as u32).map(|vertex| vertex_name(&self.graph, vertex)).collect()
    }

    fn vertex(&self, out: &mut String, (x, y): Point, fill: &str, label: &str) -> fmt::Result {
        match self.graph.order() {
            ..=MOST_LABELLED => disc(out, (x, y), fill, label),
            _ => writeln!(
                out,
                r##"<circle cx="{x}" cy="{y}" r="6" fill="{fill}" stroke="#9aa1ad"/>"##
            ),
        }
    }
}

impl Drawing for Colouring {
    fn sides(&self) -> (u32, u32) {
        let side = (Ring::side(self.graph.order()) as u32).div_ceil(CELL as u32);
        (side, side)
    }

    fn grid(&self) -> Result<Grid, String> {
        if self.graph.order() > MOST.0 || self.graph.edges().len() > MOST.1 {
            return Err(format!(
                "the graph is too large to draw: the limits are {} vertices and {} edges",
                MOST.0, MOST.1
            ));
        }
        Grid::new(self.sides().0, self.sides().1)
    }

    fn centre(&self, _: Grid, vertex: u32) -> Point {
        self.ring().seats[vertex as usize]
    }

    fn spots(&self, _: Grid) -> Vec<(String, Point)> {
        self.labels().into_iter().zip(self.ring().seats).collect()
    }

    fn hub(&self) -> Option<Point> {
        Some(Ring::hub(self.graph.order()))
    }

    fn extra_margin(&self) -> i32 {
        ring::room_for(&self.labels())
    }

    fn draw_empty(&self, out: &mut String, _: Grid) -> fmt::Result {
        let ring = self.ring();
        ring.edges(out, &self.graph)?;
        ring.names(out, &self.labels())?;
        ring.seats.iter().try_for_each(|&seat| self.vertex(out, seat, "#fff", ""))
    }

    fn draw_part(&self, out: &mut String, grid: Grid, Part { value, places }: Part) -> fmt::Result {
        self.vertex(out, self.centre(grid, places[0]), tint(value), &self.glyph(value))
    }
}
