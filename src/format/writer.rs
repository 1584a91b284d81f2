//! Writing a stream of solutions in the format that the user chose.

use std::io::{self, Write};

use super::line::LineWriter;
use super::svg::{Scene, Sheet};
use super::{Record, grid};
use crate::puzzle::{Outcome, Puzzle};

/// A way to show solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A labelled board, with queens or with move numbers from 1
    Board,
    /// One line: each row's column from 1, or the squares in order
    Line,
    /// `No.k`, then rows of 0 and 1, or of move numbers from 0
    Matrix,
    /// A picture
    Svg,
    /// One object a line
    Json,
}

impl Format {
    /// The longest side that `board` shows by default.
    pub const READABLE_SIDE: u32 = 100;

    /// `board`, or `line` where a board would be unreadable.
    pub fn readable(puzzle: &Puzzle) -> Self {
        let side = match puzzle {
            Puzzle::Queens(queens) => Some(queens.size()),
            Puzzle::Tour(tour) => tour.board().map(|board| board.width().max(board.height())),
        };
        if side.is_some_and(|side| side <= Self::READABLE_SIDE) {
            Format::Board
        } else {
            Format::Line
        }
    }

    /// Why this format cannot show the solutions of `puzzle`, if it cannot.
    pub fn obstacle(self, puzzle: &Puzzle) -> Option<String> {
        const MOST_CELLS: u64 = crate::puzzle::MAX_SIZE as u64;
        match (self, puzzle) {
            (Format::Line | Format::Json, _) => None,
            (Format::Svg, _) => {
                Scene::new(puzzle).err().map(|why| format!("{why}; use --format line or json"))
            }
            (_, Puzzle::Tour(tour)) if tour.board().is_none() => {
                Some("a graph has no board to draw: use --format line or json".to_owned())
            }
            (_, Puzzle::Queens(queens)) if u64::from(queens.size()).pow(2) > MOST_CELLS => {
                Some(format!(
                    "a board of more than {MOST_CELLS} squares is too large to draw: use --format line or json"
                ))
            }
            _ => None,
        }
    }

    /// Why move numbers cannot be added to `puzzle` in this format, as the rest of a sentence about them.
    pub fn numbers_obstacle(self, puzzle: &Puzzle) -> Option<&'static str> {
        if self != Format::Svg || matches!(puzzle, Puzzle::Queens(_)) {
            return Some(
                "is for the picture of a tour: use it with tour or graph, and --format svg",
            );
        }
        let is_legible = Scene::new(puzzle).is_ok_and(|scene| scene.is_legible());
        (!is_legible).then_some("is for sides up to 100, and graphs up to 100 vertices")
    }
}

/// Writes the valid solutions of one puzzle, one after another.
#[derive(Clone, Debug)]
pub struct SolutionWriter<'a> {
    puzzle: &'a Puzzle,
    format: Format,
    lines: LineWriter<'a>,
    record: Record,
    sheet: Option<Sheet<'a>>,
    written: u64,
}

impl<'a> SolutionWriter<'a> {
    /// A writer for the solutions that `engine` finds. Where `format` has an
    /// [obstacle](Format::obstacle), it writes lines.
    pub fn new(puzzle: &'a Puzzle, format: Format, engine: &str) -> Self {
        let format = if format.obstacle(puzzle).is_some() { Format::Line } else { format };
        let record = Record::bare(puzzle, engine, &Outcome::Solved);
        let sheet = (format == Format::Svg).then(|| Sheet::new(puzzle).ok()).flatten();
        SolutionWriter { puzzle, format, lines: LineWriter::new(puzzle), record, sheet, written: 0 }
    }

    /// Whether the picture of a tour shows its move numbers.
    pub fn numbers(mut self, numbers: bool) -> Self {
        self.sheet.iter_mut().for_each(|sheet| sheet.numbers = numbers);
        self
    }

    /// Whether a solution was left out, as an SVG sheet was full. No later one will be taken.
    pub fn overflowed(&self) -> bool {
        self.sheet.as_ref().is_some_and(|sheet| sheet.overflowed)
    }

    /// How many solutions have been written.
    pub fn written(&self) -> u64 {
        self.written
    }

    /// Writes the next solution. Pictures wait for [`SolutionWriter::finish`].
    pub fn write(&mut self, out: &mut dyn Write, solution: &[u32]) -> io::Result<()> {
        if let Some(sheet) = &mut self.sheet {
            self.written += u64::from(sheet.add(solution));
            return Ok(());
        }
        self.written += 1;
        let board = match self.puzzle {
            Puzzle::Tour(tour) => tour.board(),
            Puzzle::Queens(_) => None,
        };
        match self.format {
            Format::Matrix => writeln!(out, "No.{}", self.written)?,
            Format::Board if self.written > 1 => writeln!(out)?,
            _ => {}
        }
        match (self.format, self.puzzle, board) {
            (Format::Json, ..) => {
                self.record.set_solution(self.puzzle, Some(solution));
                self.record.write(out)
            }
            (Format::Board, Puzzle::Queens(queens), _) => grid::queens_board(out, queens, solution),
            (Format::Board, _, Some(board)) => grid::tour_board(out, board, solution),
            (Format::Matrix, Puzzle::Queens(_), _) => grid::queens_matrix(out, solution),
            (Format::Matrix, _, Some(board)) => grid::tour_matrix(out, board, solution),
            _ => self.lines.write(out, solution),
        }
    }

    /// Ends the output.
    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        self.sheet.iter().try_for_each(|sheet| sheet.write(out))?;
        out.flush()
    }
}

/// A valid solution in the `line` format, without the line's end.
pub fn line(puzzle: &Puzzle, solution: &[u32]) -> String {
    let mut bytes = Vec::new();
    LineWriter::new(puzzle).write(&mut bytes, solution).expect("writing to memory cannot fail");
    String::from_utf8_lossy(bytes.trim_ascii_end()).into_owned()
}
