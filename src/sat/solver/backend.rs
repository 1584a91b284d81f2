//! The choice of a solver.

use std::io::Write;

use super::builtin::{self, Builtin};
#[cfg(feature = "cadical")]
use super::cadical::{self, Cadical};
use super::interface::{Capabilities, SolveResult, Solver};
use super::outside::Outside;
use super::program::Program;
use super::taught::{Cdcl, Dpll, SolverObserver};
use crate::board::quoted;
use crate::run::Budget;
use crate::sat::cnf::Sink;
use crate::sat::error::Result;

/// A kind of solver, of which any number can be started.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend<'a> {
    Builtin,
    Taught(Algorithm),
    #[cfg(feature = "cadical")]
    Cadical,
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
            #[cfg(feature = "cadical")]
            Backend::Cadical => "CaDiCaL",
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
            #[cfg(feature = "cadical")]
            Backend::Cadical => cadical::CAPABILITIES,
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
            #[cfg(feature = "cadical")]
            Backend::Cadical => Box::new(Cadical::new(budget, conflict_limit)),
            Backend::Outside(program) => Box::new(Outside::new(program, lists_models, budget)),
        }
    }

    /// Solves the clauses that `load` adds, and writes the proof as DRAT, perhaps without its final
    /// empty clause. varisat stands in for a solver that writes no proofs.
    pub fn prove(
        self,
        budget: &Budget,
        load: impl FnOnce(&mut dyn Sink) -> Result,
        drat: &mut dyn Write,
    ) -> Result<SolveResult> {
        #[cfg(feature = "cadical")]
        if let Backend::Cadical = self {
            return Cadical::prove(budget, load, drat);
        }
        let mut solver = Builtin::new(budget, u64::MAX, Some(drat));
        load(&mut solver)?;
        solver.solve()
    }

    /// The reason to give when this solver finds no model of the formula in `encoding`.
    pub fn unsatisfiable(self, encoding: &str) -> String {
        match self {
            Backend::Outside(_) => format!(
                "solver {} says that the '{encoding}' formula is unsatisfiable (its word, unchecked)",
                quoted(self.name())
            ),
            _ => format!("{} found the '{encoding}' formula unsatisfiable", self.name()),
        }
    }
}
