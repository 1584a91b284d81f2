//! Writing a stream of solutions in the format that the user chose.

use std::io::{self, Write};

use super::line::LineWriter;
use super::record::Record;
use super::svg::sheet::Sheet;
use crate::board::MAX_SIZE;
use crate::instance::Instance;
use crate::puzzle::Puzzle;
use crate::run::Outcome;

/// A way to show solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A labelled board, with pieces, digits or move numbers from 1
    Board,
    /// One line, such as each row's column from 1, or the squares in order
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
        Format::readable_for(puzzle.instance())
    }

    /// As [`Format::readable`], for a puzzle of any family.
    pub fn readable_for(puzzle: &dyn Instance) -> Self {
        match puzzle.diagram().map(|diagram| diagram.sides()) {
            Ok((files, ranks)) if files.max(ranks) <= Self::READABLE_SIDE => Format::Board,
            _ => Format::Line,
        }
    }

    /// Why this format cannot show the solutions of `puzzle`, if it cannot.
    pub fn obstacle(self, puzzle: &Puzzle) -> Option<String> {
        self.obstacle_for(puzzle.instance())
    }

    /// As [`Format::obstacle`], for a puzzle of any family.
    pub fn obstacle_for(self, puzzle: &dyn Instance) -> Option<String> {
        const ADVICE: &str = "use --format line or json";
        match self {
            Format::Line | Format::Json => None,
            Format::Svg => puzzle.scene().err().map(|why| format!("{why}; {ADVICE}")),
            Format::Board | Format::Matrix => match puzzle.diagram() {
                Ok(diagram) => (diagram.area() > MAX_SIZE.into()).then(|| {
                    format!(
                        "a board of more than {MAX_SIZE} squares is too large to draw: {ADVICE}"
                    )
                }),
                Err(why) => Some(format!("{why}: {ADVICE}")),
            },
        }
    }

    /// Why move numbers cannot be added to `puzzle` in this format, as the rest of a sentence about them.
    pub fn numbers_obstacle(self, puzzle: &Puzzle) -> Option<&'static str> {
        self.numbers_obstacle_for(puzzle.instance())
    }

    /// As [`Format::numbers_obstacle`], for a puzzle of any family.
    pub fn numbers_obstacle_for(self, puzzle: &dyn Instance) -> Option<&'static str> {
        if self != Format::Svg || !puzzle.has_move_numbers() {
            return Some(
                "is for the picture of a tour: use it with tour or graph, and --format svg",
            );
        }
        let is_legible = puzzle.scene().is_ok_and(|scene| scene.is_legible());
        (!is_legible).then_some("is for sides up to 100, and graphs up to 100 vertices")
    }
}

/// Writes the valid solutions of one puzzle, one after another.
#[derive(Clone, Debug)]
pub struct SolutionWriter<'a> {
    puzzle: &'a dyn Instance,
    format: Format,
    lines: LineWriter<'a>,
    record: Record,
    sheet: Option<Sheet>,
    written: u64,
}

impl<'a> SolutionWriter<'a> {
    /// A writer for the solutions that `engine` finds. Where `format` has an
    /// [obstacle](Format::obstacle), it writes lines.
    pub fn new(puzzle: &'a Puzzle, format: Format, engine: &str) -> Self {
        SolutionWriter::of(puzzle.instance(), format, engine)
    }

    /// As [`SolutionWriter::new`], for a puzzle of any family.
    pub fn of(puzzle: &'a dyn Instance, format: Format, engine: &str) -> Self {
        let format = if format.obstacle_for(puzzle).is_some() { Format::Line } else { format };
        let lines = LineWriter::new(puzzle.spelling(), puzzle.item_bound());
        let record = Record::bare_of(puzzle, engine, &Outcome::Solved);
        let scene = (format == Format::Svg).then(|| puzzle.scene().ok()).flatten();
        let sheet = scene.map(|scene| Sheet::new(&puzzle.title(), &*scene));
        SolutionWriter { puzzle, format, lines, record, sheet, written: 0 }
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
        let diagram = || self.puzzle.diagram().map_err(io::Error::other);
        match self.format {
            Format::Json => {
                self.record.set_solution(self.puzzle, Some(solution));
                self.record.write(out)
            }
            Format::Board => {
                if self.written > 1 {
                    writeln!(out)?;
                }
                diagram()?.board(out, solution)
            }
            Format::Matrix => {
                writeln!(out, "No.{}", self.written)?;
                diagram()?.matrix(out, solution)
            }
            Format::Line | Format::Svg => self.lines.write(out, solution),
        }
    }

    /// Ends the output.
    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(sheet) = &self.sheet {
            sheet.write(out, &*self.puzzle.scene().map_err(io::Error::other)?)?;
        }
        out.flush()
    }
}

/// A valid solution in the `line` format, without the line's end.
pub fn line(puzzle: &Puzzle, solution: &[u32]) -> String {
    puzzle.instance().line(solution)
}
