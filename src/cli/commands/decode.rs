//! `decode`: the checked solutions in a solver's answer to an exported formula.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::output::OutputArgs;
use crate::cli::picture::{PictureArgs, mention_overflow};
use crate::cli::session::LimitArgs;
use crate::cli::{claims, input, summary};
use crate::format::{Format, MAX_FILE, Record, SolutionWriter};
use crate::lab::{self, Decoded};
use crate::puzzle::Outcome;
use crate::sat::{self, Export};

const EXAMPLES: &str = "\
Examples:
  cadical q8.cnf | puzzlelab decode q8.cnf
  clasp -n 0 q8.cnf | puzzlelab decode q8.cnf --format line
  clasp q8.opb | puzzlelab decode q8.opb
  minisat q8.cnf result.txt; puzzlelab decode q8.cnf result.txt";

/// Show the checked solutions in a SAT solver's answer
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Decode {
    /// The formula that `encode` wrote, as DIMACS or OPB
    cnf: PathBuf,
    /// What the solver printed, or minisat's result file (- is standard input)
    #[arg(default_value = "-")]
    answer: PathBuf,
    /// How to show the solutions [default: board, or line where a board would be unreadable]
    #[arg(long, short, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Decode {
    pub fn run(self) -> Result<Exit> {
        let cannot_read = |path| format!("cannot read {}", input::name(path));
        let formula = input::read(&self.cnf, MAX_FILE)?;
        claims::input(&self.answer)?;
        let mut output = self.output.open()?;
        let mut session = self.limits.start();
        let export =
            Export::parse_any(&formula, &session.budget).with_context(|| cannot_read(&self.cnf))?;
        drop(formula);
        let puzzle = export.instance();
        let format = self.picture.format(self.format, Format::readable_for(puzzle), puzzle)?;
        session.hide_progress();
        let answer = input::read_within(&self.answer, MAX_FILE, &session.budget)?;

        let engine = format!("sat:{}", export.encoding_name());
        let mut writer = SolutionWriter::of(puzzle, format, &engine).numbers(self.picture.numbers);
        let mut shown = Ok(());
        let decoded = lab::decode(&export, &answer, &session.budget, &mut |solution| {
            shown = output.write(|out| writer.write(out, solution));
            if shown.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        shown?;
        let name = input::name(&self.answer);
        let Decoded { outcome, solutions, repeats, .. } = match decoded {
            Err(sat::Error::NoSolution { line, fault }) => {
                bail!("the model that ends on line {line} of {name} is no solution: {fault}")
            }
            decoded => decoded.with_context(|| format!("cannot decode {name}"))?,
        };

        if format == Format::Json && outcome != Outcome::Solved {
            output.write(|out| Record::bare_of(puzzle, &engine, &outcome).write(out))?;
        }
        mention_overflow(&writer);
        output.write(|out| writer.finish(out))?;
        output.conclude(&outcome, format)?;
        summary::explain(&outcome);
        if outcome == Outcome::Solved {
            session.note(format_args!(
                "decoded and checked {solutions} of the {}",
                puzzle.counted(false)
            ));
        }
        if repeats > 0 {
            session.note(format_args!("left out {repeats} more that repeat an earlier solution"));
        }
        Ok((&outcome).into())
    }
}
