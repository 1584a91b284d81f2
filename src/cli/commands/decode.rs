//! `decode`: the checked solutions in a solver's answer to an exported formula.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use puzzlelab::check::Checker;
use puzzlelab::format::{Format, MAX_FILE, Record, SolutionWriter};
use puzzlelab::puzzle::{Outcome, Puzzle, Stop};
use puzzlelab::sat::{Claim, Export};

use crate::cli::exit::Exit;
use crate::cli::output::OutputArgs;
use crate::cli::picture::{PictureArgs, mention_overflow};
use crate::cli::session::LimitArgs;
use crate::cli::{claims, input, summary};

const EXAMPLES: &str = "\
Examples:
  cadical q8.cnf | puzzlelab decode q8.cnf
  clasp -n 0 q8.cnf | puzzlelab decode q8.cnf --format line
  minisat q8.cnf result.txt; puzzlelab decode q8.cnf result.txt";

/// Show the checked solutions in a SAT solver's answer
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Decode {
    /// The formula that `encode` wrote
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
            Export::parse(&formula, &session.budget).with_context(|| cannot_read(&self.cnf))?;
        drop(formula);
        let puzzle = export.puzzle();
        let format =
            self.picture.format(self.format, Format::readable(puzzle), puzzle.instance())?;
        session.hide_progress();
        let answer = input::read_within(&self.answer, MAX_FILE, &session.budget)?;

        let engine = format!("sat:{}", export.encoding());
        let mut writer = SolutionWriter::new(puzzle, format, &engine).numbers(self.picture.numbers);
        let (mut checker, mut seen, mut repeats) = (Checker::new(puzzle), HashSet::new(), 0);
        let mut show = |solution: &[u32], line| {
            checker.check(solution).map_err(|fault| {
                anyhow!(
                    "the model that ends on line {line} of {} is no solution: {fault}",
                    input::name(&self.answer)
                )
            })?;
            let mut solution = solution.to_vec();
            if let Puzzle::Tour(tour) = puzzle {
                tour.normalise(&mut solution);
            }
            if seen.contains(&solution) {
                repeats += 1;
                return Ok(());
            }
            output.write(|out| writer.write(out, &solution))?;
            seen.insert(solution);
            anyhow::Ok(())
        };
        let mut shown = Ok(());
        let claim = export.decode(&answer, &session.budget, &mut |solution, line| {
            shown = show(solution, line);
            if shown.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        shown?;
        let outcome =
            match claim.with_context(|| format!("cannot decode {}", input::name(&self.answer)))? {
                Claim::Satisfiable => Outcome::Solved,
                Claim::Unsatisfiable => Outcome::Impossible(
                    "the solver says that the formula is unsatisfiable (its word, unchecked)"
                        .to_owned(),
                ),
                Claim::Unknown => {
                    Outcome::Stopped(Stop::GaveUp("the solver's answer is \"unknown\"".to_owned()))
                }
            };

        if format == Format::Json && outcome != Outcome::Solved {
            output.write(|out| Record::bare(puzzle, &engine, &outcome).write(out))?;
        }
        mention_overflow(&writer);
        output.write(|out| writer.finish(out))?;
        output.conclude(&outcome, format)?;
        summary::explain(&outcome);
        if outcome == Outcome::Solved {
            session.note(format_args!(
                "decoded and checked {} of the {}",
                seen.len(),
                puzzle.instance().counted(false)
            ));
        }
        if repeats > 0 {
            session.note(format_args!("left out {repeats} more that repeat an earlier solution"));
        }
        Ok((&outcome).into())
    }
}
