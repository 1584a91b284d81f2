//! What else an author would want to know: how many models there are, what is idle, and how large the formula is.

use std::ops::ControlFlow;

use hashbrown::HashSet;
use itertools::Itertools;
use num_bigint::BigUint;

use super::case::{Case, is_tautology, solve};
use crate::engine::{Engine, Run};
use crate::instance::Instance;
use crate::instance::formulas::{Encoder, FormulaSize};
use crate::instance::vocabulary::Pairing;
use crate::run::Budget;
use crate::sat::cnf::{Formula, Sink};
use crate::sat::puzzles::encodings::scheme;

/// The models of an unsound formula are listed up to so many values of the puzzle variables.
const MOST_LISTED: usize = 300;
/// Each variable in no clause doubles the models, which are not counted beyond so many.
const MOST_UNUSED: u64 = 10_000;
const MOST_NAMED: usize = 5;
/// The size of a larger encoding of the lab's own is only estimated.
const MOST_BUILT: f64 = 2e6;

/// How many values of the puzzle variables have a model, and how many models there are, as far as `budget` allows.
pub(super) fn counts(
    case: &Case,
    sound: bool,
    complete: bool,
    budget: &Budget,
) -> Option<(BigUint, Option<BigUint>)> {
    let (vocabulary, run) = (&case.book.vocabulary, Run::of(case.puzzle, Engine::Auto));
    let spare = unused_variables(case);
    let with_spare = |models: BigUint| (spare <= MOST_UNUSED).then(|| models << spare);
    let counted = (sound && complete && vocabulary.pairing() == Pairing::OneToOne)
        .then(|| run.count(budget).ok()?.count)
        .flatten();
    if let Some(count) = counted.clone().filter(|_| case.numbers.len() == case.own) {
        return Some((count.clone(), with_spare(count)));
    }
    let (mut propagator, mut seen) = (case.propagator(), HashSet::new());
    let (mut choices, mut models) = (0u64, BigUint::ZERO);
    let mut add = |choice: Vec<usize>| {
        let found = propagator
            .under(case.literals(&choice), |rest| rest.models(false, budget))
            .transpose()
            .ok()?;
        if let Some(found) = found.filter(|found| *found != BigUint::ZERO && seen.insert(choice)) {
            (choices, models) = (choices + 1, &models + found);
        }
        Some(())
    };
    let listed = if sound {
        let mut visit = |solution: &[u32]| match vocabulary
            .choices(solution)
            .into_iter()
            .try_for_each(&mut add)
            .and(budget.check().ok())
        {
            Some(()) => ControlFlow::Continue(()),
            None => ControlFlow::Break(()),
        };
        run.list(budget, &mut visit).ok().and_then(|answer| answer.count).map(drop)
    } else {
        list_models(case, budget).and_then(|choices| choices.into_iter().try_for_each(add))
    };
    listed.map(|()| (choices.into(), with_spare(models))).or(counted.map(|count| (count, None)))
}

/// How many variables the header declares that are neither the puzzle's nor in a clause.
fn unused_variables(case: &Case) -> u64 {
    let declared = case.file.declared.unwrap_or(0);
    let used = case.numbers.iter().filter(|&number| (1..=declared).contains(number)).count();
    declared.saturating_sub(used as u64)
}

fn list_models(case: &Case, budget: &Budget) -> Option<Vec<Vec<usize>>> {
    let (mut solver, mut choices) = (case.solver(budget).ok()?, Vec::new());
    while let Some(model) = solve(&mut solver, &[]).ok()? {
        let choice = case.choice(&model);
        solver.add(&case.literals(&choice).into_iter().map(|lit| !lit).collect_vec()).ok()?;
        choices.push((choices.len() < MOST_LISTED).then_some(choice)?);
    }
    Some(choices)
}

/// Notes on variables in no clause, on clauses that add nothing, and on the size.
pub(super) fn notes(case: &Case, sizes: &str) -> Vec<String> {
    let (file, mut notes) = (case.file, Vec::new());
    let mut note = |one: &str, many: &str, count: usize, mut examples: Vec<String>| {
        examples.extend((count > examples.len()).then(|| "…".to_owned()));
        notes.extend((count > 0).then(|| {
            format!("{count} {}: {}", if count == 1 { one } else { many }, examples.join(", "))
        }));
    };
    let clauses = || case.cnf.iter().take(file.len());
    let mut occurs = vec![false; case.numbers.len()];
    clauses().flatten().for_each(|lit| occurs[lit.index()] = true);
    let absent = (0..case.own).filter(|&variable| !occurs[variable] && case.numbers[variable] > 0);
    let names = absent.clone().take(MOST_NAMED).map(|variable| case.book.vocabulary.name(variable));
    note(
        "puzzle variable is in no clause",
        "puzzle variables are in no clause",
        absent.count(),
        names.collect(),
    );

    let (used, declared) =
        (case.numbers.iter().copied().collect::<HashSet<_>>(), file.declared.unwrap_or(0));
    let numbers = (1..=declared)
        .filter(|number| !used.contains(number))
        .take(MOST_NAMED)
        .map(|number| number.to_string());
    note(
        "other variable is in no clause, and doubles the models",
        "other variables are in no clause, and each doubles the models",
        unused_variables(case) as usize,
        numbers.collect(),
    );

    let mut seen = HashSet::new();
    let repeated = clauses().positions(|clause| !seen.insert(clause)).collect_vec();
    let tautologies = clauses().positions(is_tautology).collect_vec();
    let empty = clauses().positions(<[_]>::is_empty).collect_vec();
    let lines = |indices: &[usize]| {
        indices.iter().take(MOST_NAMED).map(|&index| format!("line {}", file.line(index))).collect()
    };
    note(
        "clause repeats an earlier one",
        "clauses repeat earlier ones",
        repeated.len(),
        lines(&repeated),
    );
    note(
        "clause is empty, as where 0 is used as a variable",
        "clauses are empty, as where 0 is used as a variable",
        empty.len(),
        lines(&empty),
    );
    note(
        "clause is a tautology",
        "clauses are tautologies",
        tautologies.len(),
        lines(&tautologies),
    );

    let variables = occurs.iter().filter(|&&occurs| occurs).count();
    notes.push(format!(
        "its variables and clauses number {variables} and {}; of the lab's encodings, {sizes}",
        file.len()
    ));
    notes
}

/// The variables and clauses of each of the lab's exports, in words.
pub(super) fn export_sizes(puzzle: &dyn Instance, budget: &Budget) -> String {
    let measured = |name: &str| {
        let (scheme, mut nowhere) = (scheme(puzzle, name, budget).ok()?, ());
        let mut formula = Formula::new(scheme.own().len(), &mut nowhere, budget);
        scheme.constrain(&mut formula).ok()?;
        Some(format!("{} and {}", formula.variables, formula.clauses))
    };
    let size = |Encoder { name, size: FormulaSize { variables, clauses }, .. }| {
        let exact = (clauses <= MOST_BUILT).then(|| measured(name)).flatten();
        format!(
            "{name} has {}",
            exact.unwrap_or_else(|| format!("about {variables:.0} and {clauses:.0}"))
        )
    };
    let encoders = puzzle.encoders().into_iter();
    encoders
        .filter(|encoder| encoder.obstacle.is_none() && encoder.is_self_contained)
        .map(size)
        .join(", ")
}
