//! What a comparison runs, and the loop that runs it: each puzzle, each engine, each repeat.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use serde_json::json;

use super::case::Case;
use super::cross_check::{CrossCheck, Examiner, Runner};
use super::finding::{Ending, Finding};
use super::program::{Program, ProgramError};
use super::row::{self, Entrant, Row};
use super::study::log::Log;
use super::study::origins::Origins;
use super::study::protocol::Protocol;
use super::trial::Trial;
use crate::engine::{Engine, Error, Task};
use crate::instance::AsInstance;
use crate::lab::shard::Shard;
use crate::puzzle::Puzzle;
use crate::sat::NamedSolver;

/// For a range and an engine, the position of the first puzzle on which it reached a limit.
pub(super) type Outgrown = Mutex<HashMap<(usize, usize), usize>>;

/// The puzzles, the engines and the task. Every engine can do the task on every puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan<P = Puzzle> {
    /// The puzzles.
    pub cases: Vec<Case<P>>,
    /// The engines.
    pub entrants: Vec<Entrant>,
    /// What the engines do.
    pub task: Task,
    /// Whether they take only one solution of each class.
    pub unique: bool,
    /// Whether the SAT engines get lex-leader clauses.
    pub breaks_symmetry: bool,
    /// How often each engine runs on each puzzle. Each run takes the next seed.
    pub runs: u32,
    /// Whether an engine that reaches a limit skips the rest of that range.
    pub skip_larger: bool,
    /// How many runs [`Plan::side_by_side`] keeps going at once.
    pub jobs: usize,
    /// How the puzzles' files were generated.
    pub origins: Origins,
    part: Option<(Shard, Protocol)>,
    solvers: Vec<NamedSolver>,
    programs: Vec<Program>,
}

/// The result for one puzzle.
#[derive(Clone, Debug)]
pub struct Comparison<'a, P = Puzzle> {
    /// The puzzle.
    pub case: &'a Case<P>,
    /// A row for each engine that an interruption did not stop.
    pub rows: Vec<Row>,
    /// Whether the engines that finished agree.
    pub check: CrossCheck,
    /// Whether the user stopped the comparison here.
    pub interrupted: bool,
}

impl Plan {
    /// A plan of one run each. Without any `engines`, it sets backtracking against SAT.
    pub fn new(
        cases: Vec<Case>,
        engines: &[&str],
        task: Task,
        unique: bool,
    ) -> Result<Self, Error> {
        Plan::of(cases, engines, task, unique)
    }

    /// Its [comparisons](Plan::comparisons).
    pub fn run<'a>(&'a self, runner: Runner) -> impl Iterator<Item = Comparison<'a>> {
        self.comparisons(runner)
    }
}

impl<P: AsInstance> Plan<P> {
    /// As [`Plan::new`], for puzzles of any family.
    pub fn of(
        cases: Vec<Case<P>>,
        engines: &[&str],
        task: Task,
        unique: bool,
    ) -> Result<Self, Error> {
        for case in &cases {
            Engine::Auto.supports_instance(case.puzzle.instance(), task, unique)?;
        }
        let enter = |&name: &&str| {
            let engine: Engine = name.parse()?;
            for case in &cases {
                engine.supports_instance(case.puzzle.instance(), task, unique)?;
            }
            Ok(Entrant { name: name.to_owned(), engine })
        };
        let entrants = match engines {
            [] => usual_engines(&cases, task).iter().flat_map(enter).collect(),
            _ => engines.iter().unique().map(enter).collect::<Result<_, Error>>()?,
        };
        let (origins, solvers, programs) = Default::default();
        Ok(Plan {
            cases,
            entrants,
            task,
            unique,
            breaks_symmetry: false,
            runs: 1,
            skip_larger: false,
            jobs: 1,
            origins,
            part: None,
            solvers,
            programs,
        })
    }

    /// Lets each engine `sat@NAME` run the one of `solvers` with that name.
    pub fn define_solvers(&mut self, solvers: &[NamedSolver]) {
        self.solvers = solvers.to_vec();
    }

