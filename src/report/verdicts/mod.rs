//! The verdicts on the files that users bring.

pub(super) mod audit;
mod gradebook;
pub(super) mod verify;
