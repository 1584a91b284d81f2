//! The choice of a solver.

use super::builtin::{self, Builtin};
use super::interface::{Capabilities, Solver};
use super::outside::Outside;
use super::program::Program;
use super::taught::{Cdcl, Dpll, SolverObserver};
use crate::board::quoted;
use crate::run::Budget;

/// A kind of solver, of which any number can be started.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend<'a> {
    Builtin,
    Taught(Algorithm),
    Outside(Program<'a>),
}

/// A solver as it is taught.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algorithm {
    Dpll,
    Cdcl,
}

impl Algorithm {
    pub fn name(self) -> &'static str {
        match self {
            Algorithm::Dpll => "dpll",
            Algorithm::Cdcl => "cdcl",
        }
    }

    /// A solver with no clauses yet.
    pub fn start<'a>(
        self,
        budget: &'a Budget,
        conflict_limit: u64,
        observer: Option<SolverObserver<'a>>,
    ) -> Box<dyn Solver + 'a> {
        match self {
            Algorithm::Dpll => Box::new(Dpll::new(budget, observer)),
            Algorithm::Cdcl => Box::new(Cdcl::new(budget, conflict_limit, observer)),
        }
    }
}

impl<'a> Backend<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Backend::Builtin => builtin::NAME,
            Backend::Taught(algorithm) => algorithm.name(),
            Backend::Outside(program) => program.name,
        }
    }

    pub fn capabilities(self) -> Capabilities {
        match self {
            Backend::Builtin => builtin::CAPABILITIES,
            Backend::Taught(algorithm) => Capabilities {
                incremental: true,
                conflict_limit: algorithm == Algorithm::Cdcl,
                ..Capabilities::default()
            },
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
            Backend::Taught(algorithm) => algorithm.start(budget, conflict_limit, None),
            Backend::Outside(program) => Box::new(Outside::new(program, lists_models, budget)),
        }
    }

    /// The reason to give when this solver finds no model of the formula in `encoding`.
    pub fn unsatisfiable(self, encoding: &str) -> String {
        match self {
            Backend::Builtin | Backend::Taught(_) => {
                format!("{} found the '{encoding}' formula unsatisfiable", self.name())
            }
            Backend::Outside(_) => format!(
                "solver {} says that the '{encoding}' formula is unsatisfiable (its word, unchecked)",
                quoted(self.name())
            ),
        }
    }
}
