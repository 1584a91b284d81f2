//! The diagonals of a board, numbered as in CSPLib's problem 79.

/// The squares with one value of row + column, or of row − column + n − 1. All count from 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Diagonal {
    /// That value, below 2n − 1.
    pub number: u32,
    pub is_sum: bool,
}

impl Diagonal {
    /// The row and column of each of its squares on a board of side `n`.
    pub fn squares(self, n: u32) -> impl ExactSizeIterator<Item = (u32, u32)> + Clone {
        let Diagonal { number, is_sum } = self;
        let rows = number.saturating_sub(n - 1)..n.min(number + 1);
        rows.map(move |row| (row, if is_sum { number - row } else { row + n - 1 - number }))
    }
}
