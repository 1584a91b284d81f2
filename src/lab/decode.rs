//! The checked solutions in a solver's answer to an exported formula.

use std::collections::HashSet;
use std::ops::ControlFlow;

use crate::instance::AsInstance;
use crate::instance::checker::Checker;
use crate::run::{Budget, Outcome, Stop, Visitor};
use crate::sat::{Claim, Error, Export};

/// What a solver's answer amounts to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded {
    /// Solved, impossible on the solver's word, or stopped if the solver gave up.
    pub outcome: Outcome,
    /// The solutions that were visited.
    pub solutions: u64,
    /// Those that were left out because they repeat an earlier one.
    pub repeats: u64,
}

/// Visits each solution in the text of a solver's `answer` once, checked and in printed form.
///
/// A model that is no solution, which a changed formula may have, is [`Error::NoSolution`].
pub fn decode(
    export: &Export<impl AsInstance>,
    answer: &str,
    budget: &Budget,
    visit: Visitor,
) -> Result<Decoded, Error> {
    let puzzle = export.instance();
    let (mut checker, mut seen) = (Checker::of(puzzle), HashSet::new());
    let (mut repeats, mut wrong) = (0, None);
    let claim = export.visit_models(answer, budget, &mut |solution, line| {
        if let Err(fault) = checker.check(solution) {
            wrong = Some(Error::NoSolution { line, fault: fault.to_string() });
            return ControlFlow::Break(());
        }
        let mut solution = solution.to_vec();
        puzzle.normalise(&mut solution);
        if seen.contains(&solution) {
            repeats += 1;
            return ControlFlow::Continue(());
        }
        let flow = visit(&solution);
        seen.insert(solution);
        flow
    })?;
    let outcome = match claim {
        Claim::Satisfiable => Outcome::Solved,
        Claim::Unsatisfiable => Outcome::Impossible(
            "the solver says that the formula is unsatisfiable (its word, unchecked)".to_owned(),
        ),
        Claim::Unknown => {
            Outcome::Stopped(Stop::GaveUp("the solver's answer is \"unknown\"".to_owned()))
        }
    };
    wrong.map_or(Ok(Decoded { outcome, solutions: seen.len() as u64, repeats }), Err)
}
