//! Does every model spell a solution? Each rule is asked of the formula, by propagation and then by SAT.

use itertools::Itertools;

use super::case::{Case, solve};
use crate::instance::vocabulary::{Rule, holds};
use crate::run::Budget;
use crate::sat::cnf::{Lit, Sink};
use crate::sat::error::Result;

/// A model that is no solution, and what the formula lacks, where that can be said.
pub(super) struct BadModel {
    pub model: Vec<Lit>,
    pub lack: Option<String>,
}

/// A way to break a constraint that propagation does not rule out: `all` hold, and one of `any` if it has some.
struct Breach {
    constraint: usize,
    all: Vec<Lit>,
    any: Vec<Lit>,
}

pub(super) fn bad_model(case: &Case, budget: &Budget) -> Result<Option<BadModel>> {
    let rules = &case.book.rules;
    let mut open = breaches(case, budget)?;
    let (mut solver, mut fresh) = (case.solver(budget)?, case.numbers.len()..);
    // A rule that nearly holds is the likeliest to have a slip, and the quickest to settle.
    let share = |rule: usize, open: &[Vec<Breach>]| {
        open[rule].iter().dedup_by(|a, b| a.constraint == b.constraint).count() * 1000
            / rules[rule].constraints.len()
    };
    loop {
        let follows = |rule: usize| {
            rules[rule]
                .follows_from
                .iter()
                .any(|set| set.iter().all(|&other| open[other].is_empty()))
        };
        let Some(index) = (0..rules.len())
            .filter(|&rule| !open[rule].is_empty())
            .min_by_key(|&rule| (!follows(rule), share(rule, &open)))
        else {
            break;
        };
        let is_known = follows(index);
        for breach in &open[index] {
            if !is_known {
                let asked = holds(fresh.next().unwrap_or_default());
                let mut assumptions = breach.all.clone();
                if !breach.any.is_empty() {
                    solver.add(&[&breach.any[..], &[!asked]].concat())?;
                    assumptions.push(asked);
                }
                if let Some(model) = solve(&mut solver, &assumptions)? {
                    let lack = Some(lack(case, &rules[index], &open[index], breach, &model));
                    return Ok(Some(BadModel { model, lack }));
                }
                solver.add(&[!asked])?;
            }
            // What is now known to follow helps with the rest.
            let negated = breach.all.iter().map(|&lit| !lit).collect_vec();
            breach.any.iter().try_for_each(|&lit| solver.add(&[negated[0], !lit]))?;
            breach.any.is_empty().then(|| solver.add(&negated)).transpose()?;
        }
        open[index].clear();
    }
    // What no clause can say, such as that the moves make one piece, is tested on every model.
    while !case.book.vocabulary.has_all_rules()
        && let Some(model) = solve(&mut solver, &[])?
    {
        let choice = case.choice(&model);
        if case.solution(&choice).is_err() {
            return Ok(Some(BadModel { model, lack: None }));
        }
        solver.add(&case.blocking(&choice))?;
    }
    Ok(None)
}

/// For each rule, the ways to break it that are left after propagation.
fn breaches(case: &Case, budget: &Budget) -> Result<Vec<Vec<Breach>>> {
    let (mut propagator, mut all) = (case.propagator(), Vec::new());
    for rule in &case.book.rules {
        let mut found = Vec::new();
        for (constraint, (_, lits)) in rule.constraints.iter().enumerate() {
            budget.check()?;
            if rule.is_limit {
                for (at, &lit) in lits.iter().enumerate() {
                    let others = propagator.under([lit], |now| {
                        lits[at + 1..]
                            .iter()
                            .copied()
                            .filter(|&other| !now.holds(!other))
                            .collect_vec()
                    });
                    found.extend(others.filter(|any| !any.is_empty()).map(|any| Breach {
                        constraint,
                        all: vec![lit],
                        any,
                    }));
                }
            } else {
                let all = lits.iter().map(|&lit| !lit).collect_vec();
                found.extend(propagator.under(all.clone(), |_| Breach {
                    constraint,
                    all,
                    any: Vec::new(),
                }));
            }
        }
        all.push(found);
    }
    Ok(all)
}

/// What the formula lacks: all of a rule, one of its constraints, or one pair of such a constraint.
fn lack(case: &Case, rule: &Rule, breaches: &[Breach], breach: &Breach, model: &[Lit]) -> String {
    let (subject, lits) = &rule.constraints[breach.constraint];
    let pairs = |lits: &[Lit]| {
        if rule.is_limit { lits.len() * lits.len().saturating_sub(1) / 2 } else { 1 }
    };
    let open = |breach: &Breach| breach.any.len().max(1);
    let is_mostly = |open: usize, all: usize| 4 * open >= 3 * all;
    if rule.constraints.len() > 2
        && is_mostly(
            breaches.iter().map(open).sum(),
            rule.constraints.iter().map(|(_, lits)| pairs(lits)).sum(),
        )
    {
        return rule.lack.replace("{}", rule.all);
    }
    let here =
        breaches.iter().filter(|other| other.constraint == breach.constraint).map(open).sum();
    match breach.any.iter().find(|lit| model.contains(lit)) {
        Some(other) if !is_mostly(here, pairs(lits)) => {
            let [a, b] = [breach.all[0], *other].map(|lit| case.book.vocabulary.name(lit.index()));
            format!("nothing forbids {a} together with {b}")
        }
        _ => rule.lack.replace("{}", subject),
    }
}
