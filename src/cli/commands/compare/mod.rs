//! `compare`: several engines on the same puzzles, timed and cross-checked.

mod child;
mod invocation;
mod setting;
mod worker;

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::engine::{SolverArgs, SymmetryArgs};
use crate::cli::exit::{Exit, tell};
use crate::cli::output::{Output, OutputArgs};
use crate::cli::puzzle::{Inputs, PuzzleOptions, kind_parser};
use crate::cli::session::LimitArgs;
use crate::cli::{claims, watch};
use crate::engine::Task;
use crate::instance::{Instance, Kind};
use crate::lab::compare::{self, Case, CrossCheck, Ending, Plan, Program, Trial};
use crate::report::{Export, Exporter, Study, Tone};
use child::Launcher;
pub use invocation::{Invocation, Relaunch};
pub use worker::Worker;

type AnyPuzzle = Arc<dyn Instance>;

// clap turns `{n}` into a line break, so a style reset, which shows as nothing, splits it in these texts.
const PROGRAM_HELP: &str = "\
One more engine: your own program, as in 'mine=python3 queens.py {\x1b[0mn}'. Also {w}, {h} and {file} \
are filled in, and the size is a line on its input. It runs with your rights";

const EXAMPLES: &str = "\
Examples:
  puzzlelab compare queens 4..12 --task count --report queens.html
  puzzlelab compare tour 10 14 20 --piece zebra --closed --engines backtrack,sat --runs 5
  puzzlelab compare queens 6..11 --task list --program 'mine=python3 queens.py {\x1b[0mn}'
  puzzlelab compare queens *.param --engines backtrack,sat,sat:product@cadical --format csv";

