//! Running an engine. Whatever it finds is put in printed form, checked and filtered here.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use web_time::Instant;

use super::dispatch::Job;
use super::error::Halt;
use super::{Engine, Error, Task};
use crate::check::Checker;
use crate::families::queens::native::textbook;
use crate::families::tour::native::walk::{self, Order};
use crate::puzzle::{Answer, Budget, Classes, End, Outcome, Puzzle, Stats, Step, Visitor};

/// What an answer names as its engine where a cheap proof of impossibility gave it.
const PRECHECK: &str = "precheck";

/// An engine set to work on a puzzle.
#[derive(Clone, Debug)]
pub struct Run<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) engine: Engine,
    pub(super) unique: bool,
    pub(super) shortcuts: bool,
}

impl<'a> Run<'a> {
    /// A run that takes every solution, and lets cheap proofs of impossibility answer.
    pub fn new(puzzle: &'a Puzzle, engine: Engine) -> Self {
        Run { puzzle, engine, unique: false, shortcuts: true }
    }

    /// Whether to list or count only one solution of each [class](Classes).
    pub fn unique(self, unique: bool) -> Self {
        Run { unique, ..self }
    }

    /// Whether cheap proofs of impossibility may answer in the engine's place. `auto` always keeps them.
    pub fn shortcuts(self, shortcuts: bool) -> Self {
        Run { shortcuts, ..self }
    }

    /// The engine that will do `task`. `auto` stays `auto` only where it mixes several methods.
    pub fn engine_for(&self, task: Task) -> Engine {
        match (&self.engine, self.puzzle) {
            (Engine::Auto, Puzzle::Queens(queens)) => super::queens::choose(queens, task),
            (Engine::Auto, Puzzle::Tour(_)) => super::tours::choose(self.puzzle, task),
            (engine, _) => engine.clone(),
        }
    }

    /// Finds one solution.
    pub fn solve(&self, budget: &Budget) -> Result<Answer, Error> {
        self.first_solution(budget, |job, visit| job.search(visit))
    }

    /// Visits the solutions as they are found. The answer has a count if the visitor saw them all.
    pub fn list(&self, budget: &Budget, visit: Visitor) -> Result<Answer, Error> {
        self.answer(Task::List, budget, |job| self.sift(job, |job, all| job.search(all), visit))
    }

    /// Counts the solutions. A stopped run has no count.
    pub fn count(&self, budget: &Budget) -> Result<Answer, Error> {
        self.answer(Task::Count, budget, |job| match job.count()? {
            Some(count) => Ok(Found::all(count, End::Exhausted)),
            None => self.sift(job, |job, all| job.search(all), &mut |_| ControlFlow::Continue(())),
        })
    }

