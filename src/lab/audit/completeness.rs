//! Does every solution have a model?
//!
//! The clauses fall into parts that share no auxiliary variable. Each part forbids some patterns of
//! its puzzle variables, and SAT decides whether the rules allow one of those. Only where a part is
//! too large for that, or the rules as clauses allow too much, are the solutions listed.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use itertools::Itertools;

use super::case::{Case, is_tautology, solve};
use super::propagator::Propagator;
use crate::engine::{self, Engine, Run};
use crate::graph::DisjointSets;
use crate::instance::vocabulary::{Pairing, holds};
use crate::run::{Budget, Outcome, Stop};
use crate::sat::cnf::cardinality::AtMostOne;
use crate::sat::cnf::{Formula, Lit, Sink};
use crate::sat::error::{Error, Result};
use crate::sat::solver::builtin::Builtin;

/// The most patterns of one part, and the most models of the rules that turn out to prove nothing.
const MOST_PATTERNS: usize = 2048;
const MOST_MISSES: usize = 50;

/// A solution that has no model.
pub(super) fn lost_solution(
    case: &Case,
    budget: &Budget,
) -> std::result::Result<Option<Vec<u32>>, engine::Error> {
    let mut finder =
        ModelFinder { case, propagator: case.propagator(), solver: case.solver(budget)? };
    if let ControlFlow::Break(lost) = ask_rules(&mut finder, budget)? {
        return Ok(lost);
    }
    let mut lost = Ok(None);
    let answer = Run::of(case.puzzle, Engine::Backtrack).list(budget, &mut |solution| {
        lost = finder.has_model(solution).map(|has| (!has).then(|| solution.to_vec()));
        if matches!(lost, Ok(None)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    match (lost?, answer.outcome) {
        (None, Outcome::Stopped(stop)) => Err(Error::from(stop).into()),
        (lost, _) => Ok(lost),
    }
}

struct ModelFinder<'a> {
    case: &'a Case<'a>,
    propagator: Propagator<'a>,
    solver: Builtin<'a>,
}

impl ModelFinder<'_> {
    fn has_model(&mut self, solution: &[u32]) -> Result<bool> {
        for choice in self.case.book.vocabulary.choices(solution) {
            // The true variables alone rule most choices out, and cheaply.
            let seen = self.propagator.under(choice.iter().copied().map(holds), |now| {
                let lits = self.case.literals(&choice);
                now.under(lits.clone(), |now| (now.is_total(), lits))
            });
            match seen.flatten() {
                Some((is_model, lits)) if is_model || solve(&mut self.solver, &lits)?.is_some() => {
                    return Ok(true);
                }
                _ => {}
            }
        }
        Ok(false)
    }
}

/// Ends with the answer if the rules as clauses settle it.
fn ask_rules(finder: &mut ModelFinder, budget: &Budget) -> Result<ControlFlow<Option<Vec<u32>>>> {
    let case = finder.case;
    let (mut rules, mut is_settled, mut misses) = (rules_solver(case, budget)?, true, 0);
    for part in parts(case) {
        let Some(patterns) = forbidden_patterns(case, &part, budget)? else {
            is_settled = false;
            continue;
        };
        for pattern in patterns {
            while let Some(model) = solve(&mut rules, &pattern)? {
                let choice = case.choice(&model);
                match case.solution(&choice) {
                    Ok(solution) if !finder.has_model(&solution)? => {
                        return Ok(ControlFlow::Break(Some(solution)));
                    }
                    _ if misses == MOST_MISSES => return Ok(ControlFlow::Continue(())),
                    _ => misses += 1,
                }
                rules.add(&case.blocking(&choice))?;
            }
        }
    }
    Ok(if is_settled { ControlFlow::Break(None) } else { ControlFlow::Continue(()) })
}

/// A solver that holds the rules.
fn rules_solver<'a>(case: &Case, budget: &'a Budget) -> Result<Builtin<'a>> {
    let mut solver = Builtin::new(budget, u64::MAX, None);
    let mut formula = Formula::new(case.own, &mut solver, budget);
    for rule in &case.book.rules {
        for (_, lits) in &rule.constraints {
            match rule.is_limit {
                true => AtMostOne::suiting(lits.len()).at_most_one(&mut formula, lits)?,
                false => formula.clause(lits.iter().copied())?,
            }
        }
    }
    // Every circuit can be numbered so that one step is where the formula wants it.
    let mut units = case
        .cnf
        .iter()
        .filter(|clause| matches!(clause, [lit] if lit.is_positive() && lit.index() < case.own));
    if case.book.vocabulary.pairing() == Pairing::AnyStart
        && let Some(unit) = units.next()
    {
        solver.add(unit)?;
    }
    Ok(solver)
}

