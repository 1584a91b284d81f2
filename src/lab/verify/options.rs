//! What to ask of a file.

use std::path::PathBuf;

use crate::engine::Engine;

/// What to ask of a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The first number, 0 or 1. Without it, the majority of the solutions decides.
    pub base: Option<u32>,
    /// The file must not hold two solutions of one [class](crate::puzzle::Classes).
    pub unique: bool,
    /// The file must hold every solution, or one of every class, as this engine finds them.
    pub complete: Option<Engine>,
    /// The folder for a checked proof that a complete file is complete.
    pub certificate: Option<PathBuf>,
}
