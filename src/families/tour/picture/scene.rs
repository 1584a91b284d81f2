//! A tour in SVG: a line through the squares of a board, or through a graph's vertices on a ring.

use std::fmt::{self, Write};

use crate::board::Board;
use crate::board::Network;
use crate::families::tour::puzzle::{Ground, Tour};
use crate::format::svg::grid::{Grid, Labels};
use crate::format::svg::ring::{self, Ring};
use crate::format::svg::scene::{Animation, BLUE, INK, PATH_PIECE, Point, Scene};

/// The most vertices and edges, together, of a graph that is drawn.
const MOST_GRAPH_PARTS: usize = 50_000;

const START: &str = "#1b7f4b";
const END: &str = "#c0362c";

#[derive(Debug)]
pub(super) struct TourScene<'a> {
    tour: &'a Tour,
    stage: Stage<'a>,
}

#[derive(Clone, Debug)]
enum Stage<'a> {
    Board(&'a Board, Grid),
    Graph(&'a Network, Ring),
}

impl Scene for TourScene<'_> {
    fn size(&self) -> Point {
        match &self.stage {
            Stage::Board(_, grid) => grid.size(),
            Stage::Graph(graph, _) => (Ring::side(graph.order()), Ring::side(graph.order())),
        }
    }

    fn extra_margin(&self) -> i32 {
        ring::room_for(self.names())
    }

    fn is_legible(&self) -> bool {
        match &self.stage {
            Stage::Board(_, grid) => grid.is_legible(),
            Stage::Graph(graph, _) => graph.order() <= ring::MOST_LABELLED,
        }
    }

    fn weight(&self) -> usize {
        match &self.stage {
            Stage::Board(board, _) => board.area(),
            Stage::Graph(graph, _) => graph.edges().len() + graph.order(),
        }
    }

    /// A graph's vertices sit in the order of the tour.
    fn draw_solved(&self, out: &mut String, places: &[u32], numbers: bool) -> fmt::Result {
        let stage = match &self.stage {
            Stage::Graph(graph, _) => Stage::Graph(graph, Ring::new(places)),
            board => board.clone(),
        };
        let scene = TourScene { tour: self.tour, stage };
        scene.backdrop(out)?;
        scene.path(out, places, self.tour.rules().closed)?;
        scene.markers(out, places, numbers)
    }

    fn draw_attempt(&self, out: &mut String, places: &[u32]) -> fmt::Result {
        self.draw_unsolved(out)?;
        let is_stray = |place: &u32| *place as usize >= self.tour.place_bound();
        let closes = self.tour.rules().closed && !places.iter().any(is_stray);
        let mut stretches = places.split(is_stray).filter(|stretch| !stretch.is_empty());
        stretches.try_for_each(|stretch| self.path(out, stretch, closes))?;
        for (step, &place) in (1..).zip(places).filter(|(_, place)| !is_stray(place)) {
            let label = if self.hub().is_some() { self.label(place) } else { Some(step) };
            let role = if step == 1 { Role::Start } else { Role::Between };
            marker(out, self.centre(place), role, label)?;
        }
        Ok(())
    }

    fn draw_unsolved(&self, out: &mut String) -> fmt::Result {
        self.backdrop(out)?;
        self.given_ends(out)?;
        let Stage::Graph(_, ring) = &self.stage else { return Ok(()) };
        let mut vertices = ring.seats.iter().zip(0..);
        vertices.try_for_each(|(&seat, v)| marker(out, seat, Role::Between, self.label(v)))
    }

    fn spots(&self) -> Vec<(String, Point)> {
        match &self.stage {
            Stage::Board(_, grid) => grid.spots(|square| square.to_string()),
            Stage::Graph(_, ring) => {
                (0..).zip(&ring.seats).map(|(v, &seat)| (self.tour.place_name(v), seat)).collect()
            }
        }
    }

    fn hub(&self) -> Option<Point> {
        let Stage::Graph(graph, _) = &self.stage else { return None };
        Some(Ring::hub(graph.order()))
    }

    fn animation(&self) -> Animation {
        Animation::Path { closed: self.tour.rules().closed }
    }

    fn centre(&self, place: u32) -> Point {
        match &self.stage {
            Stage::Board(board, grid) => grid.centre(board.square(place)),
            Stage::Graph(_, ring) => ring.seats[place as usize],
        }
    }

    /// A vertex's number. A name stands beside its vertex instead.
    fn label(&self, place: u32) -> Option<u32> {
        self.tour.ground().spelling().word(place).number()
    }
}

impl<'a> TourScene<'a> {
    /// The scene of `tour`, or why it is too large for a picture.
    pub fn new(tour: &'a Tour) -> Result<Self, String> {
        let stage = match tour.ground() {
            Ground::Board(board, _) => {
                Stage::Board(board, Grid::new(board.width(), board.height())?)
            }
            Ground::Graph(graph) if graph.order() + graph.edges().len() > MOST_GRAPH_PARTS => {
                return Err(format!(
                    "the graph is too large to draw: the limit is {MOST_GRAPH_PARTS} vertices and edges together"
                ));
            }
            Ground::Graph(graph) => {
                Stage::Graph(graph, Ring::new(&Vec::from_iter(0..graph.order() as u32)))
            }
        };
        Ok(TourScene { tour, stage })
    }

