//! The faults of a placement in someone's file, each at its line.

use itertools::Itertools;

use super::puzzle::Queens;
use crate::board::Square;
use crate::format::solutions::{Defect, Entry, Form, Layout};
use crate::instance::fault::Fault;
use crate::instance::marking::{Faults, Marking};
use crate::run::Line;

impl Marking for Queens {
    fn layout(&self) -> Layout<'_> {
        Layout::Inferred(self)
    }

    fn broken_rules(&self, entry: &Entry, base: u32, faults: Faults) -> Vec<Defect> {
        let faults =
            if entry.damage > 0 { Vec::new() } else { faults(&entry.places, Entry::MOST_DEFECTS) };
        let line_of = |square: &Square| entry.line_of(self.row(*square) as usize);
        let describe = |fault: &Fault| match fault {
            Fault::Attack { first, second, .. } => {
                let lines = [first, second].map(line_of);
                let rows = [first, second].map(|&square| self.row(square) as usize + 1);
                let (what, [a, b]) =
                    if lines[0] == lines[1] { ("rows", rows) } else { ("lines", lines) };
                Defect { line: lines[1], reason: format!("{fault} ({what} {a} and {b})") }
            }
            Fault::GivenMissing(square) | Fault::Blocked(square) => {
                Defect { line: line_of(square), reason: fault.to_string() }
            }
            _ => Defect { line: entry.lines[0], reason: fault.to_string() },
        };
        let shares_column =
            |fault: &Fault| matches!(fault, Fault::Attack { along: Line::Column, .. });
        let repeats =
            (entry.form == Form::Columns && faults.iter().any(shares_column)).then(|| Defect {
                line: entry.lines[0],
                reason: repeated_columns(&entry.places, base as usize),
            });
        faults.iter().map(describe).chain(repeats).collect()
    }

    fn line_from(&self, columns: &[u32], base: u32) -> Option<String> {
        Some(columns.iter().map(|column| column + base).join(" "))
    }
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
