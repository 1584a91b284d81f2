//! A step of `dpll` or `cdcl`, in words and as JSON.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;
use serde::ser::SerializeMap;

use crate::sat::cnf::Lit;
use crate::sat::puzzles::glossary::Glossary;
use crate::sat::solver::taught::SolverStep;

/// One step of `dpll` or `cdcl`. Its literals are in its serialised form, numbered as in an export.
#[derive(Clone, Debug)]
pub struct SolverEvent<'a> {
    /// The number of the step, from 1.
    pub number: u64,
    pub(crate) text: String,
    pub(crate) step: SolverStep,
    pub(crate) glossary: Arc<Glossary<'a>>,
}

impl fmt::Display for SolverEvent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Serialize for SolverEvent<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (action, literal, level, clause) = match &self.step {
            SolverStep::Decide { literal, level } => ("decide", Some(literal), Some(level), None),
            SolverStep::Propagate { literal, level, clause, .. } => {
                ("propagate", Some(literal), Some(level), Some(clause))
            }
            SolverStep::Conflict { clause, .. } => ("conflict", None, None, Some(clause)),
            SolverStep::Learn { clause } => ("learn", None, None, Some(clause)),
            SolverStep::Backjump { level } => ("backjump", None, Some(level), None),
        };
        let numbers = |clause: &[Lit]| clause.iter().map(|lit| lit.to_dimacs()).collect_vec();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("step", &self.number)?;
        map.serialize_entry("action", action)?;
        literal.iter().try_for_each(|lit| map.serialize_entry("literal", &lit.to_dimacs()))?;
        level.iter().try_for_each(|level| map.serialize_entry("level", level))?;
        clause.iter().try_for_each(|clause| map.serialize_entry("clause", &numbers(clause)))?;
        map.serialize_entry("text", &self.text)?;
        map.end()
    }
}
