//! What a queens file holds, before its diagonals become blocked squares.

use itertools::Itertools;

use crate::board::PuzzleError;
use crate::families::queens::diagonal::Diagonal;
use crate::families::queens::puzzle::Queens;

/// The most squares on all the excluded diagonals, which a short file could make fill the memory.
const MOST_SQUARES: u64 = 10_000_000;

pub(in crate::families::queens) struct Content {
    pub queens: Queens,
    /// The diagonals to exclude, in the file's order, if it has such a list.
    pub diagonals: Option<Vec<Diagonal>>,
}

impl Content {
    /// The puzzle with the first `count` diagonals blocked, or with all if there are fewer.
    pub fn excluding(self, count: usize) -> Result<Queens, PuzzleError> {
        let Content { queens, diagonals } = self;
        let lines = diagonals.iter().flatten().take(count).map(|d| d.squares(queens.size()));
        let total: u64 = lines.clone().map(|line| line.len() as u64).sum();
        if total > MOST_SQUARES {
            let cause = format!("the diagonals have {total} squares: the limit is {MOST_SQUARES}");
            return Err(PuzzleError::Other(cause));
        }
        let blocked = lines.flatten().map(|(row, column)| queens.square(row, column)).collect_vec();
        queens.with_givens(&[], &blocked)
    }
}