/// The clauses that do not plainly follow from the rules, grouped by the auxiliary variables that link them.
fn parts<'a>(case: &'a Case) -> Vec<Vec<&'a [Lit]>> {
    let auxiliaries = |clause: &'a [Lit]| {
        clause
            .iter()
            .map(|lit| lit.index())
            .filter(|&variable| variable >= case.own)
            .map(|variable| variable as u32)
    };
    let mut sets = DisjointSets::new(case.numbers.len());
    for (a, b) in case.cnf.iter().flat_map(|clause| auxiliaries(clause).tuple_windows()) {
        sets.merge(a, b);
    }
    let (mut parts, mut linked) = (Vec::new(), vec![Vec::new(); case.numbers.len()]);
    for clause in case.cnf.iter().filter(|clause| !is_tautology(clause)) {
        match auxiliaries(clause).next() {
            Some(variable) => linked[sets.find(variable) as usize].push(clause),
            None if case.book.states(clause) => {}
            None => parts.push(vec![clause]),
        }
    }
    parts.extend(linked.into_iter().filter(|part| !part.is_empty()));
    parts
}

/// The values of a part's puzzle variables that no values of its others go with, unless there are too many to try.
///
/// Patterns with two variables that exclude each other are left out.
fn forbidden_patterns(
    case: &Case,
    part: &[&[Lit]],
    budget: &Budget,
) -> std::result::Result<Option<Vec<Vec<Lit>>>, Stop> {
    if let [clause] = part
        && clause.iter().all(|lit| lit.index() < case.own)
    {
        return Ok(Some(vec![clause.iter().map(|&lit| !lit).collect()]));
    }
    let variables =
        part.iter().copied().flatten().map(|lit| lit.index()).sorted().dedup().collect_vec();
    let own = &variables[..variables.partition_point(|&variable| variable < case.own)];
    let mut choices = vec![Vec::new()];
    for &variable in own {
        let allowing = choices.iter().filter(|choice: &&Vec<usize>| {
            !choice.iter().any(|&held| case.book.vocabulary.excludes(held, variable))
        });
        choices.extend(allowing.map(|choice| [&choice[..], &[variable]].concat()).collect_vec());
        if choices.len() > MOST_PATTERNS {
            return Ok(None);
        }
    }
    let local: HashMap<usize, usize> = variables.iter().copied().zip(0..).collect();
    let localise = |lits: &[Lit]| {
        lits.iter().map(|lit| Lit::from_index(local[&lit.index()], lit.is_positive())).collect_vec()
    };
    let clauses = part.iter().map(|clause| localise(clause)).collect_vec();
    let (mut propagator, mut forbidden) =
        (Propagator::new(variables.len(), clauses.iter().map(Vec::as_slice)), Vec::new());
    for choice in choices {
        let pattern =
            own.iter().map(|variable| holds(*variable) ^ !choice.contains(variable)).collect_vec();
        match propagator.allows(localise(&pattern), budget) {
            Ok(true) => {}
            Ok(false) => forbidden.push(pattern),
            Err(Stop::GaveUp(_)) => return Ok(None),
            Err(stop) => return Err(stop),
        }
    }
    Ok(Some(forbidden))
}
