//! The second stage: rows gather into blocks, each of which is one solution.

use std::ops::ControlFlow::{self, Continue};

use itertools::iproduct;

use super::content::{Content, Row};
use super::items;
use super::line::LineReader;
use super::listing::Listing;
use super::words::is_integer;
use crate::format::solutions::entry::{Defect, Entry, Form};
use crate::format::solutions::ledger::Event;
use crate::format::solutions::lines::dialects::literal;
use crate::format::solutions::reading::{Axes, Ends, Reading};
use crate::format::solutions::row::Reason;

/// The ways to read a file, the plainest first.
pub(in crate::format::solutions) fn readings(listing: &Listing) -> Vec<Reading> {
    let either = |worth_trying: bool| [false, true].into_iter().take(1 + usize::from(worth_trying));
    let has_squares = matches!(listing, Listing::Squares(..));
    let choices = iproduct!(
        either(listing.sides(false) != listing.sides(true)),
        either(has_squares),
        either(has_squares || matches!(listing, Listing::Values { .. } | Listing::Subset(..))),
        [Ends::AtRow, Ends::AtGap]
    );
    let reading = |(swapped, is_xy, has_pairs, ends)| Reading {
        swapped,
        axes: if is_xy { Axes::default() } else { Axes::MATRIX },
        arity: if has_pairs { 2 } else { 0 },
        ends,
        marks: ['q', '.'],
        ..Reading::default()
    };
    choices.map(reading).collect()
}

/// Accounts for every line, until `visit` has had enough.
pub(in crate::format::solutions) fn read(
    text: &str,
    listing: &Listing,
    reading: &Reading,
    visit: &mut dyn FnMut(Event) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut lines = LineReader::new(text, listing, reading);
    let (block, cells, solutions, colours, loose) = Default::default();
    let mut gatherer =
        Gatherer { listing, reading, visit, block, cells, solutions, colours, loose };
    for (number, line) in (1..).zip(text.lines()) {
        match lines.read(number, line) {
            Content::Parts(rows) => rows.into_iter().try_for_each(|row| gatherer.add(row))?,
            Content::Whole(rows) => {
                gatherer.flush()?;
                gatherer.enter(&rows)?;
            }
            Content::Passed(reason) => gatherer.pass(number, reason)?,
            Content::Loose(values) => {
                gatherer.loosen(number, values);
                gatherer.pass(number, Reason::Words)?;
            }
            Content::Unread(cause) => gatherer.refuse(number, cause)?,
        }
    }
    gatherer.flush()?;
    match gatherer.loose[..] {
        [first, _, _, ..] if gatherer.solutions == 0 => gatherer.refuse(
            first,
            "the values from here on may be a solution, in a layout that is not known",
        ),
        _ => Continue(()),
    }
}

struct Gatherer<'a, 't> {
    listing: &'a Listing<'a>,
    reading: &'a Reading,
    visit: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    /// The rows of the open block, and how many cells they have.
    block: Vec<Row<'t>>,
    cells: usize,
    solutions: usize,
    colours: Vec<&'t str>,
    /// The line of each of the first values that were passed over.
    loose: Vec<usize>,
}

impl<'t> Gatherer<'_, 't> {
    fn loosen(&mut self, line: usize, values: usize) {
        self.loose.extend(
            std::iter::repeat_n(line, values).take(3usize.saturating_sub(self.loose.len())),
        );
    }

    fn pass(&mut self, line: usize, reason: Reason) -> ControlFlow<()> {
        // Blank lines may set the bands of a grid apart.
        let is_banded = self.reading.ends == Ends::AtRow
            && self.block.first().is_some_and(|row| row.form == Form::Filled);
        match reason {
            Reason::Rule | Reason::Comment => {}
            Reason::Blank if is_banded => {}
            _ => self.flush()?,
        }
        (self.visit)(Event::Passed([line; 2], reason))
    }

    fn refuse(&mut self, line: usize, cause: &str) -> ControlFlow<()> {
        self.flush()?;
        (self.visit)(Event::Unread([line; 2], Defect { line, reason: cause.to_owned() }))
    }

    fn add(&mut self, row: Row<'t>) -> ControlFlow<()> {
        let (form, count, len) = (row.form, row.cells.len(), self.listing.len(row.form));
        let is_one_line = self.reading.ends == Ends::AtRow;
        let is_short = len > Some(2) && form != Form::Squares
            || matches!(self.listing, Listing::Labels(..)) && form != Form::Labels;
        if count == 1 && is_short && is_integer(row.cells[0]) && is_one_line {
            self.flush()?;
            self.loosen(row.line, 1);
            return match self.solutions == 0 || row.cells[0].parse() == Ok(self.solutions) {
                true => self.pass(row.line, Reason::Figures),
                false => {
                    self.refuse(row.line, "it is neither a solution nor the number of solutions")
                }
            };
        }
        // A grid may be written a cell a line.
        let form = if form == Form::Filled && count == 1 { Form::Glued } else { form };
        let row = Row { form, ..row };
        let overfills = !form.is_drawn() && len.is_some_and(|len| self.cells + count > len);
        // A model without a final 0 ends where its first variable comes again.
        let variable = |row: &Row| literal(row.cells[0]).map(i32::abs);
        let is_model = matches!(form, Form::Model | Form::Answer);
        let is_over =
            |first: &Row| first.form != form || is_model && variable(first) == variable(&row);
        if overfills || self.block.first().is_some_and(is_over) {
            self.flush()?;
        }
        let is_closed = row.cells.last() == Some(&"0");
        self.cells += count;
        self.block.push(row);
        let is_ended = match (form, self.listing.sides(self.reading.swapped)) {
            (_, Some((_, height))) if form.is_drawn() => self.block.len() == height,
            (Form::Model | Form::Answer, _) => is_closed,
            (Form::Literals, _) => is_closed || is_one_line,
            (Form::Keyed | Form::Options, _) => Some(self.cells) == len,
            _ => is_one_line || len.is_some_and(|len| self.cells >= len),
        };
        if is_ended { self.flush() } else { Continue(()) }
    }

    /// Ends the open block. One line may hold a Sudoku and then its solution.
    fn flush(&mut self) -> ControlFlow<()> {
        let (block, cells) = (std::mem::take(&mut self.block), std::mem::take(&mut self.cells));
        match (&block[..], block.first().and_then(|row| self.listing.len(row.form))) {
            ([row], Some(len)) if row.form == Form::Glued && cells.is_multiple_of(len) => {
                let part = |cells: &[&'t str]| Row { cells: cells.to_vec(), ..*row };
                row.cells.chunks(len).try_for_each(|cells| self.enter(&[part(cells)]))
            }
            ([row], Some(len)) if row.is_worded && cells < len => {
                (self.visit)(Event::Passed([row.line; 2], Reason::Words))
            }
            (rows, _) => self.enter(rows),
        }
    }

    fn enter(&mut self, rows: &[Row<'t>]) -> ControlFlow<()> {
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return Continue(()) };
        let lines = [first.line, last.line];
        if items::is_puzzle(self.listing, rows) {
            return (self.visit)(Event::Passed(lines, Reason::EmptyBoard));
        }
        let mut entry = Entry { form: first.form, lines, ..Entry::default() };
        items::read(self.listing, rows, self.reading, &mut self.colours, &mut entry);
        self.solutions += 1;
        (self.visit)(Event::Solution(entry))
    }
}
