//! `encode`: a puzzle as DIMACS CNF.

use anyhow::Result;
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};
use itertools::Itertools;

use crate::cli::exit::Exit;
use crate::cli::output::OutputArgs;
use crate::cli::puzzle::PuzzleArgs;
use crate::cli::session::LimitArgs;
use crate::families;
use crate::sat::{self, Encoding};

const EXAMPLES: &str = "\
Examples:
  puzzlelab encode queens 8 -o q8.cnf
  puzzlelab encode queens 100 --encoding commander | cadical
  puzzlelab encode tour 6x6 --closed | clasp -n 0 --quiet";

/// Write a puzzle as DIMACS CNF, with exactly one model for each solution
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Encode {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The encoding [default: chosen by the puzzle, and named in the file]
    #[arg(long, short, ignore_case = true, value_name = "E", value_parser = encodings())]
    encoding: Option<String>,
    /// Add lex-leader clauses, which keep at least one solution of each class
    #[arg(long)]
    break_symmetry: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// The encodings of every family.
fn encodings() -> Vec<PossibleValue> {
    let own = families::kinds().flat_map(|kind| kind.own_encodings).unique_by(|(name, _)| name);
    let own = own.map(|&(name, help)| PossibleValue::new(name).help(help));
    Encoding::ALL.iter().filter_map(Encoding::to_possible_value).chain(own).collect()
}

impl Encode {
    pub fn run(self) -> Result<Exit> {
        let puzzle = self.puzzle.build()?;
        let encoding = self.encoding.as_deref();
        let mut output = self.output.open()?;
        let mut session = self.limits.start();
        if output.is_terminal() {
            session.hide_progress();
        }
        let (encoding, size) = output.write(|out| {
            match sat::encode_instance(
                &*puzzle,
                encoding,
                self.break_symmetry,
                out,
                &session.budget,
            ) {
                Err(sat::Error::Io { source, .. }) => Err(source),
                encoded => Ok(encoded),
            }
        })??;
        output.finish()?;
        if let Some((variables, clauses)) = size.variables.zip(size.clauses) {
            session.note(format_args!(
                "encoding {encoding}: variables {variables}, clauses {clauses}"
            ));
        }
        Ok(Exit::Done)
    }
}
