//! The faults of one entry, each at its line and in the file's own terms.

use itertools::Itertools;

use crate::check::{Checker, Fault};
use crate::format::solutions::{Defect, Entry, Form, Reading, UNKNOWN};
use crate::puzzle::{Line, Puzzle, Square, Tour};

/// Applies the checker to entries.
pub(super) struct Judge<'a> {
    puzzle: &'a Puzzle,
    checker: Checker<'a>,
}

impl<'a> Judge<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Judge { puzzle, checker: Checker::new(puzzle) }
    }

    /// The first faults of `entry`, and none if it is a solution.
    pub fn defects(&mut self, entry: &Entry, reading: &Reading) -> Vec<Defect> {
        let mut defects = entry.defects.clone();
        let faults = self.faults(entry, Entry::MOST_DEFECTS);
        let base = reading.base(entry.form).unwrap_or(1) as usize;
        defects.extend(faults.iter().map(|fault| self.describe(fault, entry, base)));
        let shares_column =
            |fault: &Fault| matches!(fault, Fault::Attack { along: Line::Column, .. });
        if entry.form == Form::Columns && faults.iter().any(shares_column) {
            defects.push(Defect {
                line: entry.lines[0],
                reason: repeated_columns(&entry.places, base),
            });
        }
        defects
    }

    /// The rules that `entry` breaks. Of a damaged tour, only the steps that are known are tested.
    fn faults(&mut self, entry: &Entry, most: usize) -> Vec<Fault> {
        let places = &entry.places;
        match self.puzzle {
            Puzzle::Tour(tour) if entry.damage > 0 => {
                let steps = places.iter().copied().tuple_windows().enumerate();
                let known = steps.filter(|(_, (from, to))| *from != UNKNOWN && *to != UNKNOWN);
                known
                    .filter_map(|(index, (from, to))| {
                        crate::check::step(tour, index, from, to).err()
                    })
                    .take(most)
                    .collect()
            }
            Puzzle::Queens(_) if entry.damage > 0 => Vec::new(),
            Puzzle::Tour(tour) if places.len() < tour.length() / 2 => {
                self.checker.faults(places, 1)
            }
            Puzzle::Tour(tour) if entry.returns && !tour.rules().closed => {
                let mut faults = self.checker.faults(places, most);
                faults.extend(return_fault(tour, places));
                faults
            }
            _ => self.checker.faults(places, most),
        }
    }

    fn describe(&self, fault: &Fault, entry: &Entry, base: usize) -> Defect {
        let last = entry.places.len().saturating_sub(1);
        let line_of = |square: Square| match self.puzzle {
            Puzzle::Queens(queens) => entry.line_of(queens.row(square) as usize),
            Puzzle::Tour(_) => entry.lines[0],
        };
        let is_numbered = matches!(entry.form, Form::Grid | Form::Flat);
        let (line, reason) = match fault {
            Fault::Attack { first, second, .. } => {
                let row = |square: &Square| self.puzzle.solution_len() - square.y as usize;
                let (lines, rows) =
                    ((line_of(*first), line_of(*second)), (row(first), row(second)));
                let (what, (a, b)) =
                    if lines.0 == lines.1 { ("rows", rows) } else { ("lines", lines) };
                (lines.1, format!("{fault} ({what} {a} and {b})"))
            }
            Fault::GivenMissing(square) | Fault::Blocked(square) => {
                (line_of(*square), fault.to_string())
            }
            Fault::NoMove { index, from, to, kind } if is_numbered => {
                let (number, next) = (index + base, (index + 1) % entry.places.len() + base);
                (
                    entry.line_of(index + 1),
                    format!("{number} to {next} is no {kind} ({from} to {to})"),
                )
            }
            Fault::NoMove { index, .. } => (
                entry.line_of(last.min(index + 1)),
                format!("{fault} (items {} and {})", index + 1, index + 2),
            ),
            Fault::Outside { index, .. } | Fault::Revisited { index, .. } => {
                (entry.line_of(*index), fault.to_string())
            }
            Fault::NotClosed { .. } | Fault::WrongEnd { .. } => {
                (entry.line_of(last), fault.to_string())
            }
            _ => (entry.lines[0], fault.to_string()),
        };
        Defect { line, reason }
    }
}

/// A list that ends on its first place claims that step too, even where an open tour would do.
fn return_fault(tour: &Tour, places: &[u32]) -> Option<Fault> {
    let last = places.len() - 1;
    crate::check::step(tour, last, places[last], places[0]).err()
}

/// Which numbers of a list of columns are repeated, and which are missing.
fn repeated_columns(columns: &[u32], base: usize) -> String {
    const MOST: usize = 10;
    let mut times = vec![0u8; columns.len()];
    columns
        .iter()
        .for_each(|&column| times[column as usize] = times[column as usize].saturating_add(1));
    let numbers = |wanted: fn(&u8) -> bool| {
        let mut found = times.iter().positions(wanted).map(|column| column + base);
        let first = found.by_ref().take(MOST).collect_vec();
        let more = if found.next().is_some() { " and more" } else { "" };
        format!(
            "{}{more} {}",
            first.iter().format(", "),
            if first.len() == 1 { "is" } else { "are" }
        )
    };
    format!(
        "{} repeated, and {} missing",
        numbers(|&times| times > 1),
        numbers(|&times| times == 0)
    )
}
