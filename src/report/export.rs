//! A comparison as text: a table, Markdown, CSV or JSON. All but JSON grow a puzzle at a time.

use std::io::{self, Write};

use itertools::Itertools;

use super::data;
use super::study::Study;
use super::table::{self, Column};
use crate::instance::AsInstance;
use crate::lab::compare::Comparison;

/// A text format for a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Export {
    /// Aligned columns, then the verdict
    Table,
    /// One record a row, in seconds and bytes, with the setting in the last columns
    Csv,
    /// A table, the verdict and the setting
    #[value(alias = "md")]
    Markdown,
    /// One object with the setting and the rows
    Json,
}

/// Writes one comparison in one format.
#[derive(Clone, Debug)]
pub struct Exporter {
    format: Export,
    columns: Vec<Column>,
}

impl Exporter {
    /// Writes what comes before the rows.
    pub fn write_head<P: AsInstance>(
        out: &mut dyn Write,
        format: Export,
        study: &Study<P>,
    ) -> io::Result<Self> {
        let exporter = Exporter { format, columns: table::columns(study.plan) };
        match format {
            Export::Table | Export::Markdown => {
                exporter.line(out, |column| column.heading.to_owned())?
            }
            Export::Csv => data::csv_heading::<P>(out)?,
            Export::Json => {}
        }
        if format == Export::Markdown {
            exporter
                .line(out, |column| if column.is_number { "---:" } else { "---" }.to_owned())?;
        }
        Ok(exporter)
    }

    /// Writes the rows of one puzzle.
    pub fn write_rows<P: AsInstance>(
        &self,
        out: &mut dyn Write,
        study: &Study<P>,
        result: &Comparison<P>,
    ) -> io::Result<()> {
        result.rows.iter().try_for_each(|row| match self.format {
            Export::Table | Export::Markdown => {
                self.line(out, |column| column.cell(result.case, row))
            }
            Export::Csv => data::csv_row(out, study, result, row),
            Export::Json => Ok(()),
        })
    }

    /// Writes what comes after the rows, once `study` holds them all.
    pub fn write_foot<P: AsInstance>(
        self,
        out: &mut dyn Write,
        study: &Study<P>,
    ) -> io::Result<()> {
        let remarks = study.verdict().into_iter().map(|remark| remark.text);
        match self.format {
            Export::Table => writeln!(out, "\n{}", remarks.format("\n")),
            Export::Markdown => {
                writeln!(out, "\n{}\n", remarks.map(|text| markdown(&text)).format("\n\n"))?;
                study.facts().iter().try_for_each(|(name, value)| match *name {
                    // Code keeps a command's hyphens and quotes, but cannot hold escapes.
                    "Command" if markdown(value) == *value => writeln!(out, "- {name}: `{value}`"),
                    _ => writeln!(out, "- {name}: {}", markdown(value)),
                })
            }
            Export::Csv => Ok(()),
            Export::Json => data::json(out, study),
        }
    }

    fn line(&self, out: &mut dyn Write, cell: impl Fn(&Column) -> String) -> io::Result<()> {
        if self.format == Export::Markdown {
            let cells = self.columns.iter().map(|column| markdown(&cell(column)));
            return writeln!(out, "| {} |", cells.format(" | "));
        }
        let mut cells = self.columns.iter().map(|column| {
            // A dash holds the place of an unknown figure, so that the eye keeps its column.
            let text = Some(cell(column)).filter(|text| !text.is_empty());
            let (text, width) = (text.as_deref().unwrap_or("-"), column.width);
            if column.is_number { format!("{text:>width$}") } else { format!("{text:width$}") }
        });
        writeln!(out, "{}", cells.join("  ").trim_end())
    }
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
