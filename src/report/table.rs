//! The table that people read: its columns and cells, the same in text, Markdown and HTML.
//!
//! The columns follow from the plan alone, so rows can be printed as they come.

use itertools::Itertools;

use super::figure::{printable, rounded, several, time};
use crate::engine::Task;
use crate::instance::AsInstance;
use crate::lab::compare::{Case, Entrant, Plan, Row};
use crate::run::ByteSize;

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
    /// The cell, from the label of the puzzle and the row.
    cell: fn(String, &Row) -> Option<String>,
}

impl Column {
    /// The text of a cell, which is empty for a figure that is not known.
    pub fn cell(&self, case: &Case<impl AsInstance>, row: &Row) -> String {
        printable(&(self.cell)(case.heading(), row).unwrap_or_default())
    }
}

/// The columns that the rows of `plan` can fill.
pub(super) fn columns(plan: &Plan<impl AsInstance>) -> Vec<Column> {
    let text = |heading: &'static str, width: usize, cell| Column {
        heading,
        is_number: false,
        may_be_long: false,
        width: width.max(heading.len()),
        cell,
    };
    let number = |heading, width, cell| Column { is_number: true, ..text(heading, width, cell) };
    let long = |column| Column { may_be_long: true, ..column };
    let count = if plan.unique { "unique count" } else { "count" };
    let has_sat = plan.entrants.iter().any(Entrant::is_sat);
    let (labels, names) =
        (plan.cases.iter().map(Case::heading), plan.entrants.iter().map(|e| e.name.clone()));
    let all = [
        (true, long(text("puzzle", widest(labels), |label, _| Some(label)))),
        (true, long(text("engine", widest(names), |_, row| Some(row.entrant.name.clone())))),
        (true, text("outcome", 10, |_, row| Some(row.finding.word().to_owned()))),
        (plan.task != Task::Solve, long(number(count, 11, |_, row| row.finding.count.clone()))),
        (true, number("time", 7, |_, row| row.median().map(time))),
        (plan.runs > 1, number("spread", 7, |_, row| row.spread().map(time))),
        (true, number("ratio", 8, |_, row| row.ratio.map(|ratio| rounded(ratio) + "×"))),
        (has_sat, number("encode", 7, |_, row| row.finding.stats.encode_seconds.map(time))),
        (
            has_sat,
            number("solve", 7, |_, row| {
                row.median().and(row.finding.stats.solve_seconds).map(time)
            }),
        ),
        (
            true,
            number(MEMORY, 9, |_, row| {
                row.finding.stats.peak_memory.map(|b| ByteSize(b).to_string())
            }),
        ),
        (true, text("work", 0, |_, row| Some(work(row)))),
    ];
    all.into_iter().filter_map(|(is_wanted, column)| is_wanted.then_some(column)).collect()
}

fn widest(texts: impl Iterator<Item = String>) -> usize {
    texts.map(|text| printable(&text).chars().count()).max().unwrap_or(0)
}

/// The figures of the search, and the method or encoding where the engine chose one.
fn work(row: &Row) -> String {
    let stats = &row.finding.stats;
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
    let choice =
        row.finding.answered_by.as_ref().filter(|&by| *by != row.entrant.engine.to_string());
    match choice.and_then(|by| by.split('@').next()?.rsplit(':').next()) {
        Some(choice) => format!("{work} ({choice})").trim_start().to_owned(),
        None => work,
    }
}
