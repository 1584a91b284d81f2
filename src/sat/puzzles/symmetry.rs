//! `--break-symmetry`: the solver sees few solutions of each class, and the lab restores the rest.

use std::ops::ControlFlow;

use hashbrown::HashSet;

use crate::instance::Instance;
use crate::instance::classes::Classes;
use crate::run::{Budget, Stop, Visitor};
use crate::sat::cnf::Formula;
use crate::sat::error::{Error, Result};
use crate::sat::search::scheme::Scheme;

/// Writes the formula of an export.
pub(super) fn constrain(
    formula: &mut Formula,
    puzzle: &dyn Instance,
    scheme: &dyn Scheme,
    breaks_symmetry: bool,
) -> Result {
    scheme.constrain(formula)?;
    if breaks_symmetry { break_in(formula, puzzle, scheme) } else { Ok(()) }
}

/// Writes the clauses that break the puzzle's symmetries. Fails if its family has none.
pub(super) fn break_in(
    formula: &mut Formula,
    puzzle: &dyn Instance,
    scheme: &dyn Scheme,
) -> Result {
    formula.comment("lex-leader clauses keep at least one solution of each class")?;
    let before = formula.clauses;
    scheme.break_symmetry(formula)?;
    if formula.clauses == before && puzzle.maps().is_empty() {
        let kind = puzzle.kind();
        return Err(Error::Refused(format!(
            "--break-symmetry does not go with {kind}, which has no symmetry to break"
        )));
    }
    Ok(())
}

/// Turns the solutions that are left into their classes, each once.
pub(super) struct Restorer<'a> {
    classes: Classes<'a>,
    /// The representatives so far.
    seen: HashSet<Vec<u32>>,
    /// Whether only those are wanted.
    unique: bool,
}

impl<'a> Restorer<'a> {
    pub fn new(puzzle: &'a dyn Instance, unique: bool) -> Self {
        Restorer { classes: Classes::of_instance(puzzle), seen: HashSet::new(), unique }
    }

    /// Visits the class of `solution`, unless it has had its turn.
    pub fn visit_class(
        &mut self,
        solution: &[u32],
        budget: &Budget,
        visit: Visitor,
    ) -> std::result::Result<ControlFlow<()>, Stop> {
        let representative = self.classes.representative(solution);
        if !self.seen.insert(representative.clone()) {
            return Ok(ControlFlow::Continue(()));
        } else if self.unique {
            return Ok(visit(&representative));
        }
        for (step, member) in (1..).zip(self.classes.distinct_members(&representative)) {
            budget.poll(step)?;
            if visit(&member).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
