//! A family's drawing as a picture, and as a board in text.

use std::{fmt, io};

use itertools::Itertools;

use super::puzzle::{Choices, Covered};
use crate::board::Square;
use crate::cover::model::Part;
use crate::format::diagram::{Diagram, labelled};
use crate::format::svg::grid::Grid;
use crate::format::svg::scene::{Animation, Point, Scene};
use crate::instance::picture::Picture;

impl Picture for Covered {
    fn diagram(&self) -> Result<Box<dyn Diagram + '_>, &'static str> {
        if self.family.is_board() {
            Ok(Box::new(self))
        } else {
            Err("this puzzle has no board to draw")
        }
    }

    fn scene(&self) -> Result<Box<dyn Scene + '_>, String> {
        Ok(Box::new(Canvas { puzzle: self, grid: self.family.grid()? }))
    }
}

impl Covered {
    /// The rows of a board from the top, with the glyph of each value on its place, and else `.`.
    pub(super) fn rows(&self, values: impl Iterator<Item = (u32, u32)>) -> Vec<Vec<String>> {
        let (files, ranks) = self.family.sides();
        let mut rows = vec![vec![String::new(); files as usize]; ranks as usize];
        for (place, value) in values {
            let Square { x, y } = self.family.square(place);
            let cell = &mut rows[(ranks - 1 - y) as usize][x as usize];
            *cell += if cell.is_empty() { "" } else { "/" };
            *cell += &self.family.glyph(value);
        }
        rows.iter_mut().flatten().filter(|cell| cell.is_empty()).for_each(|cell| cell.push('.'));
        rows
    }

    fn solved_rows(&self, solution: &[u32]) -> (Vec<Vec<String>>, usize) {
        let value = |(index, &item)| if self.family.is_set() { (item, 0) } else { (index, item) };
        let rows = self.rows((0..).zip(solution).map(value));
        let widest = rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(1);
        (rows, widest)
    }
}

impl Diagram for &Covered {
    fn sides(&self) -> (u32, u32) {
        self.family.sides()
    }

    fn board(&self, out: &mut dyn io::Write, solution: &[u32]) -> io::Result<()> {
        let (rows, widest) = self.solved_rows(solution);
        let Some(side) = self.family.box_side().map(|side| side as usize) else {
            let cell = |Square { x, y }| &rows[rows.len() - 1 - y as usize][x as usize];
            return labelled(out, self.sides(), widest, cell);
        };
        let padded =
            |cells: &[String]| cells.iter().map(|cell| format!("{cell:>widest$}")).join(" ");
        let band = |rows: &[Vec<String>]| {
            rows.iter().map(|row| row.chunks(side).map(padded).join(" | ")).join("\n")
        };
        let rule = vec!["-".repeat(side * (widest + 1) - 1); side].join("-+-");
        writeln!(out, "{}", rows.chunks(side).map(band).format(&format!("\n{rule}\n")))
    }

    fn matrix(&self, out: &mut dyn io::Write, solution: &[u32]) -> io::Result<()> {
        let (rows, widest) = self.solved_rows(solution);
        let entry = |cell: &String| match self.family.is_set() {
            true => u8::from(cell != ".").to_string(),
            false => format!("{cell:>widest$}"),
        };
        rows.iter().try_for_each(|row| writeln!(out, "{}", row.iter().map(entry).format(" ")))
    }
}

#[derive(Debug)]
struct Canvas<'a> {
    puzzle: &'a Covered,
    grid: Grid,
}

impl Canvas<'_> {
    fn draw(&self, out: &mut String, part: Part) -> fmt::Result {
        self.puzzle.family.draw_part(out, self.grid, part)
    }
}

impl Scene for Canvas<'_> {
    fn size(&self) -> Point {
        self.grid.size()
    }

    fn extra_margin(&self) -> i32 {
        self.puzzle.family.extra_margin()
    }

    fn is_legible(&self) -> bool {
        self.grid.is_legible()
    }

    fn weight(&self) -> usize {
        let (files, ranks) = self.puzzle.family.sides();
        2 * files as usize * ranks as usize
    }

    fn draw_solved(&self, out: &mut String, solution: &[u32], _: bool) -> fmt::Result {
        let mut drawn = self.draw_unsolved(out);
        self.puzzle
            .family
            .take_apart(solution, &mut |part| drawn = drawn.and(self.draw(out, part)));
        drawn
    }

    /// A part that no option has, such as a tile of the wrong shape, is left out.
    fn draw_attempt(&self, out: &mut String, items: &[u32]) -> fmt::Result {
        let (family, choices) = (&self.puzzle.family, Choices::of(self.puzzle));
        let mut drawn = self.draw_unsolved(out);
        if family.is_set() || items.len() == family.solution_len() {
            family.take_apart(items, &mut |part| {
                drawn = drawn.and(choices.option(part).map_or(Ok(()), |_| self.draw(out, part)));
            });
        }
        drawn
    }

    fn draw_unsolved(&self, out: &mut String) -> fmt::Result {
        self.puzzle.family.draw_empty(out, self.grid)
    }

    fn overlay(&self, out: &mut String, option: u32) -> fmt::Result {
        self.puzzle.model().part(option).map_or(Ok(()), |part| self.draw(out, part))
    }

    fn footprint(&self, option: u32) -> (Vec<Point>, String) {
        let family = &self.puzzle.family;
        let footprint = |part: Part| (family.centres(self.grid, part), family.glyph(part.value));
        self.puzzle.model().part(option).map(footprint).unwrap_or_default()
    }

    fn spots(&self) -> Vec<(String, Point)> {
        self.puzzle.family.spots(self.grid)
    }

    fn hub(&self) -> Option<Point> {
        self.puzzle.family.hub()
    }

    fn animation(&self) -> Animation {
        Animation::Options
    }

    fn centre(&self, place: u32) -> Point {
        self.puzzle.family.centre(self.grid, place)
    }
}
