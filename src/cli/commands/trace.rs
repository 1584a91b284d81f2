//! `trace`: the search, step by step.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use itertools::Itertools;

use crate::cli::engine::SymmetryArgs;
use crate::cli::exit::Exit;
use crate::cli::output::{Output, OutputArgs};
use crate::cli::puzzle::PuzzleArgs;
use crate::cli::session::LimitArgs;
use crate::cli::summary;
use crate::engine::Engine;
use crate::format::Record;
use crate::instance::Instance;
use crate::lab::trace::{self, Entry};
use crate::puzzle::{Answer, Budget, Outcome, Stop};
use crate::report::Player;

const EXAMPLES: &str = "\
Examples:
  puzzlelab trace queens 8 --report queens.html
  puzzlelab trace queens 6 --engines textbook,cdcl --report race.html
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
    /// Two engines, traced in turn and played side by side; each gets the limits in full
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "engine")]
    engines: Vec<Engine>,
    #[command(flatten)]
    symmetry: SymmetryArgs,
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

/// The output, and its first failure. After that nothing is written, but a page is still made.
struct Printer {
    output: Output,
    written: Result<()>,
}

impl Printer {
    fn print(&mut self, piece: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if self.written.is_ok() {
            self.written = self.output.write(piece);
        }
    }
}

impl Trace {
    pub fn run(self) -> Result<Exit> {
        let engines = &self.engines()?;
        let puzzle = &*self.puzzle.build()?;
        let players = engines.iter().filter(|_| self.report.is_some()).map(|_| Player::of(puzzle));
        let mut players: Vec<_> =
            players.try_collect().map_err(|why| anyhow!("--report: {why}"))?;
        let page = self.output.open_report(self.report.as_deref())?;
        let mut printer = Printer { output: self.output.open()?, written: Ok(()) };
        let mut session = self.limits.start();
        if printer.output.is_terminal() {
            session.hide_progress();
        }

        let names = rivals_names(puzzle, engines, &session.budget)?;
        let mut answers = Vec::new();
        for (index, engine) in engines.iter().enumerate() {
            let budget =
                session.budget.clone().with_timeout(self.limits.timeout.unwrap_or(Duration::MAX));
            let heading = names.get(index).filter(|_| self.format == StepFormat::Line);
            heading.iter().for_each(|name| printer.print(|out| writeln!(out, "== {name}")));
            answers.push(self.follow(
                puzzle,
                engine,
                &budget,
                players.get_mut(index),
                &mut printer,
            )?);
        }
        session.hide_progress();

        // The user asked for the step limit, so a trace that ends there counts as finished.
        let is_finished = answers.iter().all(|answer| {
            !matches!(&answer.outcome, Outcome::Stopped(stop) if !matches!(stop, Stop::GaveUp(_)))
        });
        if let Some(mut page) = page {
            page.write(|out| match players.get(1) {
                Some(rival) => players[0].write_race(out, &answers[0], (rival, &answers[1])),
                None => players[0].write(out, &answers[0]),
            })?;
            page.finish_or_salvage(is_finished)?;
            if players.iter().any(Player::is_cut) {
                session.note(format_args!("the page is cut at {} steps", Player::MOST_STEPS));
            }
        }
        printer.written?;
        let end = if is_finished { Output::finish } else { Output::abandon };
        end(printer.output)?;
        Ok(Exit::gravest(answers.iter().map(|answer| summary::conclude(&mut session, answer))))
    }

    fn engines(&self) -> Result<Vec<Engine>> {
        ensure!(self.engines.len() <= 2, "--engines takes at most two, such as textbook,cdcl");
        let engines =
            if self.engines.is_empty() { vec![self.engine.clone()] } else { self.engines.clone() };
        Ok(match self.symmetry.is_broken_by(&engines)? {
            true => engines.into_iter().map(Engine::breaking_symmetry).collect(),
            false => engines,
        })
    }

    /// Prints one engine's steps and their ending.
    fn follow(
        &self,
        puzzle: &dyn Instance,
        engine: &Engine,
        budget: &Budget,
        mut player: Option<&mut Player>,
        printer: &mut Printer,
    ) -> Result<Answer> {
        if self.format == StepFormat::Json {
            printer.output.if_cut_short(summary::out_of_memory(
                puzzle,
                &engine.to_string(),
                budget,
            ));
        }
        let answer = trace::trace_of(puzzle, engine.clone(), self.limit, budget, &mut |entry| {
            player.iter_mut().for_each(|player| player.record_entry(&entry));
            printer.print(|out| self.format.write(out, &entry));
            // A reader that leaves early, as `head` does, does not cut the page short.
            match printer.written.is_ok() || player.as_ref().is_some_and(|player| !player.is_cut())
            {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        })?;
        printer.print(|out| match (self.format, &answer.outcome) {
            (StepFormat::Json, _) => Record::of(puzzle, &answer).write(out),
            (_, Outcome::Stopped(stop)) if self.engines.len() > 1 => {
                writeln!(out, "stopped: {stop}")
            }
            _ => {
                trace::conclusion_of(puzzle, &answer).map_or(Ok(()), |line| writeln!(out, "{line}"))
            }
        });
        Ok(answer)
    }
}

/// The full names of two engines, or none for one. Each runs up to its first step, so that one that
/// cannot be traced is refused before the other has printed anything.
fn rivals_names(puzzle: &dyn Instance, engines: &[Engine], budget: &Budget) -> Result<Vec<String>> {
    let start = |engine: &Engine| {
        let watch = &mut |_| ControlFlow::Break(());
        Ok(trace::trace_of(puzzle, engine.clone(), None, budget, watch)?.engine)
    };
    engines.iter().filter(|_| engines.len() > 1).map(start).collect()
}

impl StepFormat {
    fn write(self, out: &mut dyn Write, entry: &Entry) -> io::Result<()> {
        match self {
            StepFormat::Line => write!(out, "{entry}")?,
            StepFormat::Json => serde_json::to_writer(&mut *out, entry)?,
        }
        writeln!(out)
    }
}
