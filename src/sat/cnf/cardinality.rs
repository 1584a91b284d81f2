//! How many of some literals hold: at most one, in four ways, and exactly two.
//!
//! Every auxiliary variable is defined in both directions, so the inputs decide its value, and a
//! constraint has exactly one model for each way to satisfy it.
//!
//! - Sequential: C. Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality Constraints", CP 2005.
//! - Commander: W. Klieber and G. Kwon, "Efficient CNF Encoding for Selecting 1 from N Objects", 2007.
//! - Product: J. Chen, "A New SAT Encoding of the At-Most-One Constraint", ModRef 2010.

use itertools::Itertools;

use super::formula::{Formula, Lit};
use crate::sat::error::Result;

/// Up to this many literals, `commander` and `product` use pairs: that takes no more clauses.
const FEW: usize = 6;
/// The literals under one commander.
const GROUP: usize = 3;
/// Up to this many literals, [`exactly_one`] and [`exactly_two`] use no auxiliary variables.
pub(crate) const DIRECT_UP_TO: usize = 12;

/// A way to say that at most one of some literals holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AtMostOne {
    /// Of any two, one is false.
    Pairwise,
    /// Each literal is false if an earlier one holds.
    Sequential,
    /// At most one in each group of three, and at most one group has any.
    Commander,
    /// In a grid of the literals, at most one row and one column have any.
    Product,
}

impl AtMostOne {
    pub const ALL: [Self; 4] = [Self::Pairwise, Self::Sequential, Self::Commander, Self::Product];

    /// The name of an encoding that uses this way.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pairwise => "pairwise",
            Self::Sequential => "sequential",
            Self::Commander => "commander",
            Self::Product => "product",
        }
    }

    /// Pairs for a few literals, and a grid for more.
    pub fn suiting(len: usize) -> Self {
        if len <= DIRECT_UP_TO { AtMostOne::Pairwise } else { AtMostOne::Product }
    }

    /// The default encoding of a puzzle whose longest line has `len` literals. The measurements are in `encodings/`.
    pub fn default_for(len: usize) -> Self {
        if len <= 32 { AtMostOne::Pairwise } else { AtMostOne::Product }
    }

    /// About how many auxiliary variables and clauses it takes for `len` literals.
    pub fn size(self, len: f64) -> (f64, f64) {
        let (auxiliary, clauses) = match self {
            AtMostOne::Pairwise => (0.0, len / 2.0),
            AtMostOne::Sequential => (1.0, 4.0),
            AtMostOne::Commander => (0.5, 3.5),
            AtMostOne::Product => product_size(len),
        };
        (len * auxiliary, len * clauses)
    }

    pub fn at_most_one(self, formula: &mut Formula, lits: &[Lit]) -> Result {
        formula.count(lits, 0..=1, |formula| match self {
            AtMostOne::Sequential => sequential(formula, lits),
            AtMostOne::Commander if lits.len() > FEW => commander(formula, lits),
            AtMostOne::Product if lits.len() > FEW => product(formula, lits),
            _ => pairwise(formula, lits),
        })
    }

    pub fn exactly_one(self, formula: &mut Formula, lits: &[Lit]) -> Result {
        formula.count(lits, 1..=1, |formula| {
            formula.clause(lits.iter().copied())?;
            self.at_most_one(formula, lits)
        })
    }
}

/// Exactly one of `lits` holds, in the way that [suits](AtMostOne::suiting) their number.
pub(crate) fn exactly_one(formula: &mut Formula, lits: impl Iterator<Item = Lit>) -> Result {
    let lits = lits.collect_vec();
    AtMostOne::suiting(lits.len()).exactly_one(formula, &lits)
}

fn pairwise(formula: &mut Formula, lits: &[Lit]) -> Result {
    for (index, &a) in lits.iter().enumerate() {
        lits[index + 1..].iter().try_for_each(|&b| formula.clause([!a, !b]))?;
    }
    Ok(())
}

fn sequential(formula: &mut Formula, lits: &[Lit]) -> Result {
    let [first, middle @ .., last] = lits else { return Ok(()) };
    let mut seen = *first;
    for &lit in middle {
        formula.clause([!seen, !lit])?;
        seen = formula.or(&[seen, lit])?;
    }
    formula.clause([!seen, !*last])
}

