//! A solver that a user defines by a command.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::builtin;
use crate::os::{CommandError, Template};

pub(super) const CNF: &str = "{cnf}";
pub(super) const RESULT: &str = "{result}";
pub(super) const SEED: &str = "{seed}";

/// The solver of `sat@NAME`, read from `NAME=COMMAND`.
///
/// The command is split into words as a shell would split it, and runs without one, with the
/// caller's rights. `{cnf}` is the formula's file, which otherwise comes last. `{result}` is a file
/// for the answer, and `{seed}` the budget's seed.
///
/// ```
/// use puzzlelab::engine::Engine;
/// use puzzlelab::sat::NamedSolver;
///
/// let stable: NamedSolver = "stable=cadical --sat {cnf}".parse()?;
/// let engine = "sat@stable".parse::<Engine>()?.with_solvers(&[stable]);
/// assert_eq!(engine.to_string(), "sat@stable");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedSolver {
    name: String,
    pub(crate) command: Template,
}

impl NamedSolver {
    /// What follows the `@` in an engine's name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl FromStr for NamedSolver {
    type Err = CommandError;

    fn from_str(text: &str) -> Result<Self, CommandError> {
        let (name, command) = Template::define(text, &[CNF, RESULT, SEED])?;
        if name.eq_ignore_ascii_case(builtin::NAME) {
            return Err(CommandError::BadName("is that of the built-in solver: choose another"));
        } else if name.contains(',') {
            return Err(CommandError::BadName("has a comma, which separates engines"));
        }
        Ok(NamedSolver { name, command })
    }
}
