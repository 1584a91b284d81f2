//! The keywords that choose an engine.

use puzzlelab::engine;
use puzzlelab::sat::NamedSolver;
use pyo3::prelude::*;

use crate::error::{Result, require, unreadable};

pub const NEEDS_FORMULA: &str =
    "encoding and break_symmetry shape a formula: use them with the engine sat, dpll or cdcl";

/// An engine, with its encoding and its solver's command.
#[pyclass(frozen, from_py_object, module = "puzzlelab._native")]
#[derive(Clone)]
pub struct Engine(pub engine::Engine);

#[pymethods]
impl Engine {
    /// Each of `solvers` is `NAME=COMMAND`.
    #[new]
    fn new(
        name: &str,
        encoding: Option<&str>,
        break_symmetry: bool,
        solvers: Vec<String>,
    ) -> Result<Self> {
        let mut engine: engine::Engine = name.trim().parse()?;
        let setup = engine.sat_setup();
        require(setup.is_some() || encoding.is_none() && !break_symmetry, NEEDS_FORMULA)?;
        if let Some((encoding, setup)) = encoding.zip(setup) {
            require(setup.encoding.is_none(), "the engine's name has an encoding already")?;
            let name = engine.to_string();
            let (algorithm, solver) = name.split_at(name.find('@').unwrap_or(name.len()));
            engine = format!("{algorithm}:{encoding}{solver}").parse()?;
        }
        let engine = engine.with_solvers(&named(&solvers)?);
        Ok(Engine(if break_symmetry { engine.breaking_symmetry() } else { engine }))
    }

    fn has_formula(&self) -> bool {
        self.0.sat_setup().is_some()
    }
}

impl Engine {
    /// Whether it runs an outside solver.
    pub fn starts_programs(&self) -> bool {
        self.0.sat_setup().is_some_and(|setup| setup.program.is_some())
    }
}

/// The solvers that these definitions name.
pub fn named(solvers: &[String]) -> Result<Vec<NamedSolver>> {
    solvers.iter().map(|text| text.parse().map_err(unreadable("solver", text))).collect()
}
