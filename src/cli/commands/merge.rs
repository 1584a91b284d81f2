//! `merge`: the whole of a count or of a comparison, from its shards.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::compare::Shown;
use super::count::CountFormat;
use crate::cli::exit::{Exit, tell};
use crate::cli::input;
use crate::cli::output::OutputArgs;
use crate::format::Record;
use crate::lab::shard;
use crate::puzzle::ByteSize;
use crate::report::{Export, Results};

const EXAMPLES: &str = "\
Examples:
  parallel puzzlelab count queens 19 --shard {}/4 --threads 1 --format json -o {}.json ::: 1 2 3 4
  puzzlelab merge 1.json 2.json 3.json 4.json
  puzzlelab merge shards/*.json --format csv -o study.csv --report study.html";

/// Room for a few hundred thousand results or rows in one file.
const MAX_FILE: ByteSize = ByteSize(1 << 29);

/// Join the shards of a count or a comparison, unless one is missing, repeated, damaged or foreign
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Merge {
    /// The results of count or compare with --shard I/K --format json (- is standard input)
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to show the whole [default: line for a count, table for a comparison]
    #[arg(long, short, ignore_case = true)]
    format: Option<MergeFormat>,
    /// Also write the page of a comparison
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    /// Show no summary
    #[arg(long, short)]
    quiet: bool,
}

/// The formats of `count` and of `compare`.
#[derive(Clone, Copy, ValueEnum)]
enum MergeFormat {
    Line,
    Json,
    Table,
    Csv,
    #[value(alias = "md")]
    Markdown,
}

impl Merge {
    pub fn run(self) -> Result<Exit> {
        let files =
            self.files.iter().map(|path| Ok((input::name(path), input::read(path, MAX_FILE)?)));
        let files = files.collect::<Result<Vec<_>>>()?;
        match files.iter().any(|(_, text)| Results::is_json(text)) {
            true => self.comparison(&Results::merge(&files)?),
            false => self.count(&files),
        }
    }

    fn count(&self, files: &[(String, String)]) -> Result<Exit> {
        let merged = shard::merge_any(files)?;
        let format = match (self.format, &self.report) {
            (None | Some(MergeFormat::Line), None) => CountFormat::Line,
            (Some(MergeFormat::Json), None) => CountFormat::Json,
            _ => bail!(
                "these are shards of a count, which has no --report, and only the formats line and json"
            ),
        };
        let mut output = self.output.open()?;
        output.write(|out| format.write(out, &Record::of(&*merged.puzzle, &merged.answer)))?;
        output.finish()?;
        if !self.quiet {
            let what = merged.puzzle.counted(false);
            tell(format_args!("merged {} shards: the {what}", merged.shards));
        }
        Ok(Exit::Done)
    }

    fn comparison(&self, results: &Results) -> Result<Exit> {
        let format = match self.format {
            None => None,
            Some(MergeFormat::Table) => Some(Export::Table),
            Some(MergeFormat::Csv) => Some(Export::Csv),
            Some(MergeFormat::Markdown) => Some(Export::Markdown),
            Some(MergeFormat::Json) => Some(Export::Json),
            Some(MergeFormat::Line) => {
                bail!(
                    "these are shards of a comparison: use the format table, csv, markdown or json"
                )
            }
        };
        let page = self.output.open_report(self.report.as_deref())?;
        let mut output = self.output.open()?;
        if let Some(mut page) = page {
            page.write(|out| results.write_page(out))?;
            page.finish()?;
        }
        let shown = Shown::choose(format, &output, results, self.quiet);
        let written = output.write(|out| shown.write(out, results)).and_then(|()| output.finish());
        Ok(shown.conclude(results).unless_failed(written))
    }
}
