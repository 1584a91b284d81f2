//! A comparison as CSV, in seconds and bytes. An unknown figure is an empty cell.

use std::io::{self, Write};

use super::entry::{Entry, Line};
use super::results::Conditions;
use crate::report::figure::spreadsheet_text;

type Field = fn(&Conditions, &Entry, &Line) -> Option<String>;

/// New columns go at the end, as scripts may count the old ones.
const FIELDS: &[(&str, Field)] = &[
    ("puzzle", |_, entry, row| text(entry.file().map_or(&row.record.puzzle, |_| &entry.heading))),
    ("engine", |_, _, row| text(&row.record.engine)),
    ("task", |conditions, _, _| text(&conditions.task.to_string())),
    ("outcome", |_, _, row| text(&row.outcome)),
    ("count", |_, _, row| text(row.record.count.as_ref()?)),
    ("runs", |_, _, row| number(row.runs)),
    ("seconds", |_, _, row| number(row.median())),
    ("spread_seconds", |_, _, row| row.spread.map(|spread| format!("{spread:.9}"))),
    ("ratio", |_, _, row| row.ratio.map(|ratio| format!("{ratio:.3}"))),
    ("encode_seconds", |_, _, row| number(row.stat(|stats| stats.encode_seconds))),
    ("solve_seconds", |_, _, row| number(row.runs.and(row.stat(|stats| stats.solve_seconds)))),
    ("peak_memory", |_, _, row| number(row.stat(|stats| stats.peak_memory))),
    ("nodes", |_, _, row| number(row.stat(|stats| stats.nodes))),
    ("backtracks", |_, _, row| number(row.stat(|stats| stats.backtracks))),
    ("restarts", |_, _, row| number(row.stat(|stats| stats.restarts))),
    ("states", |_, _, row| number(row.stat(|stats| stats.states))),
    ("variables", |_, _, row| number(row.stat(|stats| stats.variables))),
    ("clauses", |_, _, row| number(row.stat(|stats| stats.clauses))),
    ("cuts", |_, _, row| number(row.stat(|stats| stats.cuts))),
    ("conflicts", |_, _, row| number(row.stat(|stats| stats.conflicts))),
    ("cross_check", |_, _, row| text(&row.cross_check)),
    ("answered_by", |_, _, row| text(row.answered_by.as_ref()?)),
    ("reason", |_, _, row| text(row.record.reason.as_ref()?)),
    ("version", |conditions, _, _| text(&conditions.version)),
    ("cpu", |conditions, _, _| text(&conditions.cpu)),
    ("command", |conditions, _, _| text(&conditions.short_command())),
    ("seed", |conditions, _, _| number(Some(conditions.seed))),
    ("timeout_seconds", |conditions, _, _| number(Some(conditions.timeout_seconds))),
    ("max_memory", |conditions, _, _| number(Some(conditions.max_memory))),
    ("threads", |conditions, _, _| number(Some(conditions.threads))),
    ("jobs", |conditions, _, _| number(Some(conditions.jobs))),
    ("model", |_, entry, _| text(&entry.origin()?.model)),
    ("parameter", |_, entry, _| text(&entry.origin()?.parameter)),
    ("value", |_, entry, _| number(Some(entry.origin()?.value))),
];

fn number(figure: Option<impl ToString>) -> Option<String> {
    figure.map(|figure| figure.to_string())
}

fn text(text: &str) -> Option<String> {
    Some(spreadsheet_text(text))
}

pub(super) fn write_headings(out: &mut dyn Write) -> io::Result<()> {
    write_line(out, FIELDS.iter().map(|&(name, _)| name.to_owned()))
}

pub(super) fn write_row(
    out: &mut dyn Write,
    conditions: &Conditions,
    entry: &Entry,
    row: &Line,
) -> io::Result<()> {
    write_line(out, FIELDS.iter().map(|(_, cell)| cell(conditions, entry, row).unwrap_or_default()))
}

fn write_line(out: &mut dyn Write, cells: impl Iterator<Item = String>) -> io::Result<()> {
    // The line is made in memory, as the CSV writer would hide the kind of an I/O error.
    let mut line = csv::Writer::from_writer(Vec::new());
    line.write_record(cells)?;
    out.write_all(&line.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
