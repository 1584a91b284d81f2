//! Local search for large boards with few givens, after Sosič and Gu.
//!
//! The free rows hold a permutation of the free columns, so only diagonals and blocked squares can
//! be at fault. A greedy pass leaves a few faulty queens; each then swaps columns with random
//! others, whenever that leaves both safe. The method cannot show that there is no solution.

use fastrand::Rng;

use crate::families::queens::puzzle::Queens;
use crate::run::{Budget, Stats, Stop};

/// Random columns to try for a row in the greedy pass.
const GREEDY_TRIES: usize = 64;
/// Swaps to try for each queen of the board before giving up.
const SWAP_TRIES: u64 = 200;

/// A solution of a puzzle whose givens do not [clash](super::givens::clash), if one comes easily.
pub(crate) fn solve(
    puzzle: &Queens,
    budget: &Budget,
    stats: &mut Stats,
) -> Result<Option<Vec<u32>>, Stop> {
    let n = puzzle.size();
    budget.afford(24 * u64::from(n))?;
    let mut board = Diagonals { puzzle, taken: vec![false; 4 * n as usize] };
    let mut solution = vec![None; n as usize];
    let mut column_is_given = vec![false; n as usize];
    for &queen in puzzle.placed() {
        solution[puzzle.row(queen) as usize] = Some(queen.x);
        column_is_given[queen.x as usize] = true;
        board.set(puzzle.row(queen), queen.x, true);
    }
    let rows: Vec<u32> = (0..n).filter(|&row| solution[row as usize].is_none()).collect();
    let mut columns: Vec<u32> =
        (0..n).filter(|&column| !column_is_given[column as usize]).collect();

    let mut rng = Rng::with_seed(budget.seed);
    let mut is_safe = vec![false; rows.len()];
    let mut tries = 0;
    for (i, &row) in rows.iter().enumerate() {
        budget.poll(i as u64)?;
        let mut others = std::iter::repeat_with(|| rng.usize(i..rows.len())).take(GREEDY_TRIES);
        if let Some(j) = others.find(|&j| board.claim(row, columns[j])) {
            columns.swap(i, j);
            is_safe[i] = true;
        }
    }
    for i in 0..rows.len() {
        while !is_safe[i] && !board.claim(rows[i], columns[i]) {
            tries += 1;
            budget.poll(tries)?;
            if tries > SWAP_TRIES * u64::from(n) {
                return Ok(None);
            }
            let j = rng.usize(..rows.len());
            if is_safe[j] {
                board.set(rows[j], columns[j], false);
                if board.claim(rows[j], columns[i]) {
                    columns.swap(i, j);
                } else {
                    board.set(rows[j], columns[j], true);
                }
            }
        }
        is_safe[i] = true;
    }
    stats.add_search(rows.len() as u64 + tries, tries);
    rows.iter().zip(columns).for_each(|(&row, column)| solution[row as usize] = Some(column));
    Ok(solution.into_iter().collect())
}

/// The diagonals that the safe queens hold.
struct Diagonals<'a> {
    puzzle: &'a Queens,
    taken: Vec<bool>,
}

impl Diagonals<'_> {
    fn diagonals(&self, row: u32, column: u32) -> [usize; 2] {
        [row + column, 3 * self.puzzle.size() + row - column].map(|index| index as usize)
    }

    fn set(&mut self, row: u32, column: u32, taken: bool) {
        self.diagonals(row, column).into_iter().for_each(|index| self.taken[index] = taken);
    }

    /// Puts a queen on the square if it is safe, and says whether it was.
    fn claim(&mut self, row: u32, column: u32) -> bool {
        let safe = self.diagonals(row, column).iter().all(|&index| !self.taken[index])
            && self.puzzle.blocked().binary_search(&self.puzzle.square(row, column)).is_err();
        if safe {
            self.set(row, column, true);
        }
        safe
    }
}
