//! `solve`: one solution, or the reason why there is none.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;

use crate::cli::engine::EngineArgs;
use crate::cli::exit::Exit;
use crate::cli::output::OutputArgs;
use crate::cli::picture::PictureArgs;
use crate::cli::puzzle::PuzzleArgs;
use crate::cli::session::LimitArgs;
use crate::cli::{batch, claims, summary};
use crate::engine::{Run, Task};
use crate::format::{Format, Record, SolutionWriter};
use crate::instance::Instance;
use crate::os::peak_memory;
use crate::puzzle::{Answer, Budget, Outcome};

const EXAMPLES: &str = "\
Examples:
  puzzlelab solve queens 8 --place a8 --block e7,f7
  puzzlelab solve tour 8x8 --closed --format svg -o tour.svg
  puzzlelab solve tour 14x14 --piece antelope --closed --engine sat
  puzzlelab solve tour 11x11 --piece giraffe --engine sat --certificate proof
  puzzlelab solve graph roads.hcp --closed
  puzzlelab solve sudoku puzzles.txt
  puzzlelab solve tiling 10x6 --tiles pentominoes
  puzzlelab solve colouring map.col --colours 4";

/// Find one solution, or say why there is none
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    engine: EngineArgs,
    /// With --engine sat, prove "no solution": write a checked formula.cnf, proof.drat and proof.lrat here
    #[arg(long, value_name = "DIR")]
    certificate: Option<PathBuf>,
    /// How to show the solution [default: board, or line where a board would be unreadable]
    #[arg(long, short, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Solve {
    pub fn run(self) -> Result<Exit> {
        let puzzles = self.puzzle.build_all()?;
        let [puzzle] = &puzzles[..] else { return self.run_all(&puzzles) };
        let puzzle = &**puzzle;
        let engine = self.engine.choose()?;
        let format = self.picture.format(self.format, Format::readable_for(puzzle), puzzle)?;
        claims::certificate(self.certificate.as_deref())?;
        let mut output = self.output.open()?;
        let mut session = self.limits.start();
        let run = Run::of(puzzle, engine);
        if format == Format::Json {
            output.if_cut_short(summary::out_of_memory(
                puzzle,
                &run.engine_for(Task::Solve).to_string(),
                &session.budget,
            ));
        }
        let mut answer = match &self.certificate {
            Some(folder) => run.solve_or_certify(folder, &session.budget)?,
            None => run.solve(&session.budget)?,
        };
        answer.stats.peak_memory = peak_memory();
        session.hide_progress();

        if format == Format::Json {
            output.write(|out| Record::of(puzzle, &answer).write(out))?;
        } else if let Some(solution) = &answer.solution {
            let mut writer =
                SolutionWriter::of(puzzle, format, &answer.engine).numbers(self.picture.numbers);
            output.write(|out| writer.write(out, solution).and_then(|()| writer.finish(out)))?;
        }
        output.conclude(&answer.outcome, format)?;
        Ok(summary::conclude(&mut session, &answer))
    }

    fn run_all(self, puzzles: &[Arc<dyn Instance>]) -> Result<Exit> {
        let engine = self.engine.choose()?;
        let format = self.picture.format(self.format, Format::Line, &*puzzles[0])?;
        if self.certificate.is_some() || format == Format::Svg {
            bail!(
                "--certificate and --format svg take one puzzle of the {}: choose it with --nth",
                puzzles.len()
            );
        }
        let solve = |puzzle: &dyn Instance, budget: &Budget| {
            Ok(Run::of(puzzle, engine.clone()).solve(budget)?)
        };
        let write = |out: &mut dyn Write, puzzle: &dyn Instance, answer: &Answer| {
            match (&answer.solution, &answer.outcome) {
                _ if format == Format::Json => return Record::of(puzzle, answer).write(out),
                (Some(solution), _) if format == Format::Line => {
                    return writeln!(out, "{}", puzzle.line(solution));
                }
                (Some(solution), _) => {
                    SolutionWriter::of(puzzle, format, &answer.engine).write(out, solution)?
                }
                (None, Outcome::Impossible(_)) => writeln!(out, "no solution")?,
                (None, _) => {}
            }
            if format == Format::Line { Ok(()) } else { writeln!(out) }
        };
        batch::run(puzzles, self.output.open()?, self.limits.start(), Exit::No, solve, write)
    }
}
