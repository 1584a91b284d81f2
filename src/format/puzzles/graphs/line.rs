//! The lines of a graph file, and their numbers.

use std::ops::RangeInclusive;

use crate::board::{MAX_SIZE, quoted};
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Notes;
use crate::format::text::filled_lines;

/// How many lines are looked at to tell how a file is written.
pub(super) const SAMPLE: usize = 1000;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// The lines that are neither blank nor comments. Each row of a list of lists counts as a line.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let is_nested = |line: &str| {
        let inner = line
            .strip_prefix(['[', '{'])
            .is_some_and(|rest| rest.trim_start().starts_with(['[', '(']));
        inner || line.starts_with(['[', '(']) && line.matches([']', ')']).nth(2).is_some()
    };
    let lines = filled_lines(text).filter(|(_, line)| !is_comment(line));
    let lines = lines.flat_map(move |(number, line)| {
        let ends: &[char] = if is_nested(line) { &[']', ')'] } else { &[] };
        let rows = line.split(ends).map(move |row| match ends {
            [] => row,
            _ => row.trim_matches(|c: char| c.is_whitespace() || ",;{}[(".contains(c)),
        });
        rows.map(move |text| Line { number, text })
    });
    lines.filter(|line| line.fields().next().is_some())
}

/// For formats that have no comments of their own, where one might have been meant as data.
pub(super) fn note_comments(text: &str, notes: &mut Notes) {
    for (number, line) in filled_lines(text).filter(|(_, line)| is_comment(line)) {
        notes.pass(number, "comment", line);
    }
}

fn is_comment(line: &str) -> bool {
    let line = line.strip_prefix("\"#").map_or(line, |_| &line[1..]);
    line.starts_with(['#', '%', '`']) && !fields(line).next().is_some_and(is_damaged_cell)
        || line.starts_with("//")
}

/// Whether `field` is a spreadsheet's `#REF!` or `#N/A`.
pub(super) fn is_damaged_cell(field: &str) -> bool {
    field.starts_with('#') && field.ends_with(['!', '?']) || field == "#N/A"
}

fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || ",;|\"'()[]".contains(c)).filter(|f| !f.is_empty())
}

/// The value of a field in digits, such as `7`, `-0.5` or `1e3`.
pub(super) fn value(field: &str) -> Option<f64> {
    field.parse().ok().filter(|_| field.contains(|c: char| c.is_ascii_digit()))
}

/// A whole number, which a spreadsheet or NumPy may have written as `7.0` or `7.0e+00`.
pub(super) fn whole(field: &str) -> Option<u32> {
    let as_float = || {
        // `1.000` is a thousand in half the world.
        let is_grouped = field.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
        let value = value(field).filter(|_| field.contains('.') && !is_grouped)?;
        (f64::from(value as u32) == value).then_some(value as u32)
    };
    field.parse().ok().or_else(as_float)
}

impl<'a> Line<'a> {
    pub fn fail(self, cause: impl ToString) -> ReadError {
        ReadError::at(self.number, cause)
    }

    /// The words between spaces, separators, quotes and brackets.
    pub fn fields(self) -> impl Iterator<Item = &'a str> + Clone {
        fields(self.text)
    }

    /// Whether the line is two numbers or more, and nothing else.
    pub fn is_numeric(self) -> bool {
        self.fields().nth(1).is_some() && self.fields().all(|field| value(field).is_some())
    }

    /// Whether the line is the rule of a table.
    pub fn is_rule(self) -> bool {
        self.text.chars().all(|c| "-+=|: ".contains(c))
    }

    /// Whether DIMACS would take the line for a comment.
    pub fn is_c(self) -> bool {
        matches!(self.text.split_whitespace().next(), Some("c" | "C"))
    }

    /// The first word in capitals, and the rest of the line.
    pub fn keyword(self) -> (String, Line<'a>) {
        let is_gap = |c: char| ":,;".contains(c) || c.is_whitespace();
        let (word, rest) = self.text.split_once(is_gap).unwrap_or((self.text, ""));
        (word.to_ascii_uppercase(), Line { text: rest.trim_matches(is_gap), ..self })
    }

    pub fn order(self, word: &str) -> Result<u32, ReadError> {
        word.parse().ok().filter(|order| (1..=MAX_SIZE).contains(order)).ok_or_else(|| {
            self.fail(format!("bad number of vertices {}: use 1 to {MAX_SIZE}", quoted(word)))
        })
    }

    pub fn vertex(self, word: &str, range: RangeInclusive<u32>) -> Result<u32, ReadError> {
        whole(word).filter(|vertex| range.contains(vertex)).ok_or_else(|| {
            let (first, last) = range.into_inner();
            self.fail(format!("bad vertex {}: use a number from {first} to {last}", quoted(word)))
        })
    }

    pub fn no_edge(self) -> ReadError {
        self.fail(format!("an edge is two vertex numbers or names, not {}", quoted(self.text)))
    }
}
