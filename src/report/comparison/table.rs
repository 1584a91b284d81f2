//! The table that people read: its columns and cells, the same in text, Markdown and HTML.
//!
//! The columns follow from the plan alone, so rows can be printed as they come.

use itertools::Itertools;

use super::entry::{Entry, Line};
use super::results::Results;
use crate::engine::Task;
use crate::report::figure::{printable, rounded, several, time};
use crate::run::ByteSize;

/// A table of more rows than this is too long to read.
const MOST_READABLE: usize = 200;

/// The heading of the column of peak memory.
pub(super) const MEMORY: &str = "memory";

/// One column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub heading: &'static str,
    pub is_number: bool,
    /// Whether its cells have no bound on their length, so that a page must let them wrap.
    pub may_be_long: bool,
    /// The characters to leave for it in plain text.
    pub width: usize,
    cell: fn(&Results, &Entry, &Line) -> Option<String>,
}

impl Column {
    /// The text of a cell, which is empty for a figure that is not known.
    pub fn cell(&self, results: &Results, entry: &Entry, row: &Line) -> String {
        printable(&(self.cell)(results, entry, row).unwrap_or_default())
    }
}

impl Results {
    /// Whether the whole table is too long for a person to read.
    pub fn is_long(&self) -> bool {
        self.outline.puzzles * self.outline.engines.len() > MOST_READABLE
    }
}

/// The columns that the rows can fill.
pub(super) fn columns(results: &Results) -> Vec<Column> {
    let Results { outline, conditions, .. } = results;
    let text = |heading: &'static str, width: usize, cell| Column {
        heading,
        is_number: false,
        may_be_long: false,
        width: width.max(heading.len()),
        cell,
    };
    let number = |heading, width, cell| Column { is_number: true, ..text(heading, width, cell) };
    let long = |column| Column { may_be_long: true, ..column };
    let count = if outline.unique { "unique count" } else { "count" };
    let has_sat = outline.engines.iter().any(|engine| engine.is_sat);
    let names = outline.engines.iter().map(|engine| printable(&engine.name).chars().count());
    let all = [
        (true, long(text("puzzle", outline.widest, |_, entry, _| Some(entry.heading.clone())))),
        (
            true,
            long(text("engine", names.max().unwrap_or(0), |_, _, row| {
                Some(row.record.engine.clone())
            })),
        ),
        (true, text("outcome", 10, |_, _, row| Some(row.outcome.clone()))),
        (
            conditions.task != Task::Solve,
            long(number(count, 11, |_, _, row| row.record.count.clone())),
        ),
        (true, number("time", 7, |_, _, row| row.median().map(time))),
        (conditions.runs > 1, number("spread", 7, |_, _, row| row.spread.map(time))),
        (true, number("ratio", 8, |_, _, row| row.ratio.map(|ratio| rounded(ratio) + "×"))),
        (has_sat, number("encode", 7, |_, _, row| row.stat(|s| s.encode_seconds).map(time))),
        (
            has_sat,
            number("solve", 7, |_, _, row| row.runs.and(row.stat(|s| s.solve_seconds)).map(time)),
        ),
        (
            true,
            number(MEMORY, 9, |_, _, row| Some(ByteSize(row.stat(|s| s.peak_memory)?).to_string())),
        ),
        (true, text("work", 0, |results, _, row| Some(work(results, row)))),
    ];
    all.into_iter().filter_map(|(is_wanted, column)| is_wanted.then_some(column)).collect()
}

/// The figures of the search, and the method or encoding where the engine chose one.
fn work(results: &Results, row: &Line) -> String {
    let stats = row.record.stats.clone().unwrap_or_default();
    let figures = [
        ("node", stats.nodes),
        ("backtrack", stats.backtracks),
        ("state", stats.states),
        ("variable", stats.variables),
        ("clause", stats.clauses),
        ("decision", stats.decisions),
        ("conflict", stats.conflicts),
    ];
    let work =
        figures.into_iter().filter_map(|(thing, amount)| Some(several(amount?, thing))).join(", ");
    let asked = results.outline.engines.iter().find(|engine| engine.name == row.record.engine);
    let choice =
        row.answered_by.as_ref().filter(|&by| asked.is_none_or(|asked| *by != asked.engine));
    match choice.and_then(|by| by.split('@').next()?.rsplit(':').next()) {
        Some(choice) => format!("{work} ({choice})").trim_start().to_owned(),
        None => work,
    }
}
