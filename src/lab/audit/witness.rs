//! What is shown for a "no". Each witness passes the native checker and a plain evaluation of the clauses.

use itertools::Itertools;

use super::case::{Case, solve};
use super::error::Error;
use super::propagator::Propagator;
use super::report::{Allowed, Lost};
use super::soundness::BadModel;
use crate::instance::vocabulary::holds;
use crate::run::Budget;
use crate::sat::cnf::{Assignment, Lit, Sink};
use crate::sat::error::Result;
use crate::sat::solver::builtin::Builtin;

/// A board is drawn up to this side.
const MOST_SIDE: usize = 40;
/// A clause is quoted up to so many literals.
const MOST_QUOTED: usize = 12;

pub(super) fn allowed(
    case: &Case,
    BadModel { model, lack }: BadModel,
) -> std::result::Result<Allowed, Error> {
    let mut values = Assignment::new(case.numbers.len());
    model.iter().filter(|lit| lit.index() < case.numbers.len()).for_each(|&lit| values.set(lit));
    let choice = case.choice(&model);
    match case.solution(&choice) {
        Err(reason)
            if case.cnf.iter().all(|clause| clause.iter().any(|&lit| values.holds(lit))) =>
        {
            let variables =
                choice.iter().map(|&variable| case.numbers[variable]).sorted().collect();
            let names =
                choice.iter().map(|&variable| case.book.vocabulary.name(variable)).collect();
            Ok(Allowed {
                variables,
                names,
                reason,
                lacks: lack,
                board: board(case, &choice),
                is_numbered: case.book.vocabulary.is_numbered(),
            })
        }
        _ => Err(Error::BadWitness),
    }
}

pub(super) fn lost(
    case: &Case,
    solution: &[u32],
    budget: &Budget,
) -> std::result::Result<Lost, Error> {
    let choices = case.book.vocabulary.choices(solution);
    let values = choices.iter().map(|choice| case.literals(choice)).collect_vec();
    let core = minimal_core(case, &values, budget)?;
    let mut propagator =
        Propagator::new(case.numbers.len(), core.iter().map(|(_, clause)| *clause));
    for (choice, lits) in choices.iter().zip(values) {
        if case.solution(choice).is_err() || propagator.allows(lits, budget)? {
            return Err(Error::BadWitness);
        }
    }
    // The clauses after the file's own stand for variables that it leaves out.
    let written = core.iter().filter(|(index, _)| *index < case.file.len());
    let (lines, clauses) =
        written.map(|&(index, clause)| (case.file.line(index), spelt(case, clause))).unzip();
    Ok(Lost {
        solution: case.puzzle.spelling().listed(solution),
        line: case.puzzle.line(solution),
        lines,
        clauses,
        board: board(case, &choices[0]),
        is_numbered: case.book.vocabulary.is_numbered(),
    })
}

fn board(case: &Case, choice: &[usize]) -> Vec<Vec<String>> {
    let board = case
        .book
        .vocabulary
        .sketch(choice)
        .filter(|rows| rows.len().max(rows[0].len()) <= MOST_SIDE);
    board.unwrap_or_default()
}

/// A clause with its puzzle variables by name.
fn spelt(case: &Case, clause: &[Lit]) -> String {
    let literal = |lit: &Lit| {
        let name = if lit.index() < case.own {
            case.book.vocabulary.name(lit.index())
        } else {
            case.written(lit.index())
        };
        if lit.is_positive() { name } else { format!("not {name}") }
    };
    let words = clause
        .iter()
        .take(MOST_QUOTED)
        .map(literal)
        .chain((clause.len() > MOST_QUOTED).then(|| "…".to_owned()));
    if clause.is_empty() { "the empty clause".to_owned() } else { words.collect_vec().join(" or ") }
}

/// Clauses that rule out each of these values of the puzzle variables, and of which none can be spared.
fn minimal_core<'a>(
    case: &'a Case,
    values: &[Vec<Lit>],
    budget: &Budget,
) -> Result<Vec<(usize, &'a [Lit])>> {
    let satisfies =
        |lits: &[Lit], clause: &[Lit]| clause.iter().any(|lit| lits.get(lit.index()) == Some(lit));
    let suspects = case
        .cnf
        .iter()
        .enumerate()
        .filter(|(_, clause)| !values.iter().all(|lits| satisfies(lits, clause)))
        .collect_vec();
    let is_enough = |(_, clause): &&(usize, &[Lit])| {
        clause.iter().all(|lit| lit.index() < case.own)
            && !values.iter().any(|lits| satisfies(lits, clause))
    };
    if let Some(&alone) = suspects.iter().find(is_enough) {
        return Ok(vec![alone]);
    }
    // Each suspect has a variable that switches it on, and each set of values one that imposes it.
    let (first, mut solver) = (case.numbers.len(), Builtin::new(budget, u64::MAX, None));
    let (switch, imposes) =
        (|at: usize| holds(first + at), |at: usize| holds(first + suspects.len() + at));
    for (at, (_, clause)) in suspects.iter().enumerate() {
        solver.add(&[clause, &[!switch(at)][..]].concat())?;
    }
    for (at, lits) in values.iter().enumerate() {
        lits.iter().try_for_each(|&lit| solver.add(&[!imposes(at), lit]))?;
    }
    solver.add(&(0..values.len()).map(imposes).collect_vec())?;
    let (mut needed, mut untried) = (Vec::new(), (0..suspects.len()).map(switch).collect_vec());
    while let Some(tried) = untried.pop() {
        if solve(&mut solver, &[&needed[..], &untried].concat())?.is_some() {
            needed.push(tried);
        } else {
            let failed = solver.failed_assumptions().iter().sorted().collect_vec();
            untried.retain(|lit| failed.binary_search(&lit).is_ok());
        }
    }
    Ok(needed.iter().sorted().map(|lit| suspects[lit.index() - first]).collect())
}
