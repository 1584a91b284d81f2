//! `trace`: the search, step by step.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum};
use puzzlelab::engine::Engine;
use puzzlelab::format::Record;
use puzzlelab::lab::trace::{self, Entry};
use puzzlelab::puzzle::{Outcome, Stop};
use puzzlelab::report::Player;

use crate::cli::exit::Exit;
use crate::cli::output::{Output, OutputArgs};
use crate::cli::puzzle::PuzzleArgs;
use crate::cli::session::LimitArgs;
use crate::cli::summary;

const EXAMPLES: &str = "\
Examples:
  puzzlelab trace queens 8 --report queens.html
  puzzlelab trace tour 3x4 --start a1 --engine warnsdorff
  puzzlelab trace tour 5x5 --start a1 --engine textbook --limit 100";

/// How steps are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum StepFormat {
    /// One step a line, in words
    Line,
    /// One object a line, and then the result
    Json,
}

/// Show each step of a search, up to its first solution
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Trace {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// textbook, warnsdorff, dpll or cdcl; auto is warnsdorff for tours, and else textbook
    #[arg(long, short, default_value = "auto")]
    engine: Engine,
    /// Stop after this many steps, with exit code 3
    #[arg(long, value_name = "STEPS", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Also write a page that plays the search on a board
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// How to show the steps
    #[arg(long, short, ignore_case = true, default_value = "line")]
    format: StepFormat,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Trace {
    pub fn run(self) -> Result<Exit> {
        let puzzle = &*self.puzzle.build()?;
        let player = self.report.as_ref().map(|_| Player::of(puzzle)).transpose();
        let mut player = player.map_err(|why| anyhow!("--report: {why}"))?;
        let page = self.output.open_report(self.report.as_deref())?;
        let mut output = self.output.open()?;
        let mut session = self.limits.start();
        if output.is_terminal() {
            session.hide_progress();
        }

        if self.format == StepFormat::Json {
            output.if_cut_short(summary::out_of_memory(
                puzzle,
                &self.engine.to_string(),
                &session.budget,
            ));
        }
        let mut written = Ok(());
        let answer =
            trace::trace_of(puzzle, self.engine, self.limit, &session.budget, &mut |event| {
                if let (Some(player), Entry::Search(event)) = (&mut player, &event) {
                    player.record(event);
                }
                if written.is_ok() {
                    written = output.write(|out| self.format.write(out, &event));
                }
                // A reader that leaves early, as `head` does, does not cut the page short.
                match written.is_ok() || player.as_ref().is_some_and(|player| !player.is_cut()) {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            })?;
        session.hide_progress();

        // The user asked for the step limit, so a trace that ends there counts as finished.
        let is_finished =
            !matches!(&answer.outcome, Outcome::Stopped(stop) if !matches!(stop, Stop::GaveUp(_)));
        if let Some((player, mut page)) = player.zip(page) {
            page.write(|out| player.write(out, &answer))?;
            page.finish_or_salvage(is_finished)?;
            if player.is_cut() {
                session.note(format_args!("the page is cut at {} steps", Player::MOST_STEPS));
            }
        }
        written?;
        if self.format == StepFormat::Json {
            output.write(|out| Record::of(puzzle, &answer).write(out))?;
        } else if let Some(conclusion) = trace::conclusion_of(puzzle, &answer) {
            output.write(|out| writeln!(out, "{conclusion}"))?;
        }
        let end = if is_finished { Output::finish } else { Output::abandon };
        end(output)?;
        Ok(summary::conclude(&mut session, &answer))
    }
}

impl StepFormat {
    fn write(self, out: &mut dyn Write, event: &Entry) -> io::Result<()> {
        match self {
            StepFormat::Line => write!(out, "{event}")?,
            StepFormat::Json => serde_json::to_writer(&mut *out, event)?,
        }
        writeln!(out)
    }
}
