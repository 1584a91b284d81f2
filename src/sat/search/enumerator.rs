//! Ask for a model, then block it if it is a solution, or refine the formula if it is not.
//!
//! Only the puzzle's own variables are blocked, so each solution comes exactly once. The work is
//! done on one thread, a [`Cube`] at a time, and is the same on every run.
//!
//! On a formula that is not self-contained, a solver gets only so many conflicts. When they run
//! out, a fresh one starts with twice as many, and with the lemmas so far [reinforced](Lemmas::reinforce).

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use web_time::Instant;

use super::cube::{Cube, Simplified};
use super::lemmas::Lemmas;
use super::scheme::{Choice, Scheme, blocking_clause};
use crate::run::{Budget, Stats, Visitor};
use crate::sat::cnf::{Cnf, Formula, Sink};
use crate::sat::error::Result;
use crate::sat::solver::backend::Backend;
use crate::sat::solver::interface::{SolveResult, Solver};

/// The most solutions that one solver blocks before its cube is split.
const MAX_BLOCKED: usize = 48;
/// The conflicts that the first solver gets, on a formula that is not self-contained.
const FIRST_CONFLICT_LIMIT: u64 = 4000;

/// Adds the time that `work` takes to `seconds`.
pub(crate) fn timed<T>(seconds: &mut Option<f64>, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    *seconds.get_or_insert(0.0) += began.elapsed().as_secs_f64();
    result
}

/// How the search of one cube ended.
enum Explored {
    /// It has no more solutions.
    Exhausted,
    /// The visitor wants no more.
    Enough,
    /// It has [`MAX_BLOCKED`] solutions, and must be split.
    Full,
}

/// The end of a search for one more solution.
pub(crate) enum Beyond<'a> {
    Solution(Vec<u32>),
    /// There is none, and these lemmas leave the formula without a model.
    Nothing(Option<Box<dyn Lemmas<'a> + 'a>>),
}

/// Finds the solutions of one scheme.
pub(crate) struct Enumerator<'a, 's> {
    scheme: &'a dyn Scheme,
    backend: Backend<'a>,
    budget: &'a Budget,
    stats: &'s mut Stats,
    cnf: Cnf,
    variables: usize,
}

impl<'a, 's> Enumerator<'a, 's> {
    /// Builds the formula.
    pub fn new(
        scheme: &'a dyn Scheme,
        backend: Backend<'a>,
        budget: &'a Budget,
        stats: &'s mut Stats,
    ) -> Result<Self> {
        let mut cnf = Cnf::default();
        let mut formula = Formula::new(scheme.own().len(), &mut cnf, budget);
        timed(&mut stats.encode_seconds, || scheme.constrain(&mut formula))?;
        let variables = formula.variables;
        (stats.variables, stats.clauses) = (Some(variables as u64), Some(formula.clauses));
        stats.cuts = scheme.lemmas().map(|_| 0);
        Ok(Enumerator { scheme, backend, budget, stats, cnf, variables })
    }

    /// Keeps only the solutions with the scheme's [anchors](Scheme::anchors).
    pub fn anchored(mut self) -> Self {
        self.scheme.anchors().into_iter().for_each(|lit| self.cnf.push([lit]));
        self
    }

