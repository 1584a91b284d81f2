//! From a SAT solver's model of someone's formula to a solution, without that formula.
//!
//! Unless a numbering is given, the first usual one that spells a valid solution holds for the file.

use std::collections::HashSet;

use crate::format::solutions::Entry;
use crate::instance::Instance;
use crate::instance::checker::Checker;
use crate::lab::numbering::{Numbering, Vocabularies, exported, usual, vocabularies};
use crate::run::{Budget, Stop};

/// The most puzzle variables that a model may have.
pub(super) const MOST_VARIABLES: usize = 1 << 22;

/// Replaces the literals in `entry` by the solution that they spell, or says why that is not known.
pub(super) fn decode<'a>(
    puzzle: &'a dyn Instance,
    numbering: &mut Option<Numbering<'a>>,
    may_infer: bool,
    entry: &mut Entry,
    budget: &Budget,
) -> Result<(), String> {
    let codes = std::mem::take(&mut entry.places);
    let held: HashSet<u64> = codes
        .iter()
        .filter(|&&code| code > 0 && code % 2 == 0)
        .map(|&code| u64::from(code / 2))
        .collect();
    let last = codes.iter().max().map_or(0, |&code| u64::from(code / 2));
    // A model that names no false variable lists only the true ones.
    let known = if codes.iter().any(|code| code % 2 == 1) { last } else { u64::MAX };
    if numbering.is_none() && may_infer {
        let vocabularies = vocabularies(puzzle, MOST_VARIABLES, budget).unwrap_or_default();
        *numbering = infer(puzzle, &vocabularies, &held, [last, known], budget).unwrap_or(None);
    }
    let Some(numbering) = numbering else {
        return Err(format!(
            "this model of {last} variables spells no solution in any usual numbering: if it is whole, `verify` takes --variables or --map"
        ));
    };
    if let Some(number) = numbering.numbers.iter().max().filter(|&&number| number > known) {
        return Err(format!(
            "this model is cut off: it ends at variable {last}, and the puzzle's go up to {number}"
        ));
    }
    match numbering.vocabulary.spell(&numbering.choice(|number| held.contains(&number))) {
        Ok(solution) => entry.places = solution,
        Err(reason) => entry.defect(entry.lines[0], reason),
    }
    Ok(())
}

/// The numbering of a model whose variables go up to `last`, and have values up to `known`.
fn infer<'a>(
    puzzle: &dyn Instance,
    vocabularies: &Vocabularies<'a>,
    held: &HashSet<u64>,
    [last, known]: [u64; 2],
    budget: &Budget,
) -> Result<Option<Numbering<'a>>, Stop> {
    let mut checker = Checker::of(puzzle);
    let mut is_right = |numbering: &Numbering| {
        let solution =
            || numbering.vocabulary.spell(&numbering.choice(|number| held.contains(&number)));
        numbering.numbers.iter().all(|&number| number <= known)
            && solution().is_ok_and(|solution| checker.check(&solution).is_ok())
    };
    let mut plainest = None;
    for span in
        vocabularies.iter().filter(|vocabulary| vocabulary.len() as u64 <= known).flat_map(usual)
    {
        budget.check()?;
        plainest.get_or_insert_with(|| span.from(1));
        if let Some(right) = span
            .firsts(if known == last { last } else { 0 })
            .map(|first| span.from(first))
            .find(&mut is_right)
        {
            return Ok(Some(right));
        }
    }
    // A wrong model is understood only where it has no variables but the puzzle's own.
    let plainest = plainest.filter(|plainest| plainest.numbers.len() as u64 == known);
    Ok(exported(puzzle, vocabularies, budget).into_iter().find(is_right).or(plainest))
}
