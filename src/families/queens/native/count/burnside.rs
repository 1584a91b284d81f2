//! The number of solutions up to symmetry, from the total.
//!
//! By Burnside's lemma, the number of classes is the mean, over the board's eight symmetries, of
//! the solutions that each leaves unchanged. No reflection leaves one unchanged on a board of more
//! than one square, since a queen attacks her mirror image. The rotations leave so few that a plain
//! search counts them in a small part of the time that the total took.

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
struct TakenLines {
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
        let (empty, middle) = (TakenLines::default(), self.n / 2);
        let centre = self.place(empty, middle, middle).filter(|_| self.n % 2 == 1);
        // Mirror images have the top queen in the other half of her row.
        Ok(2 * self.complete(centre.unwrap_or(empty), (1 << middle) - 1)?)
    }

    /// Counts the completions whose first free row has its queen in one of `columns`.
    fn complete(&mut self, taken: TakenLines, columns: u64) -> Result<u128, Stop> {
        let row = taken.rows.trailing_ones();
        if row == self.n {
            return Ok(1);
        }
        self.steps += 1;
        self.budget.poll(self.steps)?;
        let attacked = taken.columns | taken.rising >> row | taken.falling >> (self.n - 1 - row);
        let (mut open, mut count) = (columns & !attacked, 0);
        while open != 0 {
            if let Some(taken) = self.place_with_images(taken, row, open.trailing_zeros()) {
                count += self.complete(taken, (1 << self.n) - 1)?;
            }
            open &= open - 1;
        }
        Ok(count)
    }

    fn place_with_images(&self, taken: TakenLines, row: u32, column: u32) -> Option<TakenLines> {
        let (far_row, far_column) = (self.n - 1 - row, self.n - 1 - column);
        let turns = [(row, column), (column, far_row), (far_row, far_column), (far_column, row)];
        let mut images = turns.into_iter().step_by(self.quarter_turns);
        images.try_fold(taken, |taken, (row, column)| self.place(taken, row, column))
    }

    /// Adds a queen, unless she is attacked.
    fn place(&self, taken: TakenLines, row: u32, column: u32) -> Option<TakenLines> {
        let take = |lines: u64, line: u32| (lines >> line & 1 == 0).then_some(lines | 1 << line);
        Some(TakenLines {
            rows: take(taken.rows, row)?,
            columns: take(taken.columns, column)?,
            rising: take(taken.rising, row + column)?,
            falling: take(taken.falling, self.n - 1 - row + column)?,
        })
    }
}