    /// Visits the solutions, and breaks if the visitor does.
    pub fn visit_all(mut self, visit: Visitor) -> Result<ControlFlow<()>> {
        let mut cubes = vec![self.whole()?];
        while let Some(mut cube) = cubes.pop() {
            if cube.found.len() > MAX_BLOCKED / 2 {
                cubes.extend(cube.split(self.scheme));
                continue;
            }
            match self.explore(&mut cube, visit)? {
                Explored::Exhausted => {}
                Explored::Enough => return Ok(ControlFlow::Break(())),
                Explored::Full => cubes.push(cube),
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Looks for a solution whose choice is not `known`.
    pub fn find_beyond(mut self, known: BTreeSet<Choice>) -> Result<Beyond<'a>> {
        if known.is_empty() {
            self = self.anchored();
        }
        let (mut cube, mut found) = (self.whole()?, None);
        cube.found = known;
        self.explore(&mut cube, &mut |solution| {
            found = Some(solution.to_vec());
            ControlFlow::Break(())
        })?;
        Ok(found.map_or(Beyond::Nothing(cube.lemmas), Beyond::Solution))
    }

    /// The whole space. A solver with no conflict limit is never restarted, so it starts reinforced.
    fn whole(&self) -> Result<Cube<'a>> {
        let mut cube = Cube::whole(self.scheme);
        if !self.backend.capabilities().conflict_limit {
            cube.lemmas.iter_mut().try_for_each(|lemmas| lemmas.reinforce(0, self.budget))?;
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
            cube.restarts += 1;
            if let Some(lemmas) = &mut cube.lemmas {
                lemmas.reinforce(cube.restarts, self.budget)?;
            }
            *self.stats.restarts.get_or_insert(0) += 1;
        }
    }

    /// Puts the cube to one fresh solver. Gives `None` if that reaches its limit.
    fn attempt(&mut self, cube: &mut Cube, visit: Visitor) -> Result<Option<Explored>> {
        let solver = self.backend.start(self.budget, conflict_limit(cube), self.lists_models(cube));
        let known = cube.consequences(&self.cnf, self.variables, self.budget)?;
        if !cube.is_whole() && self.cnf.falsified_by(&known).is_some() {
            return Ok(Some(Explored::Exhausted));
        }
        let mut solver = Simplified::new(solver, &known);
        let explored = self.solve_and_refine(&mut solver, cube, visit);
        self.stats.add_solver(&solver.sink.work());
        explored
    }

    /// Whether the solver lists the models by itself, so that blocking clauses cost it nothing.
    fn lists_models(&self, cube: &Cube) -> bool {
        cube.lemmas.is_none() && self.backend.capabilities().lists_models
    }

    fn solve_and_refine(
        &mut self,
        solver: &mut Simplified<dyn Solver + '_>,
        cube: &mut Cube,
        visit: Visitor,
    ) -> Result<Option<Explored>> {
        let (scheme, limit) = (self.scheme, conflict_limit(cube));
        self.cnf.iter().try_for_each(|clause| solver.add(clause))?;
        cube.found.iter().try_for_each(|choice| solver.add(&blocking_clause(scheme, choice)))?;
        cube.lemmas.iter_mut().for_each(|lemmas| lemmas.rewind());
        let mut variables = self.variables;
        loop {
            if let Some(lemmas) = &mut cube.lemmas {
                if lemmas.is_stalled(limit) {
                    return Ok(None);
                }
                let mut formula = Formula::new(variables, solver, self.budget);
                lemmas.write_new(&mut formula)?;
                variables = formula.variables;
            }
            let choice = match solver.sink.solve()? {
                SolveResult::Model(model) => solver.choice(model, scheme.own()),
                SolveResult::Unsatisfiable => return Ok(Some(Explored::Exhausted)),
                SolveResult::ConflictLimit => return Ok(None),
            };
            let Some(choice) = self.refine(choice, cube) else { continue };
            for solution in scheme.solutions(&choice) {
                self.budget.progress.advance(1);
                if visit(&solution).is_break() {
                    return Ok(Some(Explored::Enough));
                }
            }
            solver.add(&blocking_clause(scheme, &choice))?;
            cube.found.insert(choice);
            if cube.found.len() >= MAX_BLOCKED && !self.lists_models(cube) {
                return Ok(Some(Explored::Full));
            }
        }
    }

    /// The new solution that a model leads to, if any. The cube gains the lemmas that it yields.
    fn refine(&mut self, choice: Choice, cube: &mut Cube) -> Option<Choice> {
        let solution = match &mut cube.lemmas {
            None => Some(choice),
            Some(lemmas) => {
                let before = lemmas.count();
                let solution = lemmas.refine(choice);
                *self.stats.cuts.get_or_insert(0) += (lemmas.count() - before) as u64;
                solution
            }
        };
        solution.filter(|choice| cube.lacks(choice))
    }
}

/// The conflicts that the cube's next solver gets.
fn conflict_limit(cube: &Cube) -> u64 {
    let doubled = FIRST_CONFLICT_LIMIT.saturating_mul(2u64.saturating_pow(cube.restarts));
    if cube.lemmas.is_some() { doubled } else { u64::MAX }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::cnf::{Block, Lit};

    /// Every subset of seven items, in which no clause mentions a variable.
    struct Subsets;

    impl Scheme for Subsets {
        fn own(&self) -> Block {
            Block::leading(7)
        }

        fn name(&self, index: usize) -> String {
            index.to_string()
        }

        fn constrain(&self, _formula: &mut Formula) -> Result {
            Ok(())
        }

        fn solutions(&self, choice: &[Lit]) -> Vec<Vec<u32>> {
            vec![choice.iter().map(|lit| lit.index() as u32).collect()]
        }

        fn choice(&self, _solution: &[u32]) -> Option<Choice> {
            None
        }
    }

    #[test]
    fn solutions_that_contain_one_another_each_come_once() {
        let (budget, mut stats, mut found) = (Budget::default(), Stats::default(), Vec::new());
        let enumerator = Enumerator::new(&Subsets, Backend::Builtin, &budget, &mut stats).unwrap();
        let end = enumerator.visit_all(&mut |solution| {
            found.push(solution.to_vec());
            ControlFlow::Continue(())
        });
        assert!(end.unwrap().is_continue());
        assert_eq!((found.len(), BTreeSet::from_iter(found).len()), (128, 128));
    }
}
