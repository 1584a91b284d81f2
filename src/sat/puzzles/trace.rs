//! `dpll` and `cdcl` up to their first model, with an observer.

use std::ops::ControlFlow;
use std::sync::Arc;

use itertools::Itertools;

use super::encodings::encoder;
use super::glossary::Glossary;
use crate::instance::Instance;
use crate::instance::engines::Job;
use crate::run::{End, Stop, Visitor};
use crate::sat::cnf::Lit;
use crate::sat::config::Setup;
use crate::sat::error::{Error, Result};
use crate::sat::search::enumerator::timed;
use crate::sat::solver::interface::SolveResult;
use crate::sat::solver::taught::SolverStep;

/// Receives each step of a solver with its formula, and may end the search with `Break`.
pub(crate) type SolverWatcher<'w, 'a> =
    &'w mut dyn FnMut(SolverStep, &Arc<Glossary<'a>>) -> ControlFlow<()>;

/// Shows each step of the [taught](Setup::taught) solver of `setup`, and visits what it finds.
pub(crate) fn trace<'a>(
    puzzle: &'a dyn Instance,
    setup: &Setup,
    Job { budget, stats, .. }: &mut Job,
    watcher: SolverWatcher<'_, 'a>,
    visit: Visitor,
) -> Result<End> {
    let encoding = setup.encoding_for(puzzle);
    if !encoder(puzzle, encoding)?.is_self_contained {
        let obstacle = "cannot be traced, as it adds clauses while it solves";
        return Err(Error::unfit(encoding, obstacle, puzzle.export_encoding().to_owned()));
    }
    let build = || Glossary::new(puzzle, encoding, setup.breaks_symmetry, budget);
    let glossary = Arc::new(timed(&mut stats.encode_seconds, build)?);
    stats.variables = Some(glossary.variables as u64);
    stats.clauses = Some(glossary.cnf().len() as u64);

    let mut observer = |step| match watcher(step, &glossary) {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err(Stop::step_limit().into()),
    };
    let algorithm = setup.taught().expect("only a taught solver is traced");
    let mut solver = algorithm.start(budget, u64::MAX, Some(&mut observer));
    glossary.cnf().iter().try_for_each(|clause| solver.add(clause))?;
    let result = timed(&mut stats.solve_seconds, || solver.solve());
    stats.add_solver(&solver.work());
    let SolveResult::Model(model) = result? else {
        return Ok(End::Refuted(setup.backend().unsatisfiable(encoding)));
    };
    let is_chosen = |lit: &Lit| lit.is_positive() && lit.index() < glossary.scheme.own().len();
    let choice = model.into_iter().filter(is_chosen).sorted().collect_vec();
    let _ = glossary.scheme.solutions(&choice).iter().try_for_each(|solution| visit(solution));
    Ok(End::Enough)
}
