//! `encode`: a puzzle as DIMACS CNF or as OPB.

use std::path::Path;

use anyhow::{Result, bail};
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};
use itertools::Itertools;

use crate::cli::claims;
use crate::cli::exit::Exit;
use crate::cli::output::OutputArgs;
use crate::cli::output::packer::packing_of;
use crate::cli::puzzle::PuzzleArgs;
use crate::cli::session::LimitArgs;
use crate::families;
use crate::sat::{self, Encoding};

const EXAMPLES: &str = "\
Examples:
  puzzlelab encode queens 8 -o q8.cnf
  puzzlelab encode queens 8 -o q8.opb.gz
  puzzlelab encode queens 100 --encoding commander | cadical
  puzzlelab encode tour 6x6 --closed | clasp -n 0 --quiet";

/// Write a puzzle as DIMACS CNF or OPB, with exactly one model for each solution
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Encode {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The encoding [default: chosen by the puzzle, and named in the file]
    #[arg(long, short, ignore_case = true, value_name = "E", value_parser = encodings())]
    encoding: Option<String>,
    /// The file's format [default: opb if -o names a .opb file, or else dimacs]
    #[arg(long, short, ignore_case = true)]
    format: Option<Format>,
    /// Add lex-leader clauses, which keep at least one solution of each class
    #[arg(long)]
    break_symmetry: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Clauses, for SAT solvers
    #[value(alias = "cnf")]
    Dimacs,
    /// Linear constraints, for pseudo-Boolean solvers
    Opb,
}

impl Format {
    /// The format that a file's name promises, whether or not it is an archive.
    fn of_name(path: &Path) -> Option<Self> {
        let name = if packing_of(path).is_some() { path.file_stem()?.as_ref() } else { path };
        Format::from_str(name.extension()?.to_str()?, true).ok()
    }

    fn name(self) -> &'static str {
        match self {
            Format::Dimacs => "dimacs",
            Format::Opb => "opb",
        }
    }
}

/// The encodings of every family.
fn encodings() -> Vec<PossibleValue> {
    let own = families::kinds().flat_map(|kind| kind.own_encodings).unique_by(|(name, _)| name);
    let own = own.map(|&(name, help)| PossibleValue::new(name).help(help));
    Encoding::ALL.iter().filter_map(Encoding::to_possible_value).chain(own).collect()
}

impl Encode {
    pub fn run(self) -> Result<Exit> {
        let is_opb = self.format()? == Format::Opb;
        let encode = if is_opb { sat::encode_opb } else { sat::encode_instance };
        let puzzle = self.puzzle.build()?;
        let encoding = self.encoding.as_deref();
        let mut output = self.output.open()?;
        let mut session = self.limits.start();
        if output.is_terminal() {
            session.hide_progress();
        }
        let (encoding, size) = output.write(|out| {
            match encode(&*puzzle, encoding, self.break_symmetry, out, &session.budget) {
                Err(sat::Error::Io { source, .. }) => Err(source),
                encoded => Ok(encoded),
            }
        })??;
        output.finish()?;
        if let Some((variables, clauses)) = size.variables.zip(size.clauses) {
            let unit = if is_opb { "constraints" } else { "clauses" };
            session
                .note(format_args!("encoding {encoding}: variables {variables}, {unit} {clauses}"));
        }
        Ok(Exit::Done)
    }

    fn format(&self) -> Result<Format> {
        let path = self.output.output.as_deref().unwrap_or(Path::new("-"));
        match (self.format, Format::of_name(path)) {
            (Some(asked), Some(named)) if asked != named => bail!(
                "--format {} contradicts the name {}, which says {}: change one of them",
                asked.name(),
                claims::shown(path),
                named.name()
            ),
            (asked, named) => Ok(asked.or(named).unwrap_or(Format::Dimacs)),
        }
    }
}
