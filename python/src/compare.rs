//! Several engines on the same puzzles, one run after another in this process.

use clap::ValueEnum;
use itertools::Itertools;
use puzzlelab::engine::Task;
use puzzlelab::lab::compare::{Case, Comparison, Origins, Plan, Program, Trial};
use puzzlelab::os::cpu_name;
use puzzlelab::puzzle::quoted;
use puzzlelab::report::{Export, Setting, Study};
use pyo3::prelude::*;

use crate::engine::{NEEDS_FORMULA, named};
use crate::error::{Failure, Result, require, unreadable, written};
use crate::limits::Limits;
use crate::words::{self, AnyPuzzle, Disk};
use crate::worker;

/// What to run. Programs are `LABEL=COMMAND`, and solvers `NAME=COMMAND`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    puzzles: Vec<String>,
    task: String,
    engines: Vec<String>,
    programs: Vec<String>,
    solvers: Vec<String>,
    runs: u32,
    unique: bool,
    break_symmetry: bool,
    skip_larger: bool,
}

/// The comparison as JSON, as a table and as a page, and the notes of the puzzles' readers.
#[pyfunction]
pub fn compare(
    py: Python,
    request: Request,
    limits: Limits,
) -> PyResult<(String, String, String, Vec<String>)> {
    worker::run(py, move |leader| {
        let mut disk = Disk::default();
        let plan = request.plan(&mut disk)?;
        let mut runner = |case: &Case<AnyPuzzle>, trial: &Trial| {
            trial.perform_on(&*case.puzzle, &limits.watched(leader))
        };
        let results = plan.comparisons(&mut runner).collect();
        let study = Study { plan: &plan, setting: setting(&limits), results };
        let json = export(&study, Export::Json)?;

        let plan = &told_apart(plan.clone());
        let results = study.results.into_iter().zip(&plan.cases);
        let results = results.map(|(result, case)| Comparison { case, ..result }).collect();
        let study = Study { plan, setting: study.setting, results };
        let page = written(|out| study.write_summary(out))?;
        Ok((json, export(&study, Export::Table)?, page, disk.notes))
    })
}

impl Request {
    fn plan(&self, disk: &mut Disk) -> Result<Plan<AnyPuzzle>> {
        let task = Task::from_str(&self.task, true).map_err(|_| {
            Failure::Bad(format!("unknown task {}: use solve, list or count", quoted(&self.task)))
        })?;
        require(!self.unique || task != Task::Solve, "unique goes with the task list or count")?;
        let program = |text: &String| text.parse().map_err(unreadable("program", text));
        let programs: Vec<Program> = self.programs.iter().map(program).try_collect()?;
        let is_engine = |name: &&str| programs.iter().all(|program| program.label() != *name);
        let engines = self.engines.iter().map(String::as_str).filter(is_engine).collect_vec();

        let mut origins = Origins::default();
        let mut plan = Plan::of(self.cases(disk, &mut origins)?, &engines, task, self.unique)?;
        if engines.is_empty() && !self.engines.is_empty() {
            plan.entrants.clear();
        }
        require(!self.break_symmetry || plan.entrants.iter().any(|e| e.is_sat()), NEEDS_FORMULA)?;
        plan.define_solvers(&named(&self.solvers)?);
        programs.into_iter().try_for_each(|program| plan.add_program(program))?;
        (plan.runs, plan.skip_larger) = (self.runs, self.skip_larger);
        (plan.breaks_symmetry, plan.origins) = (self.break_symmetry, origins);
        Ok(plan)
    }

    fn cases(&self, disk: &mut Disk, origins: &mut Origins) -> Result<Vec<Case<AnyPuzzle>>> {
        require(!self.puzzles.is_empty(), "there is no puzzle to compare the engines on")?;
        let mut cases = Vec::new();
        for line in &self.puzzles {
            // Each line numbers its ranges from 0, and has no more of them than cases.
            let (own, before) = (words::several(line, disk, origins)?, cases.len());
            let renumbered = |case: Case<_>| Case { range: case.range.map(|n| n + before), ..case };
            cases.extend(own.into_iter().map(renumbered));
        }
        Ok(cases)
    }
}

/// The plan for a reader. A heading has no options, so where two are alike, all the words stand in
/// the place of a file's name.
fn told_apart(mut plan: Plan<AnyPuzzle>) -> Plan<AnyPuzzle> {
    let headings = plan.cases.iter().counts_by(Case::heading);
    for case in plan.cases.iter_mut().filter(|case| headings[&case.heading()] > 1) {
        case.file = case.puzzle.title().split_once(' ').map(|(_, rest)| rest.to_owned());
    }
    plan
}

fn setting(limits: &Limits) -> Setting {
    let budget = limits.budget();
    Setting {
        version: env!("CARGO_PKG_VERSION"),
        cpu: cpu_name().unwrap_or_else(|| std::env::consts::ARCH.to_owned()),
        command: "puzzlelab.compare".to_owned(),
        seed: budget.seed,
        timeout_seconds: limits.timeout.as_secs_f64(),
        max_memory: budget.memory,
        threads: budget.threads,
    }
}

fn export(study: &Study<AnyPuzzle>, format: Export) -> Result<String> {
    written(|out| study.to_results().write(out, format))
}
