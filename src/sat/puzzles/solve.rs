//! The `sat` engine.

use std::ops::ControlFlow;

use super::encodings::{encoder, scheme};
use super::size;
use super::symmetry::{Restorer, break_in};
use crate::instance::Instance;
use crate::instance::engines::{Job, Task};
use crate::run::{Budget, End, Stats, Visitor};
use crate::sat::config::Setup;
use crate::sat::error::Result;
use crate::sat::search::enumerator::{Enumerator, timed};
use crate::sat::search::scheme::Scheme;

/// Visits the solutions of `puzzle`, which have yet to be checked.
pub(crate) fn search(
    puzzle: &dyn Instance,
    setup: Setup,
    job: &mut Job,
    visit: Visitor,
) -> Result<End> {
    let (wants_one, stats) = (job.task == Task::Solve, &mut job.stats);
    let setup = if wants_one { setup } else { setup.for_listing(puzzle) };
    let encoding = setup.encoding_for(puzzle);
    // Each thread has a solver of its own.
    let mut budget = job.budget.clone();
    let room = budget.memory / size::bytes(encoder(puzzle, encoding)?.size).max(1);
    budget.threads = budget.threads.min(room.try_into().unwrap_or(usize::MAX));

    let scheme = timed(&mut stats.encode_seconds, || scheme(puzzle, encoding, &budget))?;
    let mut enumerator = enumerator(puzzle, &setup, &*scheme, &budget, stats)?;
    if setup.breaks_symmetry {
        enumerator = enumerator.with(|formula| break_in(formula, puzzle, &*scheme))?;
    } else if wants_one && setup.taught().is_none() {
        enumerator = enumerator.anchored();
    }
    let flow = if setup.breaks_symmetry && !wants_one {
        let (mut restorer, mut last) =
            (Restorer::new(puzzle, job.unique), Ok(ControlFlow::Continue(())));
        let flow = enumerator.visit_all(&mut |solution| {
            last = restorer.visit_class(solution, &budget, visit);
            last.clone().unwrap_or(ControlFlow::Break(()))
        });
        last.map_err(Into::into).and(flow)
    } else {
        enumerator.visit_all(visit)
    };
    Ok(match flow? {
        ControlFlow::Break(()) => End::Enough,
        ControlFlow::Continue(()) => End::Refuted(setup.backend().unsatisfiable(encoding)),
    })
}

/// Builds the formula of `scheme`, which is that of `setup`, if there is the memory to solve it.
pub(super) fn enumerator<'a, 's>(
    puzzle: &dyn Instance,
    setup: &'a Setup,
    scheme: &'a dyn Scheme,
    budget: &'s Budget,
    stats: &'s mut Stats,
) -> Result<Enumerator<'a, 's>> {
    budget.afford(size::bytes(encoder(puzzle, setup.encoding_for(puzzle))?.size))?;
    Enumerator::new(scheme, setup.backend(), budget, stats)
}
