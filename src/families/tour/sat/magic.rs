//! A magic tour: the move numbers have one sum in all rows, and one in all columns.
//!
//! Each square's number is spelt out in binary, and adders sum each line. The sums are known in
//! advance: the total of all the numbers, shared equally among the lines that have squares.

use itertools::Itertools;

use crate::board::Square;
use crate::sat::cnf::adder::sum_is;
use crate::sat::cnf::{Formula, Lit};
use crate::sat::error::Result;

/// Writes the sums, where `at(v, step)` says that `squares[v]` has the number `step + 1`.
pub(super) fn constrain(
    formula: &mut Formula,
    squares: &[Square],
    at: impl Fn(u32, usize) -> Lit,
) -> Result {
    let n = squares.len();
    formula.comment("the number of each square, in binary")?;
    let mut numbers: Vec<Vec<Lit>> = Vec::new();
    for v in 0..n as u32 {
        let with_bit =
            |bit| (1..=n).filter(|k| k >> bit & 1 == 1).map(|k| at(v, k - 1)).collect_vec();
        numbers.push((0..=n.ilog2()).map(|bit| formula.or(&with_bit(bit))).try_collect()?);
    }

    let total = n as u64 * (n as u64 + 1) / 2;
    for (kind, is_row) in [("row", true), ("column", false)] {
        let line_of = |square: &Square| if is_row { square.y } else { square.x };
        let lines = squares.iter().map(line_of).sorted().dedup().collect_vec();
        let count = lines.len() as u64;
        if !total.is_multiple_of(count) {
            formula.comment(format_args!("{count} {kind}s cannot share the total of {total}"))?;
            return formula.clause([]);
        }
        formula.comment(format_args!("each {kind} adds up to {}", total / count))?;
        for line in lines {
            let members =
                squares.iter().zip(&numbers).filter(|(square, _)| line_of(square) == line);
            sum_is(formula, members.map(|(_, bits)| bits.as_slice()), total / count)?;
        }
    }
    Ok(())
}
