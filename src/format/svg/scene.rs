//! The picture of one puzzle: what is there before the search, and a solution on top of it.

use std::fmt::{self, Write};

use super::board::{Grid, QUEEN};
use super::ring::{self, Ring};
use super::{CELL, END, INK, PATH, Point, START};
use crate::puzzle::{Ground, Network, Puzzle, Square, Tour};

/// The longest side of a board that is drawn.
const MOST_SIDE: u32 = 1000;
/// The most vertices and edges, together, of a graph that is drawn.
const MOST_GRAPH_PARTS: usize = 50_000;
/// The longest side on which files and ranks are labelled.
const MOST_LABELLED_SIDE: u32 = 100;
/// The room around a drawing, which holds its labels.
const MARGIN: i32 = 26;
/// A long path is cut into elements of this many parts, as XML readers limit an attribute's length.
pub(super) const PATH_PIECE: usize = 2000;

/// Draws one puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Scene<'a> {
    puzzle: &'a Puzzle,
    stage: Stage<'a>,
}

#[derive(Clone, Debug)]
enum Stage<'a> {
    Board(Grid),
    Graph(&'a Network, Ring),
}

impl<'a> Scene<'a> {
    /// The scene of `puzzle`, or why it is too large for a picture.
    pub fn new(puzzle: &'a Puzzle) -> Result<Self, String> {
        let board = |files: u32, ranks: u32| match files.max(ranks) {
            ..=MOST_SIDE => Ok(Stage::Board(Grid { files, ranks })),
            side => Err(format!("a side of {side} is too long to draw: the limit is {MOST_SIDE}")),
        };
        let stage = match puzzle {
            Puzzle::Queens(queens) => board(queens.size(), queens.size())?,
            Puzzle::Tour(tour) => match tour.ground() {
                Ground::Board(shape, _) => board(shape.width(), shape.height())?,
                Ground::Graph(graph) if tour.length() + graph.edges().len() > MOST_GRAPH_PARTS => {
                    return Err(format!(
                        "the graph is too large to draw: the limit is {MOST_GRAPH_PARTS} vertices and edges together"
                    ));
                }
                Ground::Graph(graph) => {
                    Stage::Graph(graph, Ring::new(&Vec::from_iter(0..tour.length() as u32)))
                }
            },
        };
        Ok(Scene { puzzle, stage })
    }

    /// Whether the picture is small enough for text on its squares or vertices.
    pub fn is_legible(&self) -> bool {
        match &self.stage {
            Stage::Board(grid) => grid.files.max(grid.ranks) <= MOST_LABELLED_SIDE,
            Stage::Graph(_, ring) => ring.seats.len() <= ring::MOST_LABELLED,
        }
    }

    /// About how many shapes the picture of a solution takes.
    pub(super) fn weight(&self) -> usize {
        match (&self.stage, self.puzzle) {
            (Stage::Graph(graph, ring), _) => graph.edges().len() + ring.seats.len(),
            (_, Puzzle::Queens(queens)) => 3 * queens.size() as usize + queens.blocked().len(),
            (_, Puzzle::Tour(tour)) => tour.place_bound(),
        }
    }

    /// The top left corner and the size of the picture, its margins included.
    pub fn frame(&self) -> (Point, Point) {
        let (width, height) = match &self.stage {
            Stage::Board(grid) => grid.size(),
            Stage::Graph(_, ring) => (Ring::side(ring.seats.len()), Ring::side(ring.seats.len())),
        };
        let margin = MARGIN + self.names().map_or(0, ring::room_for);
        ((-margin, -margin), (width + 2 * margin, height + 2 * margin))
    }

    /// The names that stand around a graph's vertices.
    fn names(&self) -> Option<&[String]> {
        let Stage::Graph(graph, _) = self.stage else { return None };
        graph.names().filter(|_| self.is_legible())
    }

    /// Pixels to a unit: large boards shrink, but a square keeps at least four pixels.
    pub(super) fn scale(&self) -> f64 {
        let (_, (width, height)) = self.frame();
        (1200.0 / f64::from(width.max(height))).clamp(4.0 / f64::from(CELL), 1.2)
    }

    /// What a document holds once, before any drawing: the shape that `<use href="#queen">` places.
    pub fn definitions(&self) -> String {
        match self.puzzle {
            Puzzle::Queens(_) => format!("<defs><path id=\"queen\" d=\"{QUEEN}\"/></defs>\n"),
            Puzzle::Tour(_) => String::new(),
        }
    }

