//! `verify`: the faults in files of solutions, and a verdict on each.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::cli::engine::EngineArgs;
use crate::cli::exit::{Exit, tell};
use crate::cli::numbering::NumberingArgs;
use crate::cli::output::OutputArgs;
use crate::cli::puzzle::PuzzleArgs;
use crate::cli::session::LimitArgs;
use crate::cli::{claims, input};
use crate::engine::Engine;
use crate::format::MAX_FILE;
use crate::lab::verify::{LineAccount, Options, Pattern, Status, Verdict, Verifier};
use crate::puzzle::{Budget, Stop};
use crate::report::{write_account, write_verdict, write_verdict_csv};

const EXAMPLES: &str = "\
Examples:
  puzzlelab verify queens 8 mine.txt --complete
  puzzlelab verify queens 8 submissions/*.txt --complete --format json
  cadical q8.cnf | puzzlelab verify queens 8 --explain
  puzzlelab verify tour 5x5 log.txt --pattern 'at {row},{col} on move {step}'
  ./knight | puzzlelab verify tour 8x8 --closed
  puzzlelab verify graph roads.hcp roads.tour --closed";

/// How a verdict is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum VerdictFormat {
    /// Each fault on a line, then the verdict
    Text,
    /// One object for each file
    Json,
    /// One record for each file
    Csv,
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
    /// The file may hold only one solution of each class under rotation, reflection, reversal or the renaming of colours
    #[arg(long)]
    unique: bool,
    /// The number that the file counts from [default: what most of its solutions use]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u32).range(0..=1))]
    base: Option<u32>,
    /// Read only what matches this text, with the fields {row}, {col}, {square}, {vertex} and {step}; {} skips a word
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pattern: Option<Pattern>,
    /// Show what each line was taken for
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    numbering: NumberingArgs,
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
        let puzzle = self.puzzle.build()?;
        let options = self.options()?;
        self.files.iter().try_for_each(|path| claims::input(path))?;
        claims::certificate(self.certificate.as_deref())?;
        let variables = self.numbering.read()?;
        let verifier = Verifier::new(&*puzzle, &options)
            .pattern(self.pattern.as_ref())
            .variables(variables.as_ref());
        let mut output = self.output.open()?;
        // The clock starts once the first file is in: the program that writes it may take its time.
        let mut texts =
            self.files.iter().map(|path| (path, input::read(path, MAX_FILE))).peekable();
        texts.peek();
        let mut session = self.limits.start();
        let (mut exits, mut records) = (Vec::new(), Vec::new());
        for (path, text) in texts {
            let marked = text.and_then(|text| self.mark(verifier, path, text, &session.budget));
            session.hide_progress();
            let written =
                marked.iter().try_for_each(|marked| output.write(|out| self.write(out, marked)));
            if Exit::Done.unless_failed(written) != Exit::Done {
                return Ok(Exit::Failed);
            }
            let verdict = marked.and_then(|marked| marked.verdict);
            if self.format == VerdictFormat::Csv {
                let cause = |error: &anyhow::Error| error.root_cause().to_string();
                records.push((input::name(path), verdict.as_ref().cloned().map_err(cause)));
            }
            match verdict {
                Ok(verdict) => exits.push(exit(&verdict)),
                Err(error) if self.files.len() == 1 && !self.explain && records.is_empty() => {
                    return Err(error);
                }
                Err(error) => {
                    let _ = output.write(|out| out.flush());
                    exits.push(Exit::after_error(&error));
                }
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
        let exit = Exit::gravest(exits.iter().copied());
        let is_finished =
            !exits.iter().any(|exit| matches!(exit, Exit::Stopped | Exit::Interrupted));
        let written = if records.is_empty() {
            Ok(())
        } else {
            output.write(|out| write_verdict_csv(out, &records))
        };
        let ended =
            written.and_then(|()| if is_finished { output.finish() } else { output.abandon() });
        Ok(exit.unless_failed(ended))
    }

    fn options(&self) -> Result<Options> {
        let engine = self.engine.choose()?;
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

    fn mark(
        &self,
        verifier: Verifier,
        path: &Path,
        text: String,
        budget: &Budget,
    ) -> Result<Marked> {
        let name = input::name(path);
        let failure = || format!("cannot verify {name}");
        let lines = self
            .explain
            .then(|| verifier.explain(&text, budget))
            .transpose()
            .with_context(failure)?;
        let mut verdict = verifier.verify(&text, budget).with_context(failure);
        verdict.iter_mut().for_each(|verdict| verdict.file = Some(name.clone()));
        Ok(Marked { name, text, lines, verdict })
    }

    fn write(&self, out: &mut dyn std::io::Write, marked: &Marked) -> std::io::Result<()> {
        let Marked { name, text, lines, verdict } = marked;
        if self.format == VerdictFormat::Text {
            let prefix = if self.files.len() > 1 { format!("{name}: ") } else { String::new() };
            lines.iter().try_for_each(|lines| write_account(out, lines, text, &prefix))?;
            return verdict.iter().try_for_each(|verdict| write_verdict(out, verdict, &prefix));
        }
        let (verdict, file) = (verdict.as_ref().ok(), verdict.is_err().then_some(name));
        if self.format == VerdictFormat::Json && (verdict.is_some() || lines.is_some()) {
            serde_json::to_writer(&mut *out, &Report { verdict, file, lines })?;
            writeln!(out)?;
        }
        Ok(())
    }
}

/// What was made of one file. Its lines are explained even where there is no verdict.
struct Marked {
    name: String,
    text: String,
    lines: Option<Vec<LineAccount>>,
    verdict: Result<Verdict>,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    verdict: Option<&'a Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: &'a Option<Vec<LineAccount>>,
}

fn exit(verdict: &Verdict) -> Exit {
    match verdict.status {
        Status::Valid => Exit::Done,
        Status::Invalid => Exit::No,
        Status::Stopped => verdict.stop.as_ref().map_or(Exit::Stopped, Exit::from),
    }
}
