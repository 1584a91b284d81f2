//! The search: ask for a model, then block it if it is a solution, or refine the formula if not.
//!
//! Only the puzzle's own variables are blocked, so each solution comes exactly once. The work is
//! done on one thread, a [`Cube`] at a time, and is the same on every run.
//!
//! With `edges`, a solver gets only so many conflicts. When they run out, a fresh one starts with
//! twice as many, the cuts so far, and a [reinforcement](super::tour::Edges::reinforce).

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use itertools::Itertools;
use web_time::Instant;

use super::cube::{Cube, Simplified};
use super::scheme::{Choice, Refinement, Scheme, scheme};
use crate::families::tour::sat::LemmaWriter;
use crate::families::tour::sat::edges::lemma::Lemma;
use crate::puzzle::{Budget, End, Puzzle, Stats, Visitor, quoted};
use crate::sat::cnf::{Cnf, Formula, Lit, Sink};
use crate::sat::config::Config;
use crate::sat::error::Result;
use crate::sat::puzzles::size::Estimate;
use crate::sat::solver::{Builtin, Outside, Solver, Verdict};

/// The most solutions that one solver blocks before its cube is split.
const CROWD: usize = 48;
/// The conflicts of the first solver on `edges`.
const PATIENCE: u64 = 4000;
/// With arcs, models can come without conflicts and without progress. Such a solver also gives up
/// once its cuts name this many places for each conflict of its patience.
const PLACES_A_CONFLICT: u64 = 8;

/// Visits the solutions of `puzzle`.
pub(crate) fn search(
    puzzle: &Puzzle,
    config: &Config,
    budget: &Budget,
    stats: &mut Stats,
    visit: Visitor,
) -> Result<End> {
    let encoding = config.encoding_for(puzzle);
    let scheme = timed(&mut stats.encode_seconds, || scheme(puzzle, encoding, budget))?;
    let mut search = Search::new(puzzle, config, &*scheme, budget, stats)?;
    let mut cubes = vec![search.whole()?];
    while let Some(mut cube) = cubes.pop() {
        if cube.found.len() > CROWD / 2 {
            cubes.extend(cube.split(&*scheme));
            continue;
        }
        match search.explore(&mut cube, visit)? {
            Explored::Exhausted => {}
            Explored::Enough => return Ok(End::Enough),
            Explored::Crowded => cubes.push(cube),
        }
    }
    Ok(End::Refuted(match &config.program {
        Some(program) => format!(
            "solver {} says that the '{encoding}' formula is unsatisfiable (its word, unchecked)",
            quoted(program)
        ),
        None => format!("varisat found the '{encoding}' formula unsatisfiable"),
    }))
}

/// Adds the time that `work` takes to `seconds`.
fn timed<T>(seconds: &mut Option<f64>, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    *seconds.get_or_insert(0.0) += began.elapsed().as_secs_f64();
    result
}

/// How the search of one cube ended.
enum Explored {
    Exhausted,
    Enough,
    Crowded,
}

pub(crate) struct Search<'a> {
    scheme: &'a dyn Scheme,
    program: Option<&'a str>,
    budget: &'a Budget,
    stats: &'a mut Stats,
    cnf: Cnf,
    variables: usize,
}

impl<'a> Search<'a> {
    /// Builds the formula.
    pub fn new(
        puzzle: &Puzzle,
        config: &'a Config,
        scheme: &'a dyn Scheme,
        budget: &'a Budget,
        stats: &'a mut Stats,
    ) -> Result<Self> {
        budget.afford(Estimate::new(puzzle, config.encoding_for(puzzle)).bytes())?;
        let mut cnf = Cnf::default();
        let mut formula = Formula::new(scheme.own().len(), &mut cnf, budget);
        timed(&mut stats.encode_seconds, || scheme.constrain(&mut formula))?;
        let variables = formula.variables;
        (stats.variables, stats.clauses) = (Some(variables as u64), Some(formula.clauses));
        stats.cuts = scheme.lazy().map(|_| 0);
        Ok(Search { scheme, program: config.program.as_deref(), budget, stats, cnf, variables })
    }

    /// A solution whose choice is not `known`, or else the lemmas that leave the formula without one.
    pub fn find_beyond(
        &mut self,
        known: BTreeSet<Choice>,
    ) -> Result<std::result::Result<Vec<u32>, Vec<Lemma>>> {
        let (mut cube, mut found) = (self.whole()?, None);
        cube.found = known;
        self.explore(&mut cube, &mut |solution| {
            found = Some(solution.to_vec());
            ControlFlow::Break(())
        })?;
        Ok(found.ok_or(cube.lemmas))
    }

