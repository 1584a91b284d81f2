//! The verdicts on the files that users bring.

pub(super) mod audit;
pub(super) mod verify;
