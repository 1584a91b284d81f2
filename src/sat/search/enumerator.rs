//! Builds a formula and finds its solutions, a [`Cube`] at a time, depth first.
//!
//! What a cube yields depends on that cube alone. So the solutions, their order and the work are
//! the same on every run, and for any number of threads.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use web_time::Instant;

use super::cube::Cube;
use super::explorer::Explorer;
use super::lemmas::Lemmas;
use super::scheme::{Choice, Scheme};
use super::team;
use crate::run::{Budget, Stats, Visitor};
use crate::sat::cnf::{Cnf, Formula};
use crate::sat::error::Result;
use crate::sat::solver::backend::Backend;

/// Adds the time that `work` takes to `seconds`.
pub(crate) fn timed<T>(seconds: &mut Option<f64>, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    *seconds.get_or_insert(0.0) += began.elapsed().as_secs_f64();
    result
}

/// The end of a search for one more solution.
pub(crate) enum Beyond<'a> {
    Solution(Vec<u32>),
    /// There is none, and these lemmas leave the formula without a model.
    Nothing(Option<Box<dyn Lemmas<'a> + 'a>>),
}

/// Finds the solutions of one scheme.
pub(crate) struct Enumerator<'a, 's> {
    explorer: Explorer<'a, 's>,
    cnf: Cnf,
}

impl<'a, 's> Enumerator<'a, 's> {
    /// Builds the formula.
    pub fn new(
        scheme: &'a dyn Scheme,
        backend: Backend<'a>,
        budget: &'s Budget,
        stats: &'s mut Stats,
    ) -> Result<Self> {
        stats.cuts = scheme.lemmas().map(|_| 0);
        let explorer = Explorer { scheme, backend, variables: scheme.own().len(), budget, stats };
        Enumerator { explorer, cnf: Cnf::default() }.with(|formula| scheme.constrain(formula))
    }

    /// Adds the clauses that `write` makes.
    pub fn with(mut self, write: impl FnOnce(&mut Formula) -> Result) -> Result<Self> {
        let Explorer { variables, budget, stats, .. } = &mut self.explorer;
        let mut formula = Formula::new(*variables, &mut self.cnf, budget);
        timed(&mut stats.encode_seconds, || write(&mut formula))?;
        *variables = formula.variables;
        (stats.variables, stats.clauses) = (Some(*variables as u64), Some(self.cnf.len() as u64));
        Ok(self)
    }

    /// Keeps only the solutions with the scheme's [anchors](Scheme::anchors).
    pub fn anchored(mut self) -> Self {
        self.explorer.scheme.anchors().into_iter().for_each(|lit| self.cnf.push([lit]));
        self
    }

    /// Visits the solutions, and breaks if the visitor does. Threads start when a cube is first split.
    pub fn visit_all(self, visit: Visitor) -> Result<ControlFlow<()>> {
        self.search(|explorer, whole| {
            let mut cubes = vec![whole];
            while let Some(cube) = cubes.pop() {
                let ControlFlow::Continue(parts) = explorer.advance(cube, visit)? else {
                    return Ok(ControlFlow::Break(()));
                };
                // An outside solver may have threads or files of its own, so it runs alone.
                let is_alone =
                    explorer.budget.threads <= 1 || matches!(explorer.backend, Backend::Outside(_));
                if !is_alone && !parts.is_empty() {
                    return team::visit_all(explorer, parts, visit);
                }
                cubes.extend(parts.into_iter().rev());
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// Looks for a solution whose choice is not `known`.
    pub fn find_beyond(self, known: BTreeSet<Choice>) -> Result<Beyond<'a>> {
        let enumerator = if known.is_empty() { self.anchored() } else { self };
        enumerator.search(|explorer, mut cube| {
            let mut found = None;
            cube.found = known;
            explorer.explore(&mut cube, false, &mut |solution| {
                found = Some(solution.to_vec());
                ControlFlow::Break(())
            })?;
            Ok(found.map_or(Beyond::Nothing(cube.lemmas), Beyond::Solution))
        })
    }

    /// Gives `work` the whole space, and times it.
    fn search<T>(
        self,
        work: impl FnOnce(&mut Explorer<'a, 's>, Cube<'a>) -> Result<T>,
    ) -> Result<T> {
        let Enumerator { mut explorer, mut cnf } = self;
        let Explorer { scheme, backend, variables, budget, .. } = explorer;
        // The taught solvers get the formula as `encode` writes it.
        if budget.seed != 0 && !matches!(backend, Backend::Taught(_)) {
            cnf = cnf.shuffled(budget.seed);
        }
        let mut whole = Cube::whole(scheme, cnf, variables);
        // A solver with no conflict limit is never restarted, so it starts reinforced.
        if !backend.capabilities().conflict_limit {
            whole.lemmas.iter_mut().try_for_each(|lemmas| lemmas.reinforce(budget))?;
        }
        let mut seconds = None;
        let result = timed(&mut seconds, || work(&mut explorer, whole));
        explorer.stats.solve_seconds = seconds;
        result
    }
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