fn commander(formula: &mut Formula, lits: &[Lit]) -> Result {
    let mut commanders = Vec::new();
    for group in lits.chunks(GROUP) {
        pairwise(formula, group)?;
        commanders.push(formula.or(group)?);
    }
    AtMostOne::Commander.at_most_one(formula, &commanders)
}

fn product(formula: &mut Formula, lits: &[Lit]) -> Result {
    let width = (lits.len() - 1).isqrt() + 1;
    let rows: Vec<_> = lits.chunks(width).map(|row| formula.or(row)).try_collect()?;
    let column = |x| lits[x..].iter().copied().step_by(width).collect_vec();
    let columns: Vec<_> = (0..width).map(|x| formula.or(&column(x))).try_collect()?;
    AtMostOne::Product.at_most_one(formula, &rows)?;
    AtMostOne::Product.at_most_one(formula, &columns)
}

/// The auxiliary variables and the clauses that `product` takes for each of `length` literals.
pub(crate) fn product_size(length: f64) -> (f64, f64) {
    let side = length.sqrt().max(1.0);
    (3.0 / side, 2.0 + 9.0 / side)
}

/// At least two of `lits` hold: whichever one is left out, another does.
pub(crate) fn at_least_two(formula: &mut Formula, lits: &[Lit]) -> Result {
    if lits.is_empty() {
        return formula.clause([]);
    }
    (0..lits.len())
        .try_for_each(|out| formula.clause(lits[..out].iter().chain(&lits[out + 1..]).copied()))
}

/// Exactly two of `lits` hold.
pub(crate) fn exactly_two(formula: &mut Formula, lits: &[Lit]) -> Result {
    let as_clauses = if lits.len() > DIRECT_UP_TO { count_to_two } else { two_directly };
    formula.count(lits, 2..=2, |formula| as_clauses(formula, lits))
}

fn two_directly(formula: &mut Formula, lits: &[Lit]) -> Result {
    at_least_two(formula, lits)?;
    for (i, &a) in lits.iter().enumerate() {
        for (j, &b) in lits.iter().enumerate().skip(i + 1) {
            lits[j + 1..].iter().try_for_each(|&c| formula.clause([!a, !b, !c]))?;
        }
    }
    Ok(())
}

/// A sequential counter: `one` and `two` say that at least so many of the literals so far hold.
fn count_to_two(formula: &mut Formula, lits: &[Lit]) -> Result {
    let (mut one, mut two) = (formula.or(&lits[..2])?, formula.and(lits[0], lits[1])?);
    for &lit in &lits[2..] {
        formula.clause([!two, !lit])?;
        let next = formula.fresh();
        formula.implies(two, [next])?;
        formula.clause([!one, !lit, next])?;
        formula.implies(next, [one])?;
        formula.implies(next, [two, lit])?;
        (one, two) = (formula.or(&[one, lit])?, next);
    }
    formula.clause([two])
}

#[cfg(test)]
mod tests {
    use super::AtMostOne::*;
    use super::*;
    use crate::sat::cnf::testing::truth_table;

    #[track_caller]
    fn assert_means(
        len: usize,
        holds: impl Fn(u32) -> bool,
        build: impl Fn(&mut Formula, &[Lit]) -> Result,
    ) {
        let expected = (0..1u32 << len).map(|bits| usize::from(holds(bits.count_ones())));
        assert_eq!(truth_table(len, build), expected.collect_vec(), "{len} literals");
    }

    #[test]
    fn at_most_one_has_one_model_for_each_allowed_input() {
        for (way, len) in
            [Pairwise, Sequential, Commander, Product].into_iter().cartesian_product(0..=14)
        {
            assert_means(len, |ones| ones <= 1, |formula, lits| way.at_most_one(formula, lits));
            assert_means(len, |ones| ones == 1, |formula, lits| way.exactly_one(formula, lits));
        }
    }

    #[test]
    fn nested_levels_keep_one_model_each() {
        // 60 literals take three levels of commanders, and a grid whose sides are grids again.
        for way in [Commander, Product] {
            let models = truth_table(0, |formula, _| {
                let lits = formula.block(60).iter().collect_vec();
                way.at_most_one(formula, &lits)
            });
            assert_eq!(models, [61]);
        }
    }

    #[test]
    fn two_has_one_model_for_each_allowed_input() {
        (0..=DIRECT_UP_TO + 3).for_each(|len| assert_means(len, |ones| ones == 2, exactly_two));
        (0..=7).for_each(|len| assert_means(len, |ones| ones >= 2, at_least_two));
    }
}
