//! A verdict as text: each fault, what is missing, how the file was read, and last the verdict.

use std::io::{self, Write};

use itertools::Itertools;

use super::gradebook::write_gradebook;
use crate::lab::verify::{Finding, LineAccount, Status, Verdict};

/// Writes `verdict` for a person, with `prefix` before every line.
pub fn write_verdict(out: &mut dyn Write, verdict: &Verdict, prefix: &str) -> io::Result<()> {
    for Finding { line, solution, lines: [first, last], reason } in &verdict.faults {
        let extent = if first == last { String::new() } else { format!(" (lines {first}-{last})") };
        writeln!(out, "{prefix}line {line}: solution {solution}{extent}: {reason}")?;
    }
    if verdict.faults_left_out {
        writeln!(out, "{prefix}further faults are not shown")?;
    }
    for solution in verdict.missing.iter().flat_map(|missing| &missing.first) {
        writeln!(out, "{prefix}missing: {solution}")?;
    }
    if verdict.solutions > 1 && verdict.valid == verdict.tours.len() as u64 {
        for tour in &verdict.tours {
            writeln!(out, "{prefix}tour {}: {}", tour.solution, tour.words())?;
        }
    }
    if let Some(read_as) = &verdict.read_as {
        match verdict.headings {
            0 => writeln!(out, "{prefix}read as {read_as}")?,
            1 => writeln!(out, "{prefix}read as {read_as}; skipped one heading")?,
            count => writeln!(out, "{prefix}read as {read_as}; skipped {count} headings")?,
        }
    }
    for note in verdict.notes.iter().chain(&verdict.certificate) {
        writeln!(out, "{prefix}{note}")?;
    }
    writeln!(out, "{prefix}{}: {}", status(verdict), verdict.reason)
}

/// Writes each line of `text` after its number and what it was taken for, with `prefix` before it.
pub fn write_account(
    out: &mut dyn Write,
    lines: &[LineAccount],
    text: &str,
    prefix: &str,
) -> io::Result<()> {
    const SHOWN: usize = 60;
    let taken_for =
        |line: &LineAccount| match (&line.unread, &line.solutions[..], &line.passed_over) {
            (Some(_), ..) => "NOT UNDERSTOOD".to_owned(),
            (_, [], reason) => format!("passed over: {}", reason.as_deref().unwrap_or_default()),
            (_, [solution], _) => format!("solution {solution}"),
            (_, [first, .., last], _) if line.solutions.len() > 4 => {
                format!("solutions {first} to {last}")
            }
            (_, several, _) => format!("solutions {}", several.iter().format(", ")),
        };
    let digits = lines.len().to_string().len();
    let width = lines.iter().map(|line| taken_for(line).len()).max().unwrap_or(0);
    for (line, written) in lines.iter().zip(text.lines()) {
        let plain = written.chars().map(|c| if c.is_control() { ' ' } else { c });
        let shown: String =
            plain.take(SHOWN).chain(written.chars().nth(SHOWN).map(|_| '…')).collect();
        let row = format!("line {:>digits$}: {:<width$} | {shown}", line.line, taken_for(line));
        writeln!(out, "{prefix}{}", row.trim_end())?;
    }
    Ok(())
}

/// Writes a heading, and a record for each file's name and its verdict, or else why it has none.
pub fn write_verdict_csv(
    out: &mut dyn Write,
    verdicts: &[(String, Result<Verdict, String>)],
) -> io::Result<()> {
    let heading = [
        "file",
        "status",
        "solutions",
        "valid",
        "wrong",
        "repeated",
        "missing",
        "reason",
        "first fault",
    ];
    let record = |(name, verdict): &(String, Result<Verdict, String>)| {
        let known = verdict.as_ref().ok();
        let count = |count: fn(&Verdict) -> u64| known.map(|verdict| count(verdict).to_string());
        [
            Some(name.clone()),
            Some(known.map_or("unreadable", status).to_owned()),
            count(|verdict| verdict.solutions),
            count(|verdict| verdict.valid),
            count(|verdict| verdict.wrong),
            count(|verdict| verdict.repeated),
            known.and_then(|verdict| Some(verdict.missing.as_ref()?.count.clone())),
            Some(verdict.as_ref().map_or_else(String::clone, |verdict| verdict.reason.clone())),
            known
                .and_then(|verdict| verdict.faults.first())
                .map(|fault| format!("line {}: {}", fault.line, fault.reason)),
        ]
    };
    write_gradebook(out, heading, verdicts.iter().map(record))
}

fn status(verdict: &Verdict) -> &'static str {
    match verdict.status {
        Status::Valid => "valid",
        Status::Invalid => "invalid",
        Status::Stopped => "stopped",
    }
}
