//! `verify`: the faults in files of solutions, and a verdict on each.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use puzzlelab::engine::Engine;
use puzzlelab::format::MAX_FILE;
use puzzlelab::lab::verify::{self, Options, Status, Verdict};
use puzzlelab::puzzle::{Budget, Puzzle, Stop};
use puzzlelab::report::write_verdict;

use super::solve::EngineArgs;
use crate::cli::exit::{Exit, tell};
use crate::cli::output::OutputArgs;
use crate::cli::puzzle::PuzzleArgs;
use crate::cli::session::LimitArgs;
use crate::cli::{claims, input};

const EXAMPLES: &str = "\
Examples:
  puzzlelab verify queens 8 mine.txt --complete
  puzzlelab verify queens 8 submissions/*.txt --complete --format json
  ./knight | puzzlelab verify tour 8x8 --closed
  puzzlelab verify graph roads.hcp roads.tour --closed";

/// How a verdict is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum VerdictFormat {
    /// Each fault on a line, then the verdict
    Text,
    /// One object for each file
    Json,
}

/// Check files of solutions, in whatever layout they were saved
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The files of solutions (- is standard input)
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// The file must hold every solution; name those that it lacks
    #[arg(long)]
    complete: bool,
    /// The file may hold only one solution of each class under rotation, reflection and reversal
    #[arg(long)]
    unique: bool,
    /// The number that the file counts from [default: what most of its solutions use]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u32).range(0..=1))]
    base: Option<u32>,
    #[command(flatten)]
    engine: EngineArgs,
    /// With --complete, write a checked proof that nothing is missing to this folder
    #[arg(long, value_name = "DIR", requires = "complete")]
    certificate: Option<PathBuf>,
    /// How to show the verdict
    #[arg(long, short, ignore_case = true, default_value = "text")]
    format: VerdictFormat,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Verify {
    pub fn run(self) -> Result<Exit> {
        let puzzle = self.puzzle.build()?.to_puzzle();
        let options = self.options()?;
        self.files.iter().try_for_each(|path| claims::input(path))?;
        claims::certificate(self.certificate.as_deref())?;
        let mut output = self.output.open()?;
        // The clock starts once the first file is in: the program that writes it may take its time.
        let mut texts =
            self.files.iter().map(|path| (path, input::read(path, MAX_FILE))).peekable();
        texts.peek();
        let mut session = self.limits.start();
        let mut exits = Vec::new();
        for (path, text) in texts {
            let verdict =
                text.and_then(|text| judge(&puzzle, path, &text, &options, &session.budget));
            session.hide_progress();
            match verdict {
                Ok(verdict) => {
                    exits.push(exit(&verdict));
                    // A closed pipe must not turn a wrong answer into exit code 0.
                    match output
                        .write(|out| self.write(out, &verdict))
                        .map_err(|e| Exit::after_error(&e))
                    {
                        Ok(()) | Err(Exit::Done) => {}
                        Err(failure) => return Ok(failure),
                    }
                }
                Err(error) if self.files.len() == 1 => return Err(error),
                Err(error) => exits.push(Exit::after_error(&error)),
            }
            if session.budget.check() == Err(Stop::Interrupted) {
                exits.push(Exit::Interrupted);
                break;
            }
        }
        if self.files.len() > 1 {
            let passed = exits.iter().filter(|&&exit| exit == Exit::Done).count();
            session.note(format_args!("{passed} of {} files pass", self.files.len()));
        }
        let gravest = [Exit::Interrupted, Exit::Failed, Exit::No, Exit::Stopped];
        let exit = gravest.into_iter().find(|exit| exits.contains(exit)).unwrap_or(Exit::Done);
        let is_finished =
            !exits.iter().any(|exit| matches!(exit, Exit::Stopped | Exit::Interrupted));
        let ended = if is_finished { output.finish() } else { output.abandon() };
        Ok(match ended.map_err(|error| Exit::after_error(&error)) {
            Ok(()) | Err(Exit::Done) => exit,
            Err(failure) => failure,
        })
    }

    fn options(&self) -> Result<Options> {
        let engine = self.engine.engine.clone();
        if self.certificate.is_some() && self.files.len() > 1 {
            bail!("--certificate takes one file of solutions, not {}", self.files.len());
        }
        if engine != Engine::Auto && !self.complete && !self.limits.quiet {
            tell("note: --engine plays a part only with --complete");
        }
        let complete = self.complete.then_some(engine);
        Ok(Options {
            base: self.base,
            unique: self.unique,
            complete,
            certificate: self.certificate.clone(),
        })
    }

    fn write(&self, out: &mut dyn std::io::Write, verdict: &Verdict) -> std::io::Result<()> {
        if self.format == VerdictFormat::Json {
            serde_json::to_writer(&mut *out, verdict)?;
            return writeln!(out);
        }
        let name = verdict.file.as_ref().filter(|_| self.files.len() > 1);
        write_verdict(out, verdict, &name.map_or(String::new(), |name| format!("{name}: ")))
    }
}

fn judge(
    puzzle: &Puzzle,
    path: &Path,
    text: &str,
    options: &Options,
    budget: &Budget,
) -> Result<Verdict> {
    let name = input::name(path);
    let mut verdict = verify::verify(puzzle, text, options, budget)
        .with_context(|| format!("cannot verify {name}"))?;
    verdict.file = Some(name);
    Ok(verdict)
}

fn exit(verdict: &Verdict) -> Exit {
    match verdict.status {
        Status::Valid => Exit::Done,
        Status::Invalid => Exit::No,
        Status::Stopped => verdict.stop.as_ref().map_or(Exit::Stopped, Exit::from),
    }
}