    /// The whole space. An outside solver cannot be told when to give up, so it starts reinforced.
    fn whole(&self) -> Result<Cube> {
        let mut cube = Cube::default();
        if let Some(edges) = self.scheme.lazy().filter(|_| self.program.is_some()) {
            edges.reinforce(&mut cube.lemmas, 0, self.budget)?;
        }
        Ok(cube)
    }

    fn explore(&mut self, cube: &mut Cube, visit: Visitor) -> Result<Explored> {
        loop {
            let mut seconds = self.stats.solve_seconds;
            let explored = timed(&mut seconds, || self.attempt(cube, visit));
            self.stats.solve_seconds = seconds;
            if let Some(explored) = explored? {
                return Ok(explored);
            }
            cube.stalls += 1;
            if let Some(edges) = self.scheme.lazy() {
                edges.reinforce(&mut cube.lemmas, cube.stalls, self.budget)?;
            }
            *self.stats.restarts.get_or_insert(0) += 1;
        }
    }

    /// Puts the cube to one fresh solver, which may run out of patience.
    fn attempt(&mut self, cube: &mut Cube, visit: Visitor) -> Result<Option<Explored>> {
        let is_self_contained = self.scheme.lazy().is_none();
        let doubled = PATIENCE.saturating_mul(2u64.saturating_pow(cube.stalls));
        let patience = if is_self_contained { u64::MAX } else { doubled };
        let solver: Box<dyn Solver> = match self.program {
            Some(program) => Box::new(Outside::new(program, is_self_contained, self.budget)),
            None => Box::new(Builtin::new(self.budget, patience, None)),
        };
        let known = cube.consequences(&self.cnf, self.variables, self.budget)?;
        if !cube.is_whole() && self.cnf.falsified_by(&known).is_some() {
            return Ok(Some(Explored::Exhausted));
        }
        let mut solver = Simplified::new(solver, &known);
        let explored = self.converse(&mut solver, cube, patience, visit);
        if let Some(conflicts) = solver.sink.conflicts() {
            *self.stats.conflicts.get_or_insert(0) += conflicts;
        }
        explored
    }

    fn converse(
        &mut self,
        solver: &mut Simplified<dyn Solver + '_>,
        cube: &mut Cube,
        patience: u64,
        visit: Visitor,
    ) -> Result<Option<Explored>> {
        self.cnf.iter().try_for_each(|clause| solver.add(clause))?;
        cube.found.iter().try_for_each(|choice| solver.add(&blocking(choice)))?;
        let mut writer = self.scheme.lazy().map(LemmaWriter::new);
        let (mut variables, mut written) = (self.variables, 0);
        let has_arcs = cube.lemmas.contains(&Lemma::Arcs);
        let mut places = 0;
        while !has_arcs || places / PLACES_A_CONFLICT <= patience {
            if let Some(writer) = &mut writer {
                let mut formula = Formula::new(variables, solver, self.budget);
                let mut new = cube.lemmas[written..].iter();
                new.try_for_each(|lemma| writer.write(&mut formula, lemma))?;
                (variables, written) = (formula.variables, cube.lemmas.len());
            }
            let choice = match solver.sink.solve()? {
                Verdict::Model(model) => solver.choice(model, self.scheme.own()),
                Verdict::Unsatisfiable => return Ok(Some(Explored::Exhausted)),
                Verdict::OutOfPatience => return Ok(None),
            };
            let solution = self.refine(choice, cube);
            places += cube.lemmas[written..].iter().map(Lemma::cut_size).sum::<usize>() as u64;
            let Some(choice) = solution else { continue };
            for solution in self.scheme.solutions(&choice) {
                self.budget.progress.advance(1);
                if visit(&solution).is_break() {
                    return Ok(Some(Explored::Enough));
                }
            }
            solver.add(&blocking(&choice))?;
            cube.found.insert(choice);
            if cube.found.len() >= CROWD && !solver.sink.lists_by_itself() {
                return Ok(Some(Explored::Crowded));
            }
        }
        Ok(None)
    }

    /// The new solution that a model leads to, if any. The cube gains the lemmas that it yields.
    fn refine(&mut self, choice: Choice, cube: &mut Cube) -> Option<Choice> {
        let Refinement { solution, lemmas } = match self.scheme.lazy() {
            Some(edges) => edges.refine(choice),
            None => Refinement { solution: Some(choice), lemmas: Vec::new() },
        };
        self.stats.cuts = self.stats.cuts.map(|cuts| cuts + lemmas.len() as u64);
        cube.lemmas.extend(lemmas);
        solution.filter(|choice| cube.lacks(choice))
    }
}

fn blocking(choice: &Choice) -> Vec<Lit> {
    choice.iter().map(|&lit| !lit).collect_vec()
}
