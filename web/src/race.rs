//! A comparison, whose summary goes to the page as it grows.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use puzzlelab::engine::Task;
use puzzlelab::instance::Instance;
use puzzlelab::lab::compare::{self, Case, Finding, Plan, Trial};
use puzzlelab::puzzle::Stats;
use puzzlelab::report::{Export, Setting, Study};
use serde::Deserialize;
use serde_json::{Value, json};
use web_time::Instant;

use crate::host::{PAUSE, budget, tell};
use crate::puzzle::Setup;

type AnyPuzzle = Arc<dyn Instance>;

/// Up to so many puzzles, the summary is sent after each. It takes longer to write with every one.
const FEW: usize = 50;
/// A run that is shorter than this is repeated, until the repeats have taken [`SAMPLE`].
const SHORT: Duration = Duration::from_millis(100);
const SAMPLE: Duration = Duration::from_millis(10);

#[derive(Deserialize)]
pub struct Race {
    puzzle: Setup,
    specs: Vec<String>,
    task: Task,
    engines: Vec<String>,
    unique: bool,
    seconds: Option<f64>,
    /// The command line that does the same.
    command: String,
}

impl Race {
    fn plan(&self) -> Result<Plan<AnyPuzzle>> {
        ensure!(!self.specs.is_empty(), "give sizes, such as 4..10");
        ensure!(!self.engines.is_empty(), "choose at least one engine");
        let [specs, engines] =
            [&self.specs, &self.engines].map(|all| Vec::from_iter(all.iter().map(String::as_str)));
        let (kind, options) = (self.puzzle.kind()?, self.puzzle.options());
        let cases = compare::cases(kind, &specs, &options, &mut self.puzzle.folder())?;
        let mut plan = Plan::of(cases, &engines, self.task, self.unique)?;
        plan.skip_larger = true;
        Ok(plan)
    }

    pub fn run(self) -> Result<Value> {
        let plan = self.plan()?;
        let seconds = self.seconds.filter(|&seconds| seconds > 0.0);
        let limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let limit = limit.context("the time limit is a number of seconds above 0")?;
        let setting = Setting {
            version: env!("CARGO_PKG_VERSION"),
            cpu: "WebAssembly".to_owned(),
            command: self.command,
            seed: 0,
            timeout_seconds: limit.as_secs_f64(),
            max_memory: budget().memory,
            threads: 1,
        };
        let mut runner = |case: &Case<AnyPuzzle>, trial: &Trial| {
            tell(json!({"running": format!("{}, {}", case.heading(), trial.engine)}));
            measure(trial, &*case.puzzle, limit)
        };
        let mut study = Study { plan: &plan, setting, results: Vec::new() };
        let mut shown = Instant::now();
        for result in plan.comparisons(&mut runner) {
            study.results.push(result);
            if study.results.len() <= FEW || shown.elapsed() > 5 * PAUSE {
                tell(json!({"standings": standings(&study)?}));
                shown = Instant::now();
            }
        }
        standings(&study)
    }
}

/// Carries out a trial. A browser compiles code when it first runs it, and its clock may tick only
/// every millisecond, so the times of a short run are the means of its repeats.
fn measure(trial: &Trial, puzzle: &dyn Instance, limit: Duration) -> Finding {
    let budget = budget();
    let run = || trial.perform_on(puzzle, &budget.clone().with_timeout(limit));
    let began = Instant::now();
    let mut finding = run();
    if !finding.ending.is_finished() || began.elapsed() >= SHORT {
        return finding;
    }
    let (began, mut repeats) = (Instant::now(), Vec::new());
    while began.elapsed() < SAMPLE || repeats.is_empty() {
        repeats.push(run().stats);
    }
    let mean = |time: fn(&Stats) -> Option<f64>| {
        Some(repeats.iter().map(time).sum::<Option<f64>>()? / repeats.len() as f64)
    };
    finding.stats.seconds = mean(|stats| stats.seconds);
    finding.stats.encode_seconds = mean(|stats| stats.encode_seconds);
    finding.stats.solve_seconds = mean(|stats| stats.solve_seconds);
    finding
}

fn standings(study: &Study<AnyPuzzle>) -> Result<Value> {
    let (mut page, mut csv) = (Vec::new(), Vec::new());
    study.write_summary(&mut page)?;
    study.to_results().write(&mut csv, Export::Csv)?;
    Ok(json!({"page": String::from_utf8(page)?, "csv": String::from_utf8(csv)?}))
}
