//! One solution for any N, in closed form.
//!
//! Queens a knight's move apart form two staircases: the even columns in order, then the odd ones.
//! That works unless N leaves 2 or 3 when divided by 6; then a few queens change places. The
//! construction is a classic one.

use crate::run::{Budget, End, Stop, Visitor};

/// Visits one solution of the empty board of size `n`, if it has one.
pub(crate) fn solve(n: u32, budget: &Budget, visit: Visitor) -> Result<End, Stop> {
    if n < 4 && n != 1 {
        let reason = "a queen in the second column attacks every square of a neighbouring row";
        return Ok(End::Refuted(format!("on a board of side {n}, {reason}")));
    }
    budget.afford(9 * u64::from(n))?;
    let mut columns = Vec::with_capacity(n as usize);
    columns.extend((1..n).step_by(2).chain((0..n).step_by(2)));
    let (first, second) = columns.split_at_mut(n as usize / 2);
    match n % 6 {
        2 => {
            second.swap(0, 1);
            second[2..].rotate_left(1);
        }
        3 => {
            first.rotate_left(1);
            second.rotate_left(2);
        }
        _ => {}
    }
    let _ = visit(&columns);
    Ok(End::Enough)
}
