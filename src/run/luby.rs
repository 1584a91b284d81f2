//! The lengths of the runs between restarts.
//!
//! M. Luby, A. Sinclair and D. Zuckerman, "Optimal Speedup of Las Vegas Algorithms", Information
//! Processing Letters 47(4), 1993.

/// The length of the run after so many `restarts`: 1, 1, 2, 1, 1, 2, 4, … times `unit`.
pub(crate) fn luby(restarts: u64, unit: u64) -> u64 {
    let mut index = restarts + 1;
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    unit.saturating_mul(index.div_ceil(2))
}