    /// Makes `program` the last engine. Every puzzle must have what its placeholders stand for.
    pub fn add_program(&mut self, program: Program) -> Result<(), ProgramError> {
        let name = program.label().to_owned();
        if self.entrants.iter().any(|entrant| entrant.name == name) {
            return Err(ProgramError::RepeatedLabel(name));
        }
        for case in &self.cases {
            program.words_for(case.puzzle.instance(), case.file.as_deref())?;
        }
        self.entrants.push(Entrant { engine: Engine::Program(name.clone()), name });
        self.programs.push(program);
        Ok(())
    }

    /// Keeps the comparison to every Kth puzzle. Shards merge only if they have the same `protocol`.
    pub fn keep_shard(&mut self, shard: Shard, protocol: Protocol) {
        self.part = Some((shard, protocol));
    }

    pub(crate) fn part(&self) -> Option<&(Shard, Protocol)> {
        self.part.as_ref()
    }

    /// The positions of the puzzles that are run: all, or those of its shard.
    pub fn positions(&self) -> impl Iterator<Item = usize> + use<P> {
        self.part().map_or(Shard::WHOLE, |part| part.0).units(self.cases.len())
    }

    /// What it runs. The caller adds the limits.
    pub fn protocol(&self) -> Protocol {
        let mut puzzles = crc32fast::Hasher::new();
        for case in &self.cases {
            puzzles.update((case.puzzle.instance().to_text() + "\n").as_bytes());
        }
        let programs = self.programs.iter().map(|program| json!(program.words()));
        Protocol::default()
            .with("puzzles", format!("{} (checksum {:08x})", self.cases.len(), puzzles.finalize()))
            .with("--engines", self.entrants.iter().map(|entrant| &entrant.name).join(","))
            .with("--program", programs.format(" "))
            .with("--solver", self.solvers.iter().map(|solver| json!(solver)).format(" "))
            .with("--task", self.task)
            .with_flag("--unique", self.unique)
            .with_flag("--break-symmetry", self.breaks_symmetry)
            .with_flag("--skip-larger", self.skip_larger)
            .with("--runs", self.runs)
            .with("--jobs", self.jobs)
    }

    /// Compares the engines on one puzzle after another, until the end or an interruption.
    pub fn comparisons<'a>(&'a self, runner: Runner<P>) -> impl Iterator<Item = Comparison<'a, P>> {
        let outgrown = Outgrown::default();
        let comparisons = self.positions().map(move |position| {
            let case = &self.cases[position];
            let runs = (0..self.entrants.len())
                .map(|engine| Some(self.runs_of(position, engine, &outgrown, None, runner)));
            let runs = runs.take_while_inclusive(|runs| !was_interrupted(runs)).collect();
            self.conclude(case, runs, runner)
        });
        comparisons.take_while_inclusive(|comparison| !comparison.interrupted)
    }

    /// The runs of one engine on the puzzle at `position`, up to the first that does not finish.
    pub(super) fn runs_of(
        &self,
        position: usize,
        engine: usize,
        outgrown: &Outgrown,
        log: Option<&Log>,
        runner: Runner<P>,
    ) -> Vec<Finding> {
        let case = &self.cases[position];
        let series = case.range.filter(|_| self.skip_larger).map(|range| (range, engine));
        let outgrown = || outgrown.lock().unwrap_or_else(PoisonError::into_inner);
        let is_skipped =
            series.is_some_and(|series| outgrown().get(&series).is_some_and(|&at| at < position));
        let trial = self.trial(case, &self.entrants[engine].name);
        let runs = (0..self.runs.max(1)).map(|run| {
            let trial = Trial { run, ..trial.clone() };
            let mut run = || if is_skipped { Ending::Skipped.into() } else { runner(case, &trial) };
            match log {
                Some(log) => log.timed_run(position, &trial, run),
                None => run(),
            }
        });
        let runs = runs.take_while_inclusive(|run| run.ending.is_finished()).collect_vec();
        if let Some(series) = series.filter(|_| runs.iter().any(|run| run.ending.is_at_limit())) {
            outgrown().entry(series).and_modify(|at| *at = position.min(*at)).or_insert(position);
        }
        runs
    }

    /// Sums up and cross-checks the runs of each engine. One that has none was not reached.
    pub(super) fn conclude<'a>(
        &'a self,
        case: &'a Case<P>,
        all_runs: Vec<Option<Vec<Finding>>>,
        runner: Runner<P>,
    ) -> Comparison<'a, P> {
        let interrupted = all_runs.iter().any(was_interrupted);
        let (mut rows, mut claims) = (Vec::with_capacity(all_runs.len()), Vec::new());
        for (entrant, runs) in self.entrants.iter().zip(all_runs) {
            let mut runs = runs.unwrap_or_default();
            runs.pop_if(|run| run.ending == Ending::Interrupted);
            if !runs.is_empty() {
                rows.push(Row::new(entrant, &runs));
            }
            // An engine whose runs differ has made several claims, and disagrees with itself.
            runs.retain(|run| run.ending.is_finished());
            runs.dedup_by(|a, b| a.agrees_with(b));
            claims.extend(runs.into_iter().map(|run| (entrant, run)));
        }
        let trial = &|engine: &str| self.trial(case, engine);
        let mut examiner = Examiner { unique: self.unique, case, trial, runner, interrupted };
        let check = examiner.examine(&claims, &mut rows);
        row::rank(&mut rows);
        Comparison { case, rows, check, interrupted: examiner.interrupted }
    }

    fn trial(&self, case: &Case<P>, engine: &str) -> Trial {
        let program = self.programs.iter().find(|program| program.label() == engine).cloned();
        Trial {
            engine: engine.to_owned(),
            task: self.task,
            unique: self.unique,
            breaks_symmetry: self.breaks_symmetry,
            run: 0,
            bucket: None,
            solvers: self.solvers.clone(),
            file: program.as_ref().and(case.file.clone()),
            program,
        }
    }
}

