//! Between a least and a most number of some literals hold.
//!
//! A binary tree adds the literals up in unary: output `k` of a node holds exactly if more than `k`
//! of the literals below it do. It counts no further than the bounds need. Every output is defined
//! in both directions, so there is one model for each way to meet the bounds.
//!
//! O. Bailleux and Y. Boufkhad, "Efficient CNF Encoding of Boolean Cardinality Constraints", CP 2003.

use itertools::{Itertools, iproduct};

use super::formula::{Formula, Lit};
use crate::sat::error::Result;

/// At least `least` of `lits` hold, and at most `most`.
pub(crate) fn between(formula: &mut Formula, lits: &[Lit], least: usize, most: usize) -> Result {
    let range = least as i64..=most as i64;
    formula.count(lits, range, |formula| bound_tree(formula, lits, least, most))
}

fn bound_tree(formula: &mut Formula, lits: &[Lit], least: usize, most: usize) -> Result {
    if least > lits.len() {
        return formula.clause([]);
    }
    let cap = cap(lits.len(), least, most);
    if cap == 0 {
        return Ok(());
    }
    let more_than = total(formula, lits, cap)?;
    if least > 0 {
        formula.clause([more_than[least - 1]])?;
    }
    more_than.get(most).map_or(Ok(()), |&too_many| formula.clause([!too_many]))
}

/// About how many auxiliary variables and clauses [`between`] takes.
pub(crate) fn size(len: usize, least: usize, most: usize) -> (f64, f64) {
    let (len, cap) = (len as f64, cap(len, least, most).min(len) as f64);
    (len * (2.0 + cap.max(1.0).log2()), len * (2.0 * cap + 4.0))
}

/// How far the tree must count.
fn cap(len: usize, least: usize, most: usize) -> usize {
    if most < len { most + 1 } else { least }
}

/// The first `cap` outputs of the tree over `lits`.
fn total(formula: &mut Formula, lits: &[Lit], cap: usize) -> Result<Vec<Lit>> {
    if lits.len() == 1 {
        return Ok(lits.to_vec());
    }
    let (left, right) = lits.split_at(lits.len() / 2);
    let (left, right) = (total(formula, left, cap)?, total(formula, right, cap)?);
    let sum = formula.block(lits.len().min(cap)).iter().collect_vec();
    for (i, j) in iproduct!(0..=left.len(), 0..=right.len()) {
        // At least i on the left and j on the right make at least i + j.
        if (1..=sum.len()).contains(&(i + j)) {
            let premises = left[..i].last().into_iter().chain(right[..j].last());
            formula.clause(premises.map(|&lit| !lit).chain([sum[i + j - 1]]))?;
        }
        // More than i + j need more than i on the left, or more than j on the right.
        if let Some(&more) = sum.get(i + j) {
            formula.implies(more, left.get(i).into_iter().chain(right.get(j)).copied())?;
        }
    }
    Ok(sum)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::cnf::testing::truth_table;

    #[test]
    fn there_is_one_model_for_each_input_within_the_bounds() {
        for (len, least, most) in iproduct!(0..=7, 0..=8, 0..=8).filter(|(_, a, b)| a <= b) {
            let table = truth_table(len, |formula, lits| between(formula, lits, least, most));
            let holds = |bits: u32| (least..=most).contains(&(bits.count_ones() as usize));
            let expected = (0..1u32 << len).map(|bits| usize::from(holds(bits))).collect_vec();
            assert_eq!(table, expected, "{least} to {most} of {len}");
        }
    }
}
