//! `compare`: several engines on the same puzzles, timed and cross-checked.

mod child;
mod invocation;
mod setting;
mod shown;
mod worker;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;

use crate::cli::engine::{SolverArgs, SymmetryArgs};
use crate::cli::exit::{Exit, tell};
use crate::cli::output::{Output, OutputArgs};
use crate::cli::puzzle::{Inputs, PuzzleOptions, kind_parser};
use crate::cli::session::LimitArgs;
use crate::cli::{claims, watch};
use crate::engine::Task;
use crate::instance::{Instance, Kind};
use crate::lab::compare::{self, Case, Log, Origins, Plan, Program, Trial};
use crate::lab::shard::Shard;
use crate::puzzle::{Budget, Stop};
use crate::report::{Export, Exporter, Setting, Study};
use child::Launcher;
pub use invocation::{Invocation, Relaunch};
pub use shown::Shown;
pub use worker::Worker;

type AnyPuzzle = Arc<dyn Instance>;

/// With more runs than this, tiny ones share a process, which takes longer to start than they do.
const MANY_RUNS: usize = 200;

// clap turns `{n}` into a line break, so a style reset, which shows as nothing, splits it in these texts.
const PROGRAM_HELP: &str = "\
One more engine: your own program, as in 'mine=python3 queens.py {\x1b[0mn}'. Also {w}, {h} and {file} \
are filled in, and the size is a line on its input. It runs with your rights";