/// Time several engines on the same puzzles, and check that they agree
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("timeout", |arg| arg.default_value("10").help("The time limit of each run")))]
#[command(mut_arg("threads", |arg| arg.default_value("1").help("The threads of each run")))]
pub struct Compare {
    /// The kind of puzzle
    #[arg(ignore_case = true, value_parser = kind_parser())]
    kind: &'static Kind,
    /// Sizes, ranges of square boards such as 4..12, and files
    #[arg(value_name = "SPEC", required = true, allow_negative_numbers = true)]
    specs: Vec<String>,
    #[command(flatten)]
    options: PuzzleOptions,
    /// What the engines do
    #[arg(long, ignore_case = true, default_value = "solve")]
    task: Task,
    /// The engines, such as backtrack,sat,sat:product@cadical [default: backtracking against SAT]
    #[arg(long, short, alias = "engine", value_name = "A,B,…", value_delimiter = ',')]
    engines: Vec<String>,
    #[arg(long = "program", value_name = "LABEL=COMMAND", help = PROGRAM_HELP)]
    programs: Vec<Program>,
    #[command(flatten)]
    solvers: SolverArgs,
    #[command(flatten)]
    symmetry: SymmetryArgs,
    /// How often to run each engine on each puzzle; each run takes the next seed
    #[arg(long, value_name = "R", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000))]
    runs: u32,
    /// List or count only one solution of each class
    #[arg(long)]
    unique: bool,
    /// Let an engine that reaches a limit skip the larger sizes of that range
    #[arg(long)]
    skip_larger: bool,
    /// Also write a page with charts, the table and a solution
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// How to show the results
    #[arg(long, short, ignore_case = true, default_value = "table")]
    format: Export,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Compare {
    pub fn run(self, invocation: &Invocation) -> Result<Exit> {
        let plan = self.plan()?;
        let page = self.output.open_report(self.report.as_deref())?;
        let mut output = self.output.open()?;
        // From here on the limits are those of each child. This process only listens for Ctrl-C.
        watch::lift_memory_limit();
        let session = LimitArgs { quiet: true, ..LimitArgs::default() }.start();
        let setting = setting::describe(&invocation.arguments, &self.limits, &session.budget);
        let launcher = Launcher::new(invocation.relaunch()?, &setting, &session.budget);
        let mut study = Study { plan: &plan, setting: setting.clone(), results: Vec::new() };

        let exporter = output.write(|out| Exporter::write_head(out, self.format, &study))?;
        let written = self.measure(&mut study, &launcher, &exporter, &mut output);
        let is_finished = !study.was_interrupted() && study.results.len() == plan.cases.len();
        // The rows and the page are each saved, whatever becomes of the other.
        let written = written.and_then(|()| {
            output.write(|out| exporter.write_foot(out, &study))?;
            output.finish_or_salvage(is_finished)
        });
        if let Some(mut page) = page {
            page.write(|out| study.write_page(out))?;
            page.finish_or_salvage(is_finished)?;
        }
        written?;
        self.conclude(&study);
        Ok(exit(&study))
    }

    fn plan(&self) -> Result<Plan<AnyPuzzle>> {
        if self.unique && self.task == Task::Solve {
            bail!("--unique goes with --task list or --task count");
        }
        let specs: Vec<_> = self.specs.iter().map(String::as_str).collect();
        let cases = compare::cases(self.kind, &specs, &self.options.given(), &mut Inputs)?;
        let is_label = |name: &&str| self.programs.iter().any(|program| program.label() == *name);
        let names = self.engines.iter().map(|name| name.trim());
        let engines: Vec<_> = names.filter(|name| !is_label(name)).collect();
        let mut plan = Plan::of(cases, &engines, self.task, self.unique)?;
        if engines.is_empty() && !self.engines.is_empty() {
            plan.entrants.clear();
        }
        plan.define_solvers(self.solvers.for_engines(plan.entrants.iter().map(|e| &e.engine))?);
        plan.breaks_symmetry =
            self.symmetry.is_broken_by(plan.entrants.iter().map(|e| &e.engine))?;
        for program in &self.programs {
            plan.add_program(program.clone())?;
            // No output may replace a script or what it reads.
            let mut files = program.words().iter().map(Path::new).filter(|path| path.is_file());
            files.try_for_each(claims::input)?;
        }
        (plan.runs, plan.skip_larger) = (self.runs, self.skip_larger);
        Ok(plan)
    }

    /// Runs the plan, and writes the rows of each puzzle as soon as it is done.
    fn measure(
        &self,
        study: &mut Study<AnyPuzzle>,
        launcher: &Launcher,
        exporter: &Exporter,
        output: &mut Output,
    ) -> Result<()> {
        let bar = self.progress_bar(study.plan);
        let mut runner = |case: &Case<AnyPuzzle>, trial: &Trial| {
            bar.set_message(format!("{}: {}", case.heading(), trial.engine));
            launcher.run(&*case.puzzle, trial, &|| bar.tick())
        };
        for result in study.plan.comparisons(&mut runner) {
            let write = |out: &mut dyn Write| exporter.write_rows(out, study, &result);
            let written = bar.suspend(|| output.write(write).and_then(|()| output.flush()));
            study.results.push(result);
            bar.inc(1);
            written?;
        }
        Ok(())
    }

    /// A bar that draws itself only where standard error is a terminal, and leaves no trace.
    fn progress_bar(&self, plan: &Plan<AnyPuzzle>) -> ProgressBar {
        match ProgressStyle::with_template("{elapsed_precise} [{bar:20}] {pos}/{len} {wide_msg}") {
            Ok(style) if !self.limits.quiet => ProgressBar::new(plan.cases.len() as u64)
                .with_style(style.progress_chars("=> "))
                .with_finish(ProgressFinish::AndClear),
            _ => ProgressBar::hidden(),
        }
    }

    /// Gives on standard error what the user may not have seen of the verdict.
    fn conclude(&self, study: &Study<AnyPuzzle>) {
        let is_printed =
            matches!(self.format, Export::Table | Export::Markdown) && self.output.output.is_none();
        let is_seen = is_printed && std::io::stdout().is_terminal();
        let is_needed = |tone| match tone {
            Tone::Bad => !is_seen,
            Tone::Unsure => !is_seen && !self.limits.quiet,
            Tone::Good => !is_printed && !self.limits.quiet,
        };
        study.verdict().into_iter().filter(|r| is_needed(r.tone)).for_each(|r| tell(r.text));
    }
}

fn exit(study: &Study<AnyPuzzle>) -> Exit {
    let any = |test: fn(&Ending) -> bool| study.all_rows().any(|row| test(&row.finding.ending));
    match study.cross_check() {
        CrossCheck::Disagreed(_) => Exit::No,
        _ if study.was_interrupted() => Exit::Interrupted,
        _ if any(|ending| matches!(ending, Ending::Failed(_))) => Exit::Failed,
        _ if any(Ending::is_finished) => Exit::Done,
        _ => Exit::Stopped,
    }
}
