//! What the output shows of a comparison, what is left for standard error, and the exit code.

use std::io::{self, Write};

use crate::cli::exit::{Exit, tell};
use crate::cli::output::Output;
use crate::report::{Export, Results, Tone};

/// What an output gets.
pub struct Shown {
    /// None for only the summary and the verdict.
    format: Option<Export>,
    is_terminal: bool,
    is_standard: bool,
    is_quiet: bool,
}

impl Shown {
    /// The format that was asked for, or else the table, unless that would flood a terminal.
    pub fn choose(
        asked: Option<Export>,
        output: &Output,
        results: &Results,
        is_quiet: bool,
    ) -> Self {
        let (is_terminal, is_standard) = (output.is_terminal(), output.is_standard());
        let table = (!is_terminal || !results.is_long()).then_some(Export::Table);
        Shown { format: asked.or(table), is_terminal, is_standard, is_quiet }
    }

    /// The format of the rows, if they are written.
    pub fn rows(&self) -> Option<Export> {
        self.format
    }

    /// Writes all that the output gets.
    pub fn write(&self, out: &mut dyn Write, results: &Results) -> io::Result<()> {
        let Some(format) = self.format else {
            results.write_overview(out)?;
            results
                .short_verdict()
                .iter()
                .try_for_each(|remark| writeln!(out, "{}", remark.text))?;
            return writeln!(out, "The rows are left out: --format table shows them.");
        };
        results.write(out, format)
    }

    /// Gives on standard error what the user may not have seen of the summary and the verdict.
    pub fn conclude(&self, results: &Results) -> Exit {
        let is_printed =
            self.is_standard && !matches!(self.format, Some(Export::Csv | Export::Json));
        let is_seen = is_printed && self.is_terminal;
        if !is_printed && !self.is_quiet {
            let _ = results.write_overview(&mut io::stderr());
        }
        let is_needed = |tone| match tone {
            Tone::Bad => !is_seen,
            Tone::Unsure => !is_seen && !self.is_quiet,
            Tone::Good => !is_printed && !self.is_quiet,
        };
        results
            .short_verdict()
            .into_iter()
            .filter(|r| is_needed(r.tone))
            .for_each(|r| tell(r.text));
        let exits = [
            (results.is_disputed(), Exit::No),
            (results.was_interrupted(), Exit::Interrupted),
            (results.has_failures(), Exit::Failed),
            (results.is_undecided(), Exit::Stopped),
        ];
        exits.into_iter().find(|&(applies, _)| applies).map_or(Exit::Done, |(_, exit)| exit)
    }
}
