//! `merge`: the total of a count's shards.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::count::CountFormat;
use crate::cli::exit::{Exit, tell};
use crate::cli::input;
use crate::cli::output::OutputArgs;
use crate::format::Record;
use crate::lab::shard;
use crate::puzzle::ByteSize;

const EXAMPLES: &str = "\
Examples:
  parallel puzzlelab count queens 19 --shard {}/4 --threads 1 --format json -o {}.json ::: 1 2 3 4
  puzzlelab merge 1.json 2.json 3.json 4.json";

/// Room for a few hundred thousand results in one file.
const MAX_FILE: ByteSize = ByteSize(1 << 26);

/// Add up the shards of a count, unless one is missing, repeated, damaged or foreign
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Merge {
    /// The results of count --shard I/K --format json (- is standard input)
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to show the count
    #[arg(long, short, ignore_case = true, default_value = "line")]
    format: CountFormat,
    #[command(flatten)]
    output: OutputArgs,
    /// Show no summary
    #[arg(long, short)]
    quiet: bool,
}

impl Merge {
    pub fn run(self) -> Result<Exit> {
        let files =
            self.files.iter().map(|path| Ok((input::name(path), input::read(path, MAX_FILE)?)));
        let merged = shard::merge_any(&files.collect::<Result<Vec<_>>>()?)?;
        let mut output = self.output.open()?;
        output.write(|out| self.format.write(out, &Record::of(&*merged.puzzle, &merged.answer)))?;
        output.finish()?;
        if !self.quiet {
            let what = merged.puzzle.counted(false);
            tell(format_args!("merged {} shards: the {what}", merged.shards));
        }
        Ok(Exit::Done)
    }
}