    /// The names that stand around a graph's vertices.
    fn names(&self) -> &[String] {
        self.tour.names().filter(|_| self.is_legible()).unwrap_or_default()
    }

    fn backdrop(&self, out: &mut String) -> fmt::Result {
        match &self.stage {
            Stage::Board(board, grid) => {
                grid.draw(out, Labels::FilesAndRanks)?;
                grid.holes(out, board.holes())
            }
            Stage::Graph(graph, ring) => {
                ring.edges(out, graph)?;
                ring.names(out, self.names())
            }
        }
    }

    /// Draws a green ring on the given start and a red frame on the given end, around any marker.
    fn given_ends(&self, out: &mut String) -> fmt::Result {
        let (rules, look) = (self.tour.rules(), r#"fill-opacity="0.25" stroke-width="2.5""#);
        if let Some((x, y)) = rules.start.map(|place| self.centre(place)) {
            writeln!(
                out,
                r#"<circle class="given-start" cx="{x}" cy="{y}" r="16.5" fill="{START}" stroke="{START}" {look}/>"#
            )?;
        }
        if let Some((x, y)) = rules.end.map(|place| self.centre(place)) {
            let (left, top) = (x - 16, y - 16);
            writeln!(
                out,
                r#"<rect class="given-end" x="{left}" y="{top}" width="32" height="32" rx="3" fill="{END}" stroke="{END}" {look}/>"#
            )?;
        }
        Ok(())
    }

    fn path(&self, out: &mut String, places: &[u32], closes: bool) -> fmt::Result {
        let home = places.first().filter(|_| closes);
        let points: Vec<_> = places.iter().chain(home).map(|&place| self.centre(place)).collect();
        // Where a square shrinks to a few pixels, a line must take more of it.
        let width = (1.0 / self.scale()).clamp(2.5, 8.0);
        writeln!(
            out,
            r#"<g class="tour" fill="none" stroke="{BLUE}" stroke-width="{width:.1}" stroke-linejoin="round" stroke-linecap="round">"#
        )?;
        for first in (0..points.len() - 1).step_by(PATH_PIECE) {
            write!(out, r#"<polyline points=""#)?;
            for (x, y) in points[first..].iter().take(PATH_PIECE + 1) {
                write!(out, "{x},{y} ")?;
            }
            writeln!(out, r#""/>"#)?;
        }
        writeln!(out, "</g>")
    }

    /// Marks the ends of the tour, and the places between them where there is room.
    fn markers(&self, out: &mut String, places: &[u32], numbers: bool) -> fmt::Result {
        let label = |index: usize| {
            let label = if numbers { Some(index as u32 + 1) } else { self.label(places[index]) };
            label.filter(|_| self.is_legible())
        };
        let last = places.len() - 1;
        let has_end = last > 0 && !self.tour.counts_circuits();
        let between = (1..if has_end { last } else { last + 1 }).filter(|_| self.is_legible());
        for index in between {
            marker(out, self.centre(places[index]), Role::Between, label(index))?;
        }
        // The ends keep their size in pixels, so that they can be found on a large board.
        let zoom = if self.is_legible() { 1.0 } else { 1.0 / self.scale() };
        for (index, role) in
            has_end.then_some((last, Role::End)).into_iter().chain([(0, Role::Start)])
        {
            let (x, y) = self.centre(places[index]);
            write!(out, r#"<g transform="translate({x} {y}) scale({zoom:.1})">"#)?;
            marker(out, (0, 0), role, label(index))?;
            writeln!(out, "</g>")?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Start,
    Between,
    End,
}

/// Draws a place of a tour. The start is a green disc and the end a red square, so colour is not needed.
fn marker(out: &mut String, (x, y): Point, role: Role, label: Option<u32>) -> fmt::Result {
    let r = match (label, role) {
        (Some(_), _) => 12,
        (None, Role::Between) => 4,
        (None, _) => 9,
    };
    let circle = format!(r#"circle cx="{x}" cy="{y}" r="{r}""#);
    match role {
        Role::Start => write!(out, r#"<{circle} class="start" fill="{START}"/>"#)?,
        Role::Between if label.is_none() => write!(out, r#"<{circle} fill="{BLUE}"/>"#)?,
        Role::Between => write!(out, r##"<{circle} fill="#fff" stroke="{BLUE}"/>"##)?,
        Role::End => {
            let (left, top, side) = (x - r, y - r, 2 * r);
            write!(
                out,
                r#"<rect class="end" x="{left}" y="{top}" width="{side}" height="{side}" rx="3" fill="{END}"/>"#
            )?;
        }
    }
    if let Some(label) = label.map(|label| label.to_string()) {
        let size = (34 / label.len() as i32).min(13);
        let (baseline, fill) = (y + size * 3 / 8, if role == Role::Between { INK } else { "#fff" });
        write!(
            out,
            r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{fill}">{label}</text>"#
        )?;
    }
    writeln!(out)
}
