//! The choice of a solver.

use super::builtin::{self, Builtin};
use super::interface::{Capabilities, Solver};
use super::outside::Outside;
use super::program::Program;
use crate::board::quoted;
use crate::os::Template;
use crate::run::Budget;

/// A kind of solver, of which any number can be started.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend<'a> {
    Builtin,
    Outside(Program<'a>),
}

impl<'a> Backend<'a> {
    /// The installed `program`, which `command` may define, or else the built-in solver.
    pub fn new(program: Option<&'a str>, command: Option<&'a Template>) -> Self {
        program.map_or(Backend::Builtin, |name| Backend::Outside(Program { name, command }))
    }

    pub fn name(self) -> &'a str {
        match self {
            Backend::Builtin => builtin::NAME,
            Backend::Outside(program) => program.name,
        }
    }

    pub fn capabilities(self) -> Capabilities {
        match self {
            Backend::Builtin => builtin::CAPABILITIES,
            Backend::Outside(program) => program.capabilities(),
        }
    }

    /// A solver with no clauses yet. It ignores an option that its capabilities lack.
    ///
    /// With `lists_models`, the only clauses to come after the first model are those that block models.
    pub fn start(
        self,
        budget: &'a Budget,
        conflict_limit: u64,
        lists_models: bool,
    ) -> Box<dyn Solver + 'a> {
        match self {
            Backend::Builtin => Box::new(Builtin::new(budget, conflict_limit, None)),
            Backend::Outside(program) => Box::new(Outside::new(program, lists_models, budget)),
        }
    }

    /// The reason to give when this solver finds no model of the formula in `encoding`.
    pub fn unsatisfiable(self, encoding: &str) -> String {
        match self {
            Backend::Builtin => {
                format!("{} found the '{encoding}' formula unsatisfiable", self.name())
            }
            Backend::Outside(_) => format!(
                "solver {} says that the '{encoding}' formula is unsatisfiable (its word, unchecked)",
                quoted(self.name())
            ),
        }
    }
}
