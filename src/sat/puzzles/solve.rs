//! The `sat` engine.

use std::ops::ControlFlow;

use super::encodings::{encoder, scheme};
use super::size;
use crate::instance::Instance;
use crate::instance::engines::Task;
use crate::run::{Budget, End, Stats, Visitor};
use crate::sat::config::Setup;
use crate::sat::error::Result;
use crate::sat::search::enumerator::{Enumerator, timed};
use crate::sat::search::scheme::Scheme;

/// Visits the solutions of `puzzle`, which have yet to be checked.
pub(crate) fn search(
    puzzle: &dyn Instance,
    setup: Setup,
    task: Task,
    budget: &Budget,
    stats: &mut Stats,
    visit: Visitor,
) -> Result<End> {
    let setup = if task == Task::Solve { setup } else { setup.for_listing(puzzle) };
    let encoding = setup.encoding_for(puzzle);
    let scheme = timed(&mut stats.encode_seconds, || scheme(puzzle, encoding, budget))?;
    let enumerator = enumerator(puzzle, &setup, &*scheme, budget, stats)?;
    // The taught solvers get the formula as `encode` writes it.
    let is_anchored = task == Task::Solve && setup.taught().is_none();
    let enumerator = if is_anchored { enumerator.anchored() } else { enumerator };
    Ok(match enumerator.visit_all(visit)? {
        ControlFlow::Break(()) => End::Enough,
        ControlFlow::Continue(()) => End::Refuted(setup.backend().unsatisfiable(encoding)),
    })
}

/// Builds the formula of `scheme`, which is that of `setup`, if there is the memory to solve it.
pub(super) fn enumerator<'a, 's>(
    puzzle: &dyn Instance,
    setup: &'a Setup,
    scheme: &'a dyn Scheme,
    budget: &'a Budget,
    stats: &'s mut Stats,
) -> Result<Enumerator<'a, 's>> {
    budget.afford(size::bytes(encoder(puzzle, setup.encoding_for(puzzle))?.size))?;
    Enumerator::new(scheme, setup.backend(), budget, stats)
}
