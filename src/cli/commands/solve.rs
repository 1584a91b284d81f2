//! `solve`: one solution, or the reason why there is none.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use puzzlelab::engine::{Run, Task};
use puzzlelab::format::{Format, Record, SolutionWriter};
use puzzlelab::os::peak_memory;

use crate::cli::engine::EngineArgs;
use crate::cli::exit::Exit;
use crate::cli::output::OutputArgs;
use crate::cli::picture::PictureArgs;
use crate::cli::puzzle::PuzzleArgs;
use crate::cli::session::LimitArgs;
use crate::cli::{claims, summary};

const EXAMPLES: &str = "\
Examples:
  puzzlelab solve queens 8 --place a8 --block e7,f7
  puzzlelab solve tour 8x8 --closed --format svg -o tour.svg
  puzzlelab solve tour 14x14 --piece antelope --closed --engine sat
  puzzlelab solve tour 11x11 --piece giraffe --engine sat --certificate proof
  puzzlelab solve graph roads.hcp --closed";

/// Find one solution, or say why there is none
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    engine: EngineArgs,
    /// With --engine sat, prove "no solution": write formula.cnf and proof.drat here, and check them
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
        let puzzle = &*self.puzzle.build()?;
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
}
