//! The number of solutions up to symmetry, from the total.
//!
//! By Burnside's lemma, the number of classes is the mean, over the board's eight symmetries, of
//! the solutions that each leaves unchanged. No reflection leaves one unchanged on a board of more
//! than one square, since a queen attacks her mirror image. The rotations leave so few that a plain
//! search counts them in a sliver of the time that the total took.

use crate::run::{Budget, Stop};

/// The number of classes among the `total` solutions for `n` queens, for `n` up to 32.
pub(crate) fn unique(n: u32, total: u128, budget: &Budget) -> Result<u128, Stop> {
    if n == 1 {
        return Ok(total);
    }
    let unchanged = |quarter_turns| Rotation { n, quarter_turns, budget, steps: 0 }.count();
    Ok((total + 2 * unchanged(1)? + unchanged(2)?) / 8)
}

/// The lines that queens hold, a bit each.
#[derive(Clone, Copy, Default)]
struct Held {
    rows: u64,
    columns: u64,
    rising: u64,
    falling: u64,
}

/// A search for the solutions that a rotation leaves unchanged.
struct Rotation<'a> {
    n: u32,
    quarter_turns: usize,
    budget: &'a Budget,
    steps: u64,
}

impl Rotation<'_> {
    fn count(&mut self) -> Result<u128, Stop> {
        // Queens pair off, except one in the centre, so an odd board must have that one.
        let (empty, middle) = (Held::default(), self.n / 2);
        let centre = self.place(empty, middle, middle).filter(|_| self.n % 2 == 1);
        // Mirror images have the top queen in the other half of her row.
        Ok(2 * self.complete(centre.unwrap_or(empty), (1 << middle) - 1)?)
    }

    /// Counts the completions whose first free row has its queen in one of `columns`.
    fn complete(&mut self, held: Held, columns: u64) -> Result<u128, Stop> {
        let row = held.rows.trailing_ones();
        if row == self.n {
            return Ok(1);
        }
        self.steps += 1;
        self.budget.poll(self.steps)?;
        let attacked = held.columns | held.rising >> row | held.falling >> (self.n - 1 - row);
        let (mut open, mut count) = (columns & !attacked, 0);
        while open != 0 {
            if let Some(held) = self.place_with_images(held, row, open.trailing_zeros()) {
                count += self.complete(held, (1 << self.n) - 1)?;
            }
            open &= open - 1;
        }
        Ok(count)
    }

    fn place_with_images(&self, held: Held, row: u32, column: u32) -> Option<Held> {
        let (far_row, far_column) = (self.n - 1 - row, self.n - 1 - column);
        let turns = [(row, column), (column, far_row), (far_row, far_column), (far_column, row)];
        let mut images = turns.into_iter().step_by(self.quarter_turns);
        images.try_fold(held, |held, (row, column)| self.place(held, row, column))
    }

    /// Adds a queen, unless she is attacked.
    fn place(&self, held: Held, row: u32, column: u32) -> Option<Held> {
        let take = |lines: u64, line: u32| (lines >> line & 1 == 0).then_some(lines | 1 << line);
        Some(Held {
            rows: take(held.rows, row)?,
            columns: take(held.columns, column)?,
            rising: take(held.rising, row + column)?,
            falling: take(held.falling, self.n - 1 - row + column)?,
        })
    }
}
