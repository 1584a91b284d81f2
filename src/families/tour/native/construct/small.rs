//! Tours of the core and of single tiles, which are small enough to search.

use crate::families::tour::native::auto;
use crate::families::tour::puzzle::Tour;
use crate::run::{Budget, Stats, Stop};

/// One tour of a small puzzle, if it has any.
pub(super) fn find(
    tour: &Tour,
    budget: &Budget,
    stats: &mut Stats,
) -> Result<Option<Vec<u32>>, Stop> {
    let mut found = None;
    auto::solve(tour, budget, stats, &mut |path| {
        found = Some(path.to_vec());
        std::ops::ControlFlow::Break(())
    })?;
    Ok(found)
}
