//! Proofs that no tour exists, and their wording.

pub(super) mod explain;
pub(super) mod held_karp;
pub(crate) mod linear;
mod separator;
pub(super) mod wording;
