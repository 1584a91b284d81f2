//! The board's four quadrants, and the diagonals of a group of queens as one word.
//!
//! A *seam* parts the west half from the east. Diagonals are numbered by where they cross it, from
//! the top, and the two directions alternate in the word:
//!
//! ```text
//!   falling        rising
//!   1 0 | . .      . . | 0 1        bit 2i      falling diagonal i
//!   2 1 | 0 .      . 0 | 1 2        bit 2i + 1  rising diagonal i
//!   . 2 | 1 0      0 1 | 2 .        bit 62      VOID
//!   . . | 2 1      1 2 | . .        bit 63      TIED
//! ```
//!
//! The numbers run on past both ends of the seam, and wrap round the word. No quadrant has more
//! than 32 diagonals in a direction, so its own never share a bit. Once a quadrant is filled, those
//! that wrapped are dropped: none of them reaches another quadrant.
//!
//! A quadrant's rows and columns are *lines*, numbered from the centre of the board outward, so that
//! every symmetry keeps their numbers. On an odd board the middle row and column are no lines.

use bit_iter::BitIter;

/// Marks a filler, which fits nothing.
pub(super) const VOID: u64 = 1 << 62;
/// Marks a half board that counts half as much, since an image of its solutions is counted too.
pub(super) const TIED: u64 = 1 << 63;

/// A set of lines, a bit each.
pub(super) type LineSet = u16;

/// The rows or the columns on one side of the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    /// North or west.
    Before,
    /// South or east.
    After,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Geometry {
    pub n: u32,
}

impl Geometry {
    /// The lines on each side of the centre.
    pub(super) fn half(self) -> u32 {
        self.n / 2
    }

    pub(super) fn all_lines(self) -> LineSet {
        (1 << self.half()) - 1
    }

    /// The low bits of a word that hold all the diagonals common to the west and the east.
    pub(super) fn seam_bits(self) -> u32 {
        2 * (2 * self.half() - 1)
    }

    /// The board's row or column for a line.
    pub(super) fn place(self, side: Side, line: u32) -> u32 {
        match side {
            Side::Before => self.half() - 1 - line,
            Side::After => self.n - self.half() + line,
        }
    }

    /// A square's two diagonals, and those of them that are kept once its quadrant is filled.
    pub(super) fn diagonals(self, row: u32, column: u32) -> (u64, u64) {
        let falling = (row + self.half()).wrapping_sub(column + 1);
        let rising = (row + column).wrapping_sub(self.n - self.half());
        let bits = [falling.wrapping_mul(2), rising.wrapping_mul(2) + 1];
        let word = |bit: u32| 1u64 << (bit % 64);
        let lasting = bits.into_iter().filter(|&bit| bit < VOID.ilog2()).map(word).sum();
        (word(bits[0]) | word(bits[1]), lasting)
    }
}

/// The members of a set, in ascending order.
pub(super) fn members(set: LineSet) -> impl Iterator<Item = u32> {
    BitIter::from(set).map(|line| line as u32)
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::families::queens::native::count::join::LARGEST;

    #[test]
    fn squares_share_a_bit_exactly_when_they_share_a_diagonal() {
        for n in 2..=LARGEST {
            let geometry = Geometry { n };
            let half = geometry.half();
            // The middle row is used only in the north-west, and the middle column never.
            let in_use = |&(row, column): &(u32, u32)| {
                n % 2 == 0 || column < half || (row != half && column != half)
            };
            let squares: Vec<_> = iproduct!(0..n, 0..n).filter(in_use).collect();
            let quadrant = |(row, column): (u32, u32)| (row < n - half, column < half);
            for (&a, &b) in iproduct!(&squares, &squares) {
                let (of_a, of_b) = (geometry.diagonals(a.0, a.1), geometry.diagonals(b.0, b.1));
                let shared = match (quadrant(a), quadrant(b)) {
                    // Within a quadrant, a bit that lasts must also belong to one diagonal alone.
                    (first, second) if first == second => {
                        assert_eq!(of_a.0 & of_b.1, of_a.1 & of_b.1);
                        of_a.0 & of_b.0
                    }
                    (first, second) if first.1 == second.1 => of_a.1 & of_b.1,
                    _ => of_a.1 & of_b.1 & ((1 << geometry.seam_bits()) - 1),
                };
                assert_eq!(shared != 0, a.0.abs_diff(b.0) == a.1.abs_diff(b.1), "{n}: {a:?} {b:?}");
                assert_eq!(of_a.1 & (VOID | TIED), 0);
            }
        }
    }
}
