//! A model as a formula: a variable for each option, and a cardinality constraint for each item.

use itertools::Itertools;

use super::model::{Bounds, Demand, Model};
use crate::instance::formulas::FormulaSize;
use crate::sat::cnf::cardinality::AtMostOne;
use crate::sat::cnf::{Formula, Lit, totalizer};
use crate::sat::error::Result;

pub(super) fn variable(option: u32) -> Lit {
    Lit::from_index(option as usize, true)
}

/// Writes the clauses. The options with parts already have their variables.
pub(super) fn constrain(
    model: &Model,
    givens: &[u32],
    way: AtMostOne,
    formula: &mut Formula,
) -> Result {
    formula.block((model.options() - model.parts()) as usize);
    if !givens.is_empty() {
        formula.comment("the givens")?;
        givens.iter().try_for_each(|&option| formula.clause([variable(option)]))?;
    }
    for section in model.sections.iter().filter(|section| !section.items.is_empty()) {
        formula.comment(format_args!("{} {}", amount(section.demand), section.kind))?;
        for item in section.items.clone() {
            let Bounds { least, most, .. } = model.bounds[item as usize];
            let lits = uses(model, item, formula)?;
            match (least, most) {
                (0, 1) => way.at_most_one(formula, &lits)?,
                (1, 1) => way.exactly_one(formula, &lits)?,
                (1, _) if most as usize >= lits.len() => formula.clause(lits)?,
                _ => totalizer::between(formula, &lits, least as usize, most as usize)?,
            }
        }
    }
    Ok(())
}

fn amount(demand: Demand) -> String {
    match demand {
        Demand::ONE | Demand::Implied => "exactly one".to_owned(),
        Demand::AtMostOne => "at most one".to_owned(),
        Demand::AT_LEAST_ONE => "at least one".to_owned(),
        Demand::Between(least, most) if least == most => format!("exactly {most} times:"),
        Demand::Between(least, most) => format!("{least} to {most} times:"),
    }
}

/// A literal for each use of an item. The options that give it one colour are one use together.
fn uses(model: &Model, item: u32, formula: &mut Formula) -> Result<Vec<Lit>> {
    let mut lits = Vec::new();
    for &option in &model.holders[item] {
        match &model.wearers[model.colour(option, item)] {
            [] => lits.push(variable(option)),
            all if all[0] == option => {
                lits.push(formula.or(&all.iter().copied().map(variable).collect_vec())?);
            }
            _ => {}
        }
    }
    Ok(lits)
}

/// The leading terms of the counts in `encodings/cover.md`.
pub(super) fn size(model: &Model, way: AtMostOne) -> FormulaSize {
    let mut size = FormulaSize { variables: model.options().into(), clauses: model.items().into() };
    for (&Bounds { least, most, .. }, holders) in model.bounds.iter().zip(model.holders.iter()) {
        let len = holders.len() as f64;
        let (variables, clauses) = match most {
            1 => way.size(len),
            _ if least <= 1 && most as usize >= holders.len() => (0.0, 0.0),
            _ => totalizer::size(holders.len(), least as usize, most as usize),
        };
        size.variables += variables;
        size.clauses += clauses;
    }
    size
}
