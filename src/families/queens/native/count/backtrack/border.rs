//! The placements of the queens on the board's four edges, one from each class under symmetry.
//!
//! A symmetry of the board maps the solutions with one border onto those with its image. So it is
//! enough to count the completions of one border in each class, times the size of the class.

use itertools::{Itertools, iproduct};

/// Where the queen of each edge stands. A queen in a corner serves two edges.
///
/// ```text
///   . . Q . . .    top = 2
///   . . . . . Q    right = 1
///   . . . . . .
///   . . . . . .
///   Q . . . . .    left = 4
///   . . . Q . .    bottom = 3
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Border {
    top: u8,
    bottom: u8,
    left: u8,
    right: u8,
}

/// A row that the border leaves empty.
#[derive(Clone, Copy, Debug)]
pub(super) struct FreeRow {
    pub row: u32,
    /// The columns that no queen of the border attacks.
    pub open: u32,
}

/// The least border of each class, in ascending order.
pub(crate) fn borders(n: u32) -> Vec<Border> {
    let last = (n - 1) as u8;
    // No queen of a least border is nearer to a corner than the top one is to the left corner.
    let with_top =
        |top| {
            let places = top..=last - top;
            iproduct!(places.clone(), places.clone(), places)
                .map(move |(bottom, left, right)| Border { top, bottom, left, right })
        };
    (0..=last / 2)
        .flat_map(with_top)
        .filter(|border| {
            border.is_legal(last) && border.images(last).iter().all(|image| border <= image)
        })
        .collect()
}

impl Border {
    /// The size of the border's class, and the free rows of the member that is cheapest to search.
    pub(super) fn plan(self, n: u32) -> (u32, Vec<FreeRow>) {
        let images = self.images((n - 1) as u8);
        let plans = images.iter().sorted().dedup().map(|image| image.free_rows(n)).collect_vec();
        let members = plans.len() as u32;
        let cheapest = plans.into_iter().min_by_key(|rows| breadth(rows));
        (members, cheapest.expect("a border is its own image"))
    }

    /// The (row, column) of each edge's queen.
    fn queens(self, last: u8) -> [(u8, u8); 4] {
        [(0, self.top), (last, self.bottom), (self.left, 0), (self.right, last)]
    }

    fn is_legal(self, last: u8) -> bool {
        let queens = self.queens(last);
        (0..4).all(|i| {
            queens[..i].iter().all(|&other| other == queens[i] || !attacks(other, queens[i]))
        })
    }

    fn images(self, last: u8) -> [Border; 8] {
        let mut image = self;
        std::array::from_fn(|step| {
            let Border { top, bottom, left, right } = image;
            // A transposition and a left-right mirror, taken in turn, visit all eight symmetries.
            image = match step % 2 {
                0 => Border { top: left, bottom: right, left: top, right: bottom },
                _ => Border { top: last - top, bottom: last - bottom, left: right, right: left },
            };
            image
        })
    }

    fn free_rows(self, n: u32) -> Vec<FreeRow> {
        let queens =
            self.queens((n - 1) as u8).map(|(row, column)| (u32::from(row), 1u32 << column));
        let free_row = |row: u32| {
            let attacked = queens.iter().fold(0, |attacked, &(from, column)| {
                attacked | column | column << row.abs_diff(from) | column >> row.abs_diff(from)
            });
            FreeRow { row, open: u32::MAX >> (32 - n) & !attacked }
        };
        (0..n).filter(|&row| queens.iter().all(|queen| queen.0 != row)).map(free_row).collect()
    }
}

fn attacks(a: (u8, u8), b: (u8, u8)) -> bool {
    a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1)
}

/// Ranks searches by their size: the choices in the upper rows, where the tree still widens.
fn breadth(rows: &[FreeRow]) -> u128 {
    const NARROWING_ROWS: usize = 4;
    rows.iter().rev().skip(NARROWING_ROWS).map(|row| u128::from(row.open.count_ones())).product()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classes_cover_every_border_once() {
        for n in 1..=12u8 {
            let all = iproduct!(0..n, 0..n, 0..n, 0..n).map(|(top, bottom, left, right)| Border {
                top,
                bottom,
                left,
                right,
            });
            let legal = all.filter(|border| border.is_legal(n - 1)).count();
            let covered: u32 = borders(n.into()).iter().map(|border| border.plan(n.into()).0).sum();
            assert_eq!(covered as usize, legal, "{n}");
        }
    }
}