    /// Shows each step of the search up to its first solution: `textbook`, or `warnsdorff` for tours.
    ///
    /// If `observer` ends the search early, the answer is stopped.
    pub fn trace(
        &self,
        budget: &Budget,
        observer: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<Answer, Error> {
        let is_tour = matches!(self.puzzle, Puzzle::Tour(_));
        let traces = |e: &Engine| *e == Engine::Textbook || (is_tour && *e == Engine::Warnsdorff);
        if !traces(&self.engine) {
            return Err(self.engine.unable("trace", "does not show its steps".to_owned(), traces));
        }
        let order = self.engine.walk_order().unwrap_or(Order::Fixed);
        self.clone().shortcuts(false).first_solution(budget, |job, visit| {
            Ok(match self.puzzle {
                Puzzle::Queens(queens) => {
                    textbook::search(queens, budget, &mut job.stats, observer, visit)?
                }
                Puzzle::Tour(tour) => {
                    walk::search(tour, order, budget, &mut job.stats, observer, visit)?
                }
            })
        })
    }

    pub(super) fn first_solution(
        &self,
        budget: &Budget,
        search: impl FnOnce(&mut Job, Visitor) -> Result<End, Halt>,
    ) -> Result<Answer, Error> {
        let mut solution = None;
        let mut keep = |found: &[u32]| {
            solution = Some(found.to_vec());
            ControlFlow::Break(())
        };
        let answer = self.answer(Task::Solve, budget, |job| self.sift(job, search, &mut keep))?;
        Ok(Answer { solution, count: None, ..answer })
    }

    fn answer(
        &self,
        task: Task,
        budget: &Budget,
        work: impl FnOnce(&mut Job) -> Result<Found, Halt>,
    ) -> Result<Answer, Error> {
        self.engine.supports(self.puzzle, task, self.unique)?;
        if let Engine::Sat(config) = &self.engine {
            // On a board this large even the cheap proofs would take long.
            config.require_buildable(self.puzzle)?;
        }
        let began = Instant::now();
        let engine = self.engine_for(task);
        let mut job = Job { run: self, task, budget, stats: Stats::default(), engine };
        let (found, engine) = match job.precheck() {
            Ok(Some(reason)) => {
                let end = End::Refuted(format!("{reason} (seen without search)"));
                (Ok(Found::all(BigUint::ZERO, end)), PRECHECK.to_owned())
            }
            Ok(None) => (work(&mut job), job.engine.to_string()),
            Err(stop) => (Err(stop.into()), job.engine.to_string()),
        };
        let Found { outcome, count } = match found {
            Ok(found) => found,
            Err(Halt::Stopped(stop)) => Found { outcome: Outcome::Stopped(stop), count: None },
            Err(Halt::Failed(error)) => return Err(error),
        };
        job.stats.seconds = Some(began.elapsed().as_secs_f64());
        Ok(Answer { engine, outcome, solution: None, count, stats: job.stats })
    }

    /// Passes on to `visit` what `search` finds: in printed form, checked, and one of each class if asked.
    fn sift(
        &self,
        job: &mut Job,
        search: impl FnOnce(&mut Job, Visitor) -> Result<End, Halt>,
        visit: Visitor,
    ) -> Result<Found, Halt> {
        let mut checker = Checker::new(self.puzzle);
        let classes = (self.unique && job.task != Task::Solve).then(|| Classes::of(self.puzzle));
        let (mut printed, mut passed, mut fault) = (Vec::new(), 0u64, None);
        let end = search(job, &mut |solution| {
            let mut solution = solution;
            if let Err(found) = checker.check(solution) {
                fault = Some(Box::new(found));
                return ControlFlow::Break(());
            }
            if let Puzzle::Tour(tour) = self.puzzle
                && !tour.is_normal(solution)
            {
                solution.clone_into(&mut printed);
                tour.normalise(&mut printed);
                solution = &printed;
            }
            if classes.as_ref().is_some_and(|classes| !classes.is_representative(solution)) {
                return ControlFlow::Continue(());
            }
            passed += 1;
            visit(solution)
        });
        if let Some(fault) = fault {
            return Err(Error::WrongSolution { engine: job.engine.to_string(), fault }.into());
        }
        match end? {
            End::Enough if passed == 0 => {
                Err(crate::puzzle::Stop::GaveUp("the step limit was reached".to_owned()).into())
            }
            End::Enough => Ok(Found { outcome: Outcome::Solved, count: None }),
            end => Ok(Found::all(passed.into(), end)),
        }
    }
}

/// What a run has established.
struct Found {
    outcome: Outcome,
    count: Option<BigUint>,
}

impl Found {
    /// The finding of a run that accounted for every solution.
    fn all(count: BigUint, end: End) -> Self {
        let outcome = match end {
            _ if count != BigUint::ZERO => Outcome::Solved,
            End::Refuted(reason) => Outcome::Impossible(reason),
            _ => Outcome::Impossible("an exhaustive search found none".to_owned()),
        };
        Found { outcome, count: Some(count) }
    }
}
