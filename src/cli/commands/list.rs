//! `list`: the solutions, as they are found.

use std::ops::ControlFlow;

use anyhow::Result;
use clap::Args;

use crate::cli::engine::EngineArgs;
use crate::cli::exit::Exit;
use crate::cli::output::OutputArgs;
use crate::cli::picture::{PictureArgs, mention_overflow};
use crate::cli::puzzle::PuzzleArgs;
use crate::cli::session::LimitArgs;
use crate::cli::summary;
use crate::engine::{Run, Task};
use crate::format::{Format, Record, SolutionWriter};
use crate::puzzle::Outcome;

const EXAMPLES: &str = "\
Examples:
  puzzlelab list queens 8 --unique --format board
  puzzlelab list tour 3x4 --start a1
  puzzlelab list tour 8x8 --closed --limit 1000 -o circuits.txt";

/// List the solutions as they are found
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct List {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Stop after this many solutions
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Only one solution of each class under rotation, reflection, reversal or the renaming of colours
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    engine: EngineArgs,
    /// How to show the solutions [default: line]
    #[arg(long, short, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl List {
    pub fn run(self) -> Result<Exit> {
        let puzzle = &*self.puzzle.build()?;
        let engine = self.engine.choose()?;
        let format = self.picture.format(self.format, Format::Line, puzzle)?;
        let mut output = self.output.open()?;
        let mut session = self.limits.start();
        if output.is_terminal() {
            session.hide_progress();
        }

        let run = Run::of(puzzle, engine).unique(self.unique);
        if let Some(advice) = run.advice(Task::List) {
            session.note(advice);
        }
        let engine = run.engine_for(Task::List).to_string();
        if format == Format::Json {
            output.if_cut_short(summary::out_of_memory(puzzle, &engine, &session.budget));
        }
        let mut written = Ok(());
        let mut writer = SolutionWriter::of(puzzle, format, &engine).numbers(self.picture.numbers);
        let answer = run.list(&session.budget, &mut |solution| {
            written = output.write(|out| writer.write(out, solution));
            match written.is_ok() && Some(writer.written()) != self.limit && !writer.overflowed() {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        })?;
        written?;
        session.hide_progress();

        mention_overflow(&writer);
        let listed = writer.written();
        if format == Format::Json && answer.outcome != Outcome::Solved {
            output.write(|out| Record::of(puzzle, &answer).write(out))?;
        }
        output.write(|out| writer.finish(out))?;
        match answer.outcome {
            Outcome::Stopped(_) => output.abandon()?,
            _ => output.finish()?,
        }
        if listed > 0 {
            let share = if answer.count.is_some() { "all" } else { "the first" };
            session.note(format_args!("listed {share} {listed} {}", puzzle.counted(self.unique)));
        }
        Ok(summary::conclude(&mut session, &answer))
    }
}
