//! A count cut into units, for shards and checkpoints.

use super::name::Engine;
use crate::run::{Budget, Stats, Stop};

/// Units of work whose counts add up to a puzzle's. Stored files depend on their order.
pub(crate) trait Split {
    /// The engine that counts them.
    fn engine(&self) -> Engine;

    /// The name and version that stored files give this split.
    fn name(&self) -> &'static str;

    /// The number of units.
    fn units(&self) -> usize;

    /// Counts `units`, on any threads, and passes each with its count to `done`.
    fn count(
        &self,
        units: &[usize],
        budget: &Budget,
        stats: &mut Stats,
        done: Done,
    ) -> Result<(), Stop>;
}

/// Receives a finished unit and its count.
pub(crate) type Done<'a> = &'a (dyn Fn(usize, u128) + Sync);