const EXAMPLES: &str = "\
Examples:
  puzzlelab compare queens 4..12 --task count --report queens.html
  puzzlelab compare tour 10 14 20 --piece zebra --closed --engines backtrack,sat --runs 5
  puzzlelab compare queens 6..11 --task list --program 'mine=python3 queens.py {\x1b[0mn}'
  puzzlelab compare queens *.param --engines backtrack,sat,sat:product@cadical --format csv
  puzzlelab compare queens study/* --jobs 2 --checkpoint study.log --report study.html";

/// Time several engines on the same puzzles, and check that they agree
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("timeout", |arg| arg.default_value("10").help("The time limit of each run")))]
#[command(mut_arg("threads", |arg| arg.default_value("1").help("The threads of each run")))]
pub struct Compare {
    /// The kind of puzzle
    #[arg(ignore_case = true, value_parser = kind_parser())]
    kind: &'static Kind,
    /// Sizes, ranges such as 4..12 or 3x10..3x40, files, and folders of files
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
    /// How many runs go on at once. They share --max-memory, and may slow each other
    #[arg(long, short, value_name = "J", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// Add each run to this file as it ends, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Take only every K-th puzzle from the I-th on; merge joins the parts' JSON results
    #[arg(long, value_name = "I/K")]
    shard: Option<Shard>,
    /// Also write a page with the summary, plots, the table and a solution
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// How to show the results [default: table; a terminal gets only the summary of a long one]
    #[arg(long, short, ignore_case = true)]
    format: Option<Export>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Compare {
    pub fn run(self, invocation: &Invocation) -> Result<Exit> {
        let mut plan = self.plan()?;
        if let Some(path) = &self.checkpoint {
            claims::output("--checkpoint", path)?;
        }
        let page = self.output.open_report(self.report.as_deref())?;
        let mut output = self.output.open()?;
        // From here on the limits are those of each child. This process only listens for Ctrl-C.
        watch::lift_memory_limit();
        let user = LimitArgs { quiet: true, ..LimitArgs::default() }.start().budget;
        let setting = setting::describe(&invocation.arguments, &self.limits, plan.jobs, &user);
        let log = self.split_and_resume(&mut plan, &setting)?;
        let reuses = plan.cases.len() * plan.entrants.len() * plan.runs as usize > MANY_RUNS;
        let launcher = Launcher::new(invocation.relaunch()?, &setting, reuses, &user);
        let mut hosts = log.iter().flat_map(Log::hosts).cloned().collect_vec();
        if log.as_ref().is_none_or(|log| !plan.is_finished_in(log)) {
            hosts.push(setting::host(&setting));
        }
        let recorded = setting::across(&hosts, &setting);
        let mut study = Study { plan: &plan, setting: recorded, results: Vec::new() };
        if plan.jobs > 1 && plan.jobs * setting.threads > user.threads {
            self.note(format!(
                "note: the jobs need more than the {} cores, so times will be longer",
                user.threads
            ));
        }

        let shown = Shown::choose(self.format, &output, &study.to_results(), self.limits.quiet);
        let head = |format| output.write(|out| Exporter::write_head(out, format, &study));
        let exporter = shown.rows().map(head).transpose()?;
        let rows = exporter.as_ref().map(|exporter| (exporter, &mut output));
        let written = self.measure(&mut study, &launcher, log.as_ref(), &user, rows);
        let is_finished = !study.was_interrupted() && written.is_ok();
        // The rows, the page and the checkpoint are each saved, whatever becomes of the others.
        let logged = log.map_or(Ok(()), Log::close);
        let written = written.and_then(|()| {
            output.write(|out| match exporter {
                Some(exporter) => exporter.write_foot(out, &study),
                None => shown.write(out, &study.to_results()),
            })?;
            output.finish_or_salvage(is_finished)
        });
        if let Some(mut page) = page {
            page.write(|out| study.write_page(out))?;
            page.finish_or_salvage(is_finished)?;
        }
        logged?;
        written?;
        Ok(shown.conclude(&study.to_results()))
    }

    fn plan(&self) -> Result<Plan<AnyPuzzle>> {
        if self.unique && self.task == Task::Solve {
            bail!("--unique goes with --task list or --task count");
        }
        let specs: Vec<_> = self.specs.iter().map(|spec| self.unfold(spec)).try_collect()?;
        let specs: Vec<_> = specs.iter().flatten().map(String::as_str).collect();
        let (options, mut origins) = (self.options.given(), Origins::default());
        let cases = compare::cases(
            self.kind,
            &specs,
            &options,
            &mut origins.noting(&mut Inputs, self.kind, &options),
        )?;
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
        (plan.jobs, plan.origins) = (self.jobs.into(), origins);
        Ok(plan)
    }

    /// `spec`, or the files of the folder that it names, in order and without the hidden ones.
    fn unfold(&self, spec: &str) -> Result<Vec<String>> {
        if (self.kind.is_size)(spec) || !Path::new(spec).is_dir() {
            return Ok(vec![spec.to_owned()]);
        }
        let name = claims::shown(spec.as_ref());
        let mut outputs =
            [&self.checkpoint, &self.report, &self.output.output].into_iter().flatten();
        if let Some(path) = outputs.find(|path| is_shown_in(path, spec.as_ref())) {
            let path = claims::shown(path);
            bail!(
                "{path} would be read as a puzzle of the folder {name} next time: put it elsewhere"
            );
        }
        let entries = fs::read_dir(spec).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries = entries.with_context(|| format!("cannot read the folder {name}"))?;
        let files = entries.iter().map(fs::DirEntry::path);
        let files = files.filter(|path| !is_hidden(path) && !path.is_dir()).sorted();
        let files = files.map(|path| path.to_string_lossy().into_owned()).collect_vec();
        ensure!(!files.is_empty(), "the folder {name} has no files");
        Ok(files)
    }

    /// Keeps the plan to its shard, and opens the checkpoint.
    fn split_and_resume(
        &self,
        plan: &mut Plan<AnyPuzzle>,
        setting: &Setting,
    ) -> Result<Option<Log>> {
        if self.shard.is_none() && self.checkpoint.is_none() {
            return Ok(None);
        }
        let mut protocol = setting::with_limits(plan.protocol(), &self.limits, setting);
        if let Some(shard) = self.shard {
            plan.keep_shard(shard, protocol.clone());
            protocol = protocol.with("--shard", shard);
        }
        let Some(path) = &self.checkpoint else { return Ok(None) };
        let log = Log::open(path, &protocol, &setting::host(setting))?;
        if log.recalled() > 0 {
            self.note(format!(
                "resuming: {} holds {} of the runs",
                claims::shown(path),
                log.recalled()
            ));
        }
        Ok(Some(log))
    }

    /// Runs the plan, and writes the rows of each puzzle as soon as it is done. If that fails, the runs stop.
    fn measure(
        &self,
        study: &mut Study<AnyPuzzle>,
        launcher: &Launcher,
        log: Option<&Log>,
        user: &Budget,
        mut rows: Option<(&Exporter, &mut Output)>,
    ) -> Result<()> {
        let (plan, mut written) = (study.plan, Ok(()));
        let bar = self.progress_bar(plan);
        let runner = |case: &Case<AnyPuzzle>, trial: &Trial| {
            bar.set_message(claims::shown(
                format!("{}: {}", case.heading(), trial.engine).as_ref(),
            ));
            launcher.run(&*case.puzzle, trial)
        };
        plan.side_by_side(log, &runner, &mut |result| {
            if let Some((exporter, output)) = rows.as_mut().filter(|_| written.is_ok()) {
                let is_terminal = output.is_terminal();
                let mut write = || {
                    output.write(|out| exporter.write_rows(out, study, &result))?;
                    output.flush()
                };
                written = if is_terminal { bar.suspend(write) } else { write() };
                if written.is_err() {
                    user.halt(Stop::Interrupted);
                }
            }
            study.results.push(result);
            bar.inc(1);
        });
        written
    }

    /// A bar that draws itself only where standard error is a terminal, and leaves no trace.
    fn progress_bar(&self, plan: &Plan<AnyPuzzle>) -> ProgressBar {
        let template = "{elapsed_precise} [{bar:20}] {pos}/{len} {wide_msg}";
        let bar = match ProgressStyle::with_template(template) {
            Ok(style) if !self.limits.quiet => ProgressBar::new(plan.positions().count() as u64)
                .with_style(style.progress_chars("=> "))
                .with_finish(ProgressFinish::AndClear),
            _ => return ProgressBar::hidden(),
        };
        bar.enable_steady_tick(Duration::from_millis(200));
        bar
    }

    fn note(&self, line: String) {
        if !self.limits.quiet {
            tell(line);
        }
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether the output `path` would be among the puzzles of `folder`.
fn is_shown_in(path: &Path, folder: &Path) -> bool {
    let real = |folder: &Path| folder.canonicalize().ok();
    let parent = Path::new(".").join(path).parent().and_then(real);
    let is_inside = parent.is_some() && parent == real(folder);
    is_inside && path != Path::new("-") && !is_hidden(path)
}
