//! Running a search, and numbering its steps.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use serde::Serialize;

use super::event::{Action, Event, action};
use super::solver::SolverEvent;
use super::wording::Narrator;
use crate::engine::{Engine, Error, Run};
use crate::instance::Instance;
use crate::puzzle::Puzzle;
use crate::run::{Answer, Budget, Outcome, Stop};
use crate::sat::puzzles::glossary::Glossary;

/// One step of any engine that shows its steps.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Entry<'a> {
    /// A step of `textbook` or `warnsdorff`.
    Search(Event<'a>),
    /// A step of `dpll` or `cdcl`.
    Solver(SolverEvent<'a>),
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Entry::Search(event) => event.fmt(f),
            Entry::Solver(event) => event.fmt(f),
        }
    }
}

/// Runs a native search up to its first solution, showing each step to `watch`.
///
/// `auto` stands for `warnsdorff` with tours, and else for `textbook`. A search that needs
/// more than `limit` steps, or that `watch` ends, is stopped.
pub fn trace<'a>(
    puzzle: &'a Puzzle,
    engine: Engine,
    limit: Option<u64>,
    budget: &Budget,
    watch: &mut dyn FnMut(Event<'a>) -> ControlFlow<()>,
) -> Result<Answer, Error> {
    let watch = &mut |entry| match entry {
        Entry::Search(event) => watch(event),
        Entry::Solver(_) => ControlFlow::Continue(()),
    };
    record(puzzle.instance(), engine, false, limit, budget, watch)
}

/// As [`trace`], for a puzzle of any family, and also for `dpll` and `cdcl`.
pub fn trace_of<'a>(
    puzzle: &'a dyn Instance,
    engine: Engine,
    limit: Option<u64>,
    budget: &Budget,
    watch: &mut dyn FnMut(Entry<'a>) -> ControlFlow<()>,
) -> Result<Answer, Error> {
    record(puzzle, engine, true, limit, budget, watch)
}

fn record<'a>(
    puzzle: &'a dyn Instance,
    engine: Engine,
    takes_solvers: bool,
    limit: Option<u64>,
    budget: &Budget,
    watch: &mut dyn FnMut(Entry<'a>) -> ControlFlow<()>,
) -> Result<Answer, Error> {
    let default = puzzle.traced_engines().first().filter(|_| engine == Engine::Auto);
    let engine = default.cloned().unwrap_or(engine);
    let (steps, watch) = (Cell::new(0), RefCell::new(watch));
    let next_number = || {
        if Some(steps.get()) == limit {
            return ControlFlow::Break(());
        }
        steps.set(steps.get() + 1);
        ControlFlow::Continue(steps.get())
    };
    let (mut depth, mut narrator) = (0, Narrator::default());
    let mut search = |step, caption| {
        let number = next_number()?;
        match action(&step) {
            Action::Place => depth += 1,
            Action::Back => depth -= 1,
            Action::Reject | Action::DeadEnd => {}
        }
        watch.borrow_mut()(Entry::Search(Event { number, depth, step, caption, puzzle }))
    };
    let mut solver = |step, glossary: &Arc<Glossary<'a>>| {
        let (number, glossary) = (next_number()?, glossary.clone());
        let text = narrator.tell(number, &step, &glossary);
        watch.borrow_mut()(Entry::Solver(SolverEvent { number, text, step, glossary }))
    };
    let solver = takes_solvers.then_some(&mut solver as _);
    let mut answer = Run::of(puzzle, engine).watch(budget, &mut search, solver)?;
    if let Outcome::Stopped(Stop::GaveUp(reason)) = &mut answer.outcome {
        *reason = format!("the trace was ended at its limit, after step {}", steps.get());
    }
    Ok(answer)
}

/// The line that follows the last step, unless the search was stopped.
pub fn conclusion(puzzle: &Puzzle, answer: &Answer) -> Option<String> {
    conclusion_of(puzzle.instance(), answer)
}

/// As [`conclusion`], for a puzzle of any family.
pub fn conclusion_of(puzzle: &dyn Instance, answer: &Answer) -> Option<String> {
    let goal = puzzle.goal();
    let why = match answer.engine.split(':').next() {
        Some("cdcl") => "the last conflict rests on no decision",
        _ => "every branch was explored",
    };
    match (&answer.solution, &answer.outcome) {
        (Some(solution), _) => Some(format!("{goal}: {}", puzzle.line(solution))),
        (None, Outcome::Impossible(_)) => Some(format!("no {goal}: {why}")),
        (None, _) => None,
    }
}
