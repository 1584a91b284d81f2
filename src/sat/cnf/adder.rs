//! A sum of binary numbers that must equal a constant, as a network of adders.
//!
//! The bits of one weight form a column. An adder takes two or three bits from a column, puts
//! their parity back and sends their carry to the next, until one bit is left in each. Both outputs
//! are defined by their truth tables, so the inputs decide every auxiliary variable.

use std::collections::VecDeque;

use super::formula::{Formula, Lit};
use crate::sat::error::Result;

/// The `numbers`, each given by its bits from the lowest, add up to `total`.
pub(crate) fn sum_is<'a>(
    formula: &mut Formula,
    numbers: impl Iterator<Item = &'a [Lit]> + Clone,
    total: u64,
) -> Result {
    let terms = numbers.clone().flat_map(|bits| (0..).zip(bits).map(|(at, &bit)| (1 << at, bit)));
    formula.sum(terms, total as i64..=total as i64, |formula| add_up(formula, numbers, total))
}

fn add_up<'a>(
    formula: &mut Formula,
    numbers: impl Iterator<Item = &'a [Lit]> + Clone,
    total: u64,
) -> Result {
    let mut carries = Vec::new();
    for weight in 0..u64::BITS as usize {
        let mut column: VecDeque<Lit> =
            numbers.clone().filter_map(|bits| bits.get(weight).copied()).collect();
        column.extend(carries.drain(..));
        while column.len() > 1 {
            let inputs: Vec<_> = column.drain(..column.len().min(3)).collect();
            column.push_back(gate(formula, &inputs, |ones| ones % 2 == 1)?);
            carries.push(gate(formula, &inputs, |ones| ones >= 2)?);
        }
        match (column.pop_front(), total >> weight & 1 == 1) {
            (bit, true) => formula.clause(bit)?,
            (Some(bit), false) => formula.clause([!bit])?,
            (None, false) => {}
        }
    }
    Ok(())
}

/// A new literal whose value is `function` of the number of `inputs` that hold.
fn gate(formula: &mut Formula, inputs: &[Lit], function: fn(u32) -> bool) -> Result<Lit> {
    let output = formula.fresh();
    for row in 0..1u32 << inputs.len() {
        let differs = inputs.iter().enumerate().map(|(i, &lit)| lit ^ (row >> i & 1 == 1));
        formula.clause(differs.chain([output ^ !function(row.count_ones())]))?;
    }
    Ok(output)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::cnf::testing::truth_table;

    #[test]
    fn three_numbers_have_one_model_for_each_way_to_their_sum() {
        for total in 0..=33 {
            let table = truth_table(8, |formula, bits| sum_is(formula, bits.chunks(3), total));
            let sum = |bits: u64| (bits & 7) + (bits >> 3 & 7) + (bits >> 6);
            let expected: Vec<_> = (0..256).map(|bits| usize::from(sum(bits) == total)).collect();
            assert_eq!(table, expected, "total {total}");
        }
    }
}
