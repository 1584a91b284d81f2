//! `audit`: whether each of someone's formulas is an exact encoding of a puzzle.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::cli::exit::{Exit, tell};
use crate::cli::numbering::NumberingArgs;
use crate::cli::output::OutputArgs;
use crate::cli::puzzle::PuzzleArgs;
use crate::cli::session::LimitArgs;
use crate::cli::{claims, input};
use crate::format::MAX_FILE;
use crate::instance::Instance;
use crate::lab::audit::{Audit as Verdict, Auditor, Status};
use crate::puzzle::{Budget, Stop};
use crate::report::{write_audit, write_audit_csv, write_audit_page};

const EXAMPLES: &str = "\
Examples:
  puzzlelab audit queens 8 mine.cnf
  puzzlelab audit queens 8 submissions/*.cnf --format csv -o marks.csv --report marks.html
  puzzlelab audit tour 5x5 mine.cnf --variables '(step-1)*w*h+(row-1)*w+col'

--timeout is for each file. With several files, it is 60 seconds by default.";

/// The time for each of several files, so that a slow one does not starve the rest.
const SHARE: Duration = Duration::from_secs(60);

/// How a verdict is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum AuditFormat {
    /// The witnesses and the notes, then the verdict
    Text,
    /// One object for each file
    Json,
    /// One record for each file
    Csv,
}

/// Decide whether your own CNF has exactly the puzzle's solutions
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Audit {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The formulas (- is standard input)
    #[arg(value_name = "CNF", default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    numbering: NumberingArgs,
    /// How to show the verdicts
    #[arg(long, short, ignore_case = true, default_value = "text")]
    format: AuditFormat,
    /// Also write the verdicts and their boards as one HTML page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Audit {
    pub fn run(self) -> Result<Exit> {
        let (puzzle, variables) = (self.puzzle.build()?, self.numbering.read()?);
        self.files.iter().try_for_each(|path| claims::input(path))?;
        let (mut output, page) =
            (self.output.open()?, self.output.open_report(self.report.as_deref())?);
        let mut session = self.limits.start();
        let auditor = Auditor::new(&*puzzle, variables.as_ref(), &session.budget)?;
        let (mut verdicts, mut written) = (Vec::new(), Ok(()));
        for path in &self.files {
            let verdict = self.judge(&*puzzle, &auditor, path, &session.budget)?;
            session.hide_progress();
            written = written.and_then(|()| output.write(|out| self.write(out, &verdict)));
            verdicts.push(verdict);
            if verdicts.last().is_some_and(|last| last.stop == Some(Stop::Interrupted)) {
                break;
            }
        }
        if self.format == AuditFormat::Csv {
            written = output.write(|out| write_audit_csv(out, &verdicts));
        }
        if self.files.len() > 1 {
            let exact = verdicts.iter().filter(|verdict| verdict.status == Status::Exact).count();
            session.note(format_args!("{exact} of {} formulas are exact", self.files.len()));
        }
        let exit = Exit::gravest(verdicts.iter().map(exit));
        let is_finished = exit != Exit::Interrupted;
        if let Some(mut page) = page {
            page.write(|out| write_audit_page(out, &puzzle.title(), &verdicts))?;
            page.finish_or_salvage(is_finished)?;
        }
        Ok(exit.unless_failed(written.and_then(|()| output.finish_or_salvage(is_finished))))
    }

    fn judge(
        &self,
        puzzle: &dyn Instance,
        auditor: &Auditor,
        path: &Path,
        budget: &Budget,
    ) -> Result<Verdict> {
        let time =
            self.limits.timeout.unwrap_or(if self.files.len() > 1 { SHARE } else { Duration::MAX });
        let mut verdict = match input::read(path, MAX_FILE) {
            Ok(text) => auditor.audit(&text, &budget.clone().with_timeout(time))?,
            Err(error) => match error.downcast_ref::<Stop>() {
                Some(stop) => Verdict::stopped(puzzle, stop.clone()),
                None => Verdict::unreadable(puzzle, error.root_cause()),
            },
        };
        let name = input::name(path);
        if verdict.status == Status::Unreadable {
            tell(format_args!("error: cannot audit {name}: {}", verdict.reason));
        }
        verdict.file = Some(name);
        Ok(verdict)
    }

    fn write(&self, out: &mut dyn Write, verdict: &Verdict) -> io::Result<()> {
        let name = verdict.file.as_ref().filter(|_| self.files.len() > 1);
        match self.format {
            AuditFormat::Text => {
                write_audit(out, verdict, &name.map_or(String::new(), |name| format!("{name}: ")))
            }
            AuditFormat::Json => writeln!(out, "{}", serde_json::to_string(verdict)?),
            AuditFormat::Csv => Ok(()),
        }
    }
}

fn exit(verdict: &Verdict) -> Exit {
    match (verdict.status, &verdict.stop) {
        (_, Some(Stop::Interrupted)) => Exit::Interrupted,
        (Status::Exact, _) => Exit::Done,
        (Status::Wrong, _) => Exit::No,
        (Status::Stopped, _) => Exit::Stopped,
        _ => Exit::Failed,
    }
}