/// Whether the user kept an engine from ending its runs, or from beginning them.
pub(super) fn was_interrupted(runs: &Option<Vec<Finding>>) -> bool {
    runs.as_ref().is_none_or(|runs| runs.iter().any(|run| run.ending == Ending::Interrupted))
}

/// Tuned backtracking and SAT, with the method that a course would teach where it stands a chance.
fn usual_engines(cases: &[Case<impl AsInstance>], task: Task) -> &'static [&'static str] {
    let has_files = cases.iter().any(|case| case.file.is_some());
    let first = cases.first().map(|case| case.puzzle.instance());
    first.map_or(&["backtrack", "sat"], |puzzle| puzzle.usual_engines(task, has_files))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::compare::cross_check::{Disagreement, Flaw};
    use crate::lab::compare::listing::Listing;

    /// Compares two made-up engines, which list the numbers that `lists` gives for their names.
    fn witness(task: Task, lists: fn(&str) -> Vec<u32>) -> (String, Flaw, Vec<u32>) {
        let case = Case::new("queens 1".parse().unwrap());
        let plan = Plan::new(vec![case], &["textbook", "backtrack"], task, false).unwrap();
        let mut runner = |_: &Case, trial: &Trial| {
            let (numbers, mut listing) = (lists(&trial.engine), Listing::new(trial.bucket));
            numbers.iter().for_each(|&number| listing.add(&[number]));
            let listing = (trial.task == Task::List).then_some(listing);
            Finding { count: Some(numbers.len().to_string()), listing, ..Ending::Solved.into() }
        };
        match plan.run(&mut runner).next().unwrap().check {
            CrossCheck::Disagreed(Disagreement { witness: Some(w), .. }) => {
                (w.engine, w.flaw, w.solution)
            }
            check => panic!("{check:?}"),
        }
    }

    #[test]
    fn one_missing_solution_in_a_long_list_is_found() {
        let lists =
            |name: &str| (0..200_000).filter(|&n| n != 150_000 || name != "textbook").collect();
        for task in [Task::List, Task::Count] {
            assert_eq!(witness(task, lists), ("textbook".to_owned(), Flaw::Lacks, vec![150_000]));
        }
    }

    #[test]
    fn equal_counts_do_not_hide_different_sets() {
        let lists = |name: &str| if name == "textbook" { vec![1, 2] } else { vec![1, 3] };
        let (engine, flaw, solution) = witness(Task::List, lists);
        assert!(flaw == Flaw::Lacks && !lists(&engine).contains(&solution[0]));
    }

    #[test]
    fn a_repeat_is_blamed_on_the_longer_list() {
        let lists = |name: &str| if name == "textbook" { vec![1, 2] } else { vec![1, 2, 1] };
        assert_eq!(witness(Task::List, lists), ("backtrack".to_owned(), Flaw::Repeats, vec![1]));
    }
}
