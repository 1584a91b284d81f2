//! A comparison as text: a table, Markdown, CSV or JSON. All but JSON grow a puzzle at a time.

use std::io::{self, Write};

use itertools::Itertools;

use super::entry::Entry;
use super::results::Results;
use super::study::Study;
use super::summary::Grid;
use super::table::{self, Column};
use super::{csv, json};
use crate::instance::AsInstance;
use crate::lab::compare::Comparison;

/// A text format for a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Export {
    /// Aligned columns, then the summary and the verdict
    Table,
    /// One record a row, in seconds and bytes, with the setting in the last columns
    Csv,
    /// A table, the summary, the verdict and the setting
    #[value(alias = "md")]
    Markdown,
    /// One object with the setting, the summary and the rows
    Json,
}

/// Writes one comparison in one format.
#[derive(Clone, Debug)]
pub struct Exporter {
    format: Export,
    /// What is known before the first row.
    head: Results,
    columns: Vec<Column>,
}

impl Exporter {
    /// Writes what comes before the rows.
    pub fn write_head<P: AsInstance>(
        out: &mut dyn Write,
        format: Export,
        study: &Study<P>,
    ) -> io::Result<Self> {
        Exporter::open(out, format, study.without_rows())
    }

    /// Writes the rows of one puzzle.
    pub fn write_rows<P: AsInstance>(
        &self,
        out: &mut dyn Write,
        study: &Study<P>,
        result: &Comparison<P>,
    ) -> io::Result<()> {
        Entry::of(study.plan, result).map_or(Ok(()), |entry| self.write_entry(out, &entry))
    }

    /// Writes what comes after the rows, once `study` holds them all.
    pub fn write_foot<P: AsInstance>(
        self,
        out: &mut dyn Write,
        study: &Study<P>,
    ) -> io::Result<()> {
        self.close(out, &study.to_results())
    }

    fn open(out: &mut dyn Write, format: Export, head: Results) -> io::Result<Self> {
        let columns = table::columns(&head);
        match format {
            Export::Table | Export::Markdown => {
                let headings = columns.iter().map(|column| column.heading.to_owned());
                write_headings(out, format, &layout(&columns), headings)?
            }
            Export::Csv => csv::write_headings(out)?,
            Export::Json => {}
        }
        Ok(Exporter { format, head, columns })
    }

    fn write_entry(&self, out: &mut dyn Write, entry: &Entry) -> io::Result<()> {
        entry.rows.iter().try_for_each(|row| match self.format {
            Export::Table | Export::Markdown => {
                let cells = self.columns.iter().map(|column| column.cell(&self.head, entry, row));
                write_line(out, self.format, &layout(&self.columns), cells)
            }
            Export::Csv => csv::write_row(out, &self.head.conditions, entry, row),
            Export::Json => Ok(()),
        })
    }

    fn close(self, out: &mut dyn Write, results: &Results) -> io::Result<()> {
        let mut remarks = results.verdict().into_iter().map(|remark| remark.text);
        match self.format {
            Export::Table => {
                writeln!(out)?;
                results.write_grids(out, self.format)?;
                writeln!(out, "{}", remarks.join("\n"))
            }
            Export::Markdown => {
                writeln!(out)?;
                results.write_grids(out, self.format)?;
                writeln!(out, "{}\n", remarks.map(|text| markdown(&text)).format("\n\n"))?;
                results.facts().iter().try_for_each(|(name, value)| match *name {
                    // Code keeps a command's hyphens and quotes, but cannot hold escapes.
                    "Command" if markdown(value) == *value => writeln!(out, "- {name}: `{value}`"),
                    _ => writeln!(out, "- {name}: {}", markdown(value)),
                })
            }
            Export::Csv => Ok(()),
            Export::Json => json::write(out, results),
        }
    }
}

impl Results {
    /// Writes them whole.
    pub fn write(&self, out: &mut dyn Write, format: Export) -> io::Result<()> {
        let (conditions, outline) = (self.conditions.clone(), self.outline.clone());
        let head = Results { conditions, outline, part: None, entries: Vec::new(), ..*self };
        let exporter = Exporter::open(out, format, head)?;
        self.entries.iter().try_for_each(|entry| exporter.write_entry(out, entry))?;
        exporter.close(out, self)
    }

    /// Writes the tables that sum up the rows, each with an empty line after it. A few puzzles have none.
    pub fn write_overview(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_grids(out, Export::Table)
    }

    fn write_grids(&self, out: &mut dyn Write, format: Export) -> io::Result<()> {
        for Grid { title, headings, rows } in
            self.group_grids().into_iter().chain(self.score_grid())
        {
            match format {
                Export::Markdown => writeln!(out, "**{}**\n", markdown(&title))?,
                _ => writeln!(out, "{title}")?,
            }
            let width =
                |at: usize| rows.iter().chain([&headings]).map(|row| row[at].chars().count()).max();
            let layout =
                (0..headings.len()).map(|at| (width(at).unwrap_or(0), at > 0)).collect_vec();
            write_headings(out, format, &layout, headings.into_iter())?;
            rows.into_iter()
                .try_for_each(|row| write_line(out, format, &layout, row.into_iter()))?;
            writeln!(out)?;
        }
        Ok(())
    }
}

/// The width of each column, and whether it holds numbers.
type Layout = [(usize, bool)];

fn layout(columns: &[Column]) -> Vec<(usize, bool)> {
    columns.iter().map(|column| (column.width, column.is_number)).collect()
}

fn write_headings(
    out: &mut dyn Write,
    format: Export,
    layout: &Layout,
    headings: impl Iterator<Item = String>,
) -> io::Result<()> {
    write_line(out, format, layout, headings)?;
    let rules = layout.iter().map(|&(_, is_number)| if is_number { "---:" } else { "---" });
    match format {
        Export::Markdown => write_line(out, format, layout, rules.map(str::to_owned)),
        _ => Ok(()),
    }
}

fn write_line(
    out: &mut dyn Write,
    format: Export,
    layout: &Layout,
    cells: impl Iterator<Item = String>,
) -> io::Result<()> {
    if format == Export::Markdown {
        return writeln!(out, "| {} |", cells.map(|cell| markdown(&cell)).format(" | "));
    }
    let mut cells = cells.zip(layout).map(|(cell, &(width, is_number))| {
        // A dash holds the place of an unknown figure, so that the eye keeps its column.
        let text = if cell.is_empty() { "-" } else { &cell };
        if is_number { format!("{text:>width$}") } else { format!("{text:width$}") }
    });
    writeln!(out, "{}", cells.join("  ").trim_end())
}

/// `text` with all that Markdown would take for markup escaped.
fn markdown(text: &str) -> String {
    let escape = |c| match c {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => format!("\\{c}"),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