    /// The middle of a tour's place, or of the queens' square `N * row + column`.
    pub fn centre(&self, place: u32) -> Point {
        match (&self.stage, self.puzzle) {
            (Stage::Graph(_, ring), _) => ring.seats[place as usize],
            (Stage::Board(grid), Puzzle::Queens(queens)) => {
                grid.centre(queens.square(place / grid.files, place % grid.files))
            }
            (Stage::Board(grid), _) => {
                grid.centre(Square::new(place % grid.files, place / grid.files))
            }
        }
    }

    /// The puzzle before the first step, labelled as a trace speaks of it: queens by row and column.
    pub fn unsolved(&self) -> String {
        drawn(|out| {
            self.backdrop(out, matches!(self.puzzle, Puzzle::Queens(_)))?;
            let Stage::Graph(graph, ring) = &self.stage else { return Ok(()) };
            let mut vertices = ring.seats.iter().zip(0..);
            vertices.try_for_each(|(&seat, v)| marker(out, seat, Role::Between, number(graph, v)))
        })
    }

    /// The puzzle with a valid solution. A graph's vertices sit in the order of the tour.
    pub fn solved(&self, solution: &[u32], numbers: bool) -> String {
        let reseated = match &self.stage {
            Stage::Graph(graph, _) => Stage::Graph(graph, Ring::new(solution)),
            board => board.clone(),
        };
        let scene = Scene { stage: reseated, ..*self };
        drawn(|out| {
            scene.backdrop(out, false)?;
            match (self.puzzle, &scene.stage) {
                (Puzzle::Queens(queens), Stage::Board(grid)) => grid.queens(out, queens, solution),
                (Puzzle::Queens(_), Stage::Graph(..)) => Ok(()),
                (Puzzle::Tour(tour), _) => {
                    scene.path(out, tour, solution)?;
                    scene.markers(out, tour, solution, numbers)
                }
            }
        })
    }

    fn backdrop(&self, out: &mut String, by_row_and_column: bool) -> fmt::Result {
        let grid = match &self.stage {
            Stage::Board(grid) => grid,
            Stage::Graph(graph, ring) => {
                ring.edges(out, graph)?;
                return ring.names(out, self.names().unwrap_or_default());
            }
        };
        grid.ground(out)?;
        // Squares of a few pixels would only blur what is drawn on them.
        if self.is_legible() {
            grid.chequer(out)?;
            match by_row_and_column {
                true => grid.label(out, |y| grid.ranks - y, |x| (x + 1).to_string())?,
                false => grid.label(out, |y| y + 1, Square::file_name)?,
            }
        }
        match self.puzzle {
            Puzzle::Queens(queens) => grid.givens(out, queens),
            Puzzle::Tour(tour) => {
                tour.board().map_or(Ok(()), |shape| grid.holes(out, shape.holes()))
            }
        }
    }

    fn path(&self, out: &mut String, tour: &Tour, places: &[u32]) -> fmt::Result {
        let home = places.first().filter(|_| tour.rules().closed);
        let points: Vec<_> = places.iter().chain(home).map(|&place| self.centre(place)).collect();
        // Where a square shrinks to a few pixels, a line must take more of it.
        let width = (1.0 / self.scale()).clamp(2.5, 8.0);
        writeln!(
            out,
            r#"<g class="tour" fill="none" stroke="{PATH}" stroke-width="{width:.1}" stroke-linejoin="round" stroke-linecap="round">"#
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
    fn markers(&self, out: &mut String, tour: &Tour, places: &[u32], numbers: bool) -> fmt::Result {
        let label = |index: usize| match &self.stage {
            _ if !self.is_legible() => None,
            _ if numbers => Some(index as u32 + 1),
            Stage::Graph(graph, _) => number(graph, places[index]),
            Stage::Board(_) => None,
        };
        let last = places.len() - 1;
        let has_end = last > 0 && !tour.counts_circuits();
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

/// What is written on a vertex, unless its name stands beside it.
fn number(graph: &Network, vertex: u32) -> Option<u32> {
    graph.names().is_none().then(|| graph.label(vertex))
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
        Role::Between if label.is_none() => write!(out, r#"<{circle} fill="{PATH}"/>"#)?,
        Role::Between => write!(out, r##"<{circle} fill="#fff" stroke="{PATH}"/>"##)?,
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

fn drawn(draw: impl FnOnce(&mut String) -> fmt::Result) -> String {
    let mut out = String::from("<g font-family=\"sans-serif\" text-anchor=\"middle\">\n");
    draw(&mut out).expect("writing to a string cannot fail");
    out + "</g>\n"
}
