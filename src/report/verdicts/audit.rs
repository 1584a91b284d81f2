//! Audits as text, as CSV for a gradebook, and as one page with the boards.

use std::io::{self, Write};

use askama::Template;
use itertools::Itertools;

use super::gradebook::write_gradebook;
use crate::board::Square;
use crate::lab::audit::{Audit, Status};

use crate::report::figure::{printable, several};
use crate::report::page::Page;

/// Writes `audit` for a person, with `prefix` before every line.
pub fn write_audit(out: &mut dyn Write, audit: &Audit, prefix: &str) -> io::Result<()> {
    let mut lines =
        Vec::from_iter(audit.numbering.iter().map(|numbering| format!("numbering: {numbering}")));
    if let Some(allows) = &audit.allows {
        lines.push(format!("not sound: it allows a model in which {}", allows.reason));
        lines.extend(drawn(&allows.board, allows.is_numbered));
        lines.extend(allows.board.is_empty().then(|| format!("  {}", allows.names.join(" "))));
        lines.extend(allows.lacks.iter().map(|lacks| format!("  one fault: {lacks}")));
    }
    if let Some(loses) = &audit.loses {
        lines.push(format!("not complete: it loses the solution {}", loses.line));
        lines.extend(drawn(&loses.board, loses.is_numbered));
        lines.extend(
            loses
                .lines
                .iter()
                .zip(&loses.clauses)
                .map(|(line, clause)| format!("  line {line}: {clause}")),
        );
    }
    lines.extend(audit.notes.iter().map(|note| format!("note: {note}")));
    lines.push(format!(
        "{}: {}{}",
        audit.status,
        audit.reason,
        counted(audit).map_or(String::new(), |count| format!(" ({count})"))
    ));
    lines.iter().try_for_each(|line| writeln!(out, "{prefix}{}", printable(line)))
}

fn counted(audit: &Audit) -> Option<String> {
    let count = audit.solutions.as_ref()?;
    Some(several(count, if audit.sound == Some(true) { "solution" } else { "assignment" }))
}

/// A board with its ranks and files.
fn drawn(board: &[Vec<String>], is_numbered: bool) -> Vec<String> {
    let Some(files) = board.first().map(|row| files(row, &is_numbered)) else { return Vec::new() };
    let width =
        board.iter().flatten().chain(&files).map(|cell| cell.chars().count()).max().unwrap_or(1);
    let cells = |row: &[String]| row.iter().map(|cell| format!("{cell:>width$}")).join(" ");
    let rows = board
        .iter()
        .zip((1..=board.len()).map(|row| if is_numbered { row } else { board.len() + 1 - row }))
        .map(|(row, rank)| format!("  {rank:>2} | {}", cells(row)));
    rows.chain([format!("       {}", cells(&files))]).collect()
}

fn files(row: &[String], is_numbered: &bool) -> Vec<String> {
    (0..row.len() as u32)
        .map(|x| if *is_numbered { (x + 1).to_string() } else { Square::file_name(x) })
        .collect()
}

/// Writes a heading and a record for each audit.
pub fn write_audit_csv(out: &mut dyn Write, audits: &[Audit]) -> io::Result<()> {
    let heading = [
        "file",
        "status",
        "sound",
        "complete",
        "solutions",
        "models",
        "reason",
        "allows",
        "lacks",
        "loses",
        "lines",
        "numbering",
        "notes",
    ];
    let record = |audit: &Audit| {
        let (allows, loses) = (audit.allows.as_ref(), audit.loses.as_ref());
        [
            audit.file.clone(),
            Some(audit.status.to_string()),
            audit.sound.map(|sound| sound.to_string()),
            audit.complete.map(|complete| complete.to_string()),
            audit.solutions.clone(),
            audit.models.clone(),
            Some(audit.reason.clone()),
            allows.map(|allows| allows.reason.clone()),
            allows.and_then(|allows| allows.lacks.clone()),
            loses.map(|loses| loses.line.clone()),
            loses.map(|loses| loses.lines.iter().join(" ")),
            audit.numbering.clone(),
            Some(audit.notes.join("; ")),
        ]
    };
    write_gradebook(out, heading, audits.iter().map(record))
}

#[derive(Template)]
#[template(path = "audit.html", config = "src/report/askama.toml")]
struct AuditPage<'a> {
    page: Page,
    audits: &'a [Audit],
    summary: String,
}

/// Writes the audits of formulas for one puzzle as a page that needs no other file.
pub fn write_audit_page(out: &mut dyn Write, title: &str, audits: &[Audit]) -> io::Result<()> {
    let statuses = [Status::Exact, Status::Wrong, Status::Stopped, Status::Unreadable];
    let counts = statuses
        .map(|status| (audits.iter().filter(|audit| audit.status == status).count(), status));
    let counts = counts
        .iter()
        .filter(|count| count.0 > 0)
        .map(|(count, status)| format!("{count} {status}"))
        .join(", ");
    let summary = format!("{}: {counts}", several(audits.len(), "formula"));
    AuditPage { page: Page::new(title.to_owned()), audits, summary }.write_into(out)
}

fn tone(audit: &Audit) -> &'static str {
    match audit.status {
        Status::Exact => "good",
        Status::Wrong => "bad",
        _ => "unsure",
    }
}

fn name(audit: &Audit) -> String {
    printable(audit.file.as_deref().unwrap_or("formula"))
}
