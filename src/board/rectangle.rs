//! A rectangle of squares, some of which may be holes.

use std::str::FromStr;

use itertools::Itertools;

use super::error::PuzzleError;
use super::limits::MAX_SIZE;
use super::parse::number;
use super::square::Square;
use super::transform::Transform;

/// A board. It has at least one square that is not a hole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    width: u32,
    height: u32,
    /// 2⁶³ / width, rounded up. Multiplying by it divides any `u32` exactly, and far faster.
    reciprocal: u64,
    /// Sorted and distinct.
    holes: Vec<Square>,
    outline: Outline,
}

impl Board {
    /// A full rectangle of `width` files and `height` ranks.
    pub fn new(width: u32, height: u32) -> Result<Self, PuzzleError> {
        match u64::from(width) * u64::from(height) {
            0 => Err(PuzzleError::BoardSize(format!("{width}x{height}"))),
            area if area > u64::from(MAX_SIZE) => {
                Err(PuzzleError::BoardTooLarge(format!("{width}x{height}")))
            }
            _ => {
                let reciprocal = (1u64 << 63).div_ceil(width.into());
                let outline = Outline { corner: Square::new(0, 0), width, height };
                Ok(Board { width, height, reciprocal, holes: Vec::new(), outline })
            }
        }
    }

    /// The same board with further holes.
    pub fn with_holes(mut self, holes: &[Square]) -> Result<Self, PuzzleError> {
        for hole in holes {
            self.holes.push(hole.within(self.width, self.height)?);
        }
        self.holes.sort_unstable();
        self.holes.dedup();
        match self.squares() {
            0 => Err(PuzzleError::NoSquares),
            _ => Ok(Board { outline: self.find_outline(), ..self }),
        }
    }

    /// The number of files.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of ranks.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The holes, in order.
    pub fn holes(&self) -> &[Square] {
        &self.holes
    }

    /// The number of cells, holes included.
    pub fn area(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The number of squares that are not holes.
    pub fn squares(&self) -> usize {
        self.area() - self.holes.len()
    }

    /// Whether `square` is on the board and is not a hole.
    pub fn contains(&self, square: Square) -> bool {
        square.x < self.width
            && square.y < self.height
            && self.holes.binary_search(&square).is_err()
    }

    /// The number of a square of the rectangle: `y * width + x`. Cells sort as their squares do.
    pub fn cell(&self, square: Square) -> u32 {
        square.y * self.width + square.x
    }

    /// The square with this cell number.
    #[inline]
    pub fn square(&self, cell: u32) -> Square {
        let y = ((u128::from(self.reciprocal) * u128::from(cell)) >> 63) as u32;
        Square::new(cell - y * self.width, y)
    }

    /// The cells that are not holes, in order.
    pub fn cells(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.width * self.height).filter(|&cell| self.contains(self.square(cell)))
    }

    /// The rotations and reflections that map the squares to themselves, the identity first.
    ///
    /// They act on the shape itself: a margin that is all holes plays no part.
    pub fn symmetries(&self) -> Vec<Transform> {
        let Outline { width, height, .. } = self.outline;
        let holes: Vec<_> =
            self.holes.iter().filter_map(|&hole| self.outline.local(hole)).collect();
        let all = Transform::of_rectangle(width, height).iter().copied();
        all.filter(|transform| transform.fixes(&holes, width, height)).collect()
    }

    /// Where one of the [symmetries](Board::symmetries) takes `cell`. The margin stays in place.
    pub fn image(&self, transform: Transform, cell: u32) -> u32 {
        let Outline { corner, width, height } = self.outline;
        self.outline.local(self.square(cell)).map_or(cell, |square| {
            let Square { x, y } = transform.apply(square, width, height);
            self.cell(Square::new(corner.x + x, corner.y + y))
        })
    }

    /// The side of a square board, after its name on a chart's axis.
    pub(crate) fn scale(&self) -> Option<(&'static str, usize)> {
        (self.width == self.height).then_some(("side of the board", self.width as usize))
    }

    /// The least rectangle that holds every square.
    fn find_outline(&self) -> Outline {
        // The first and the number of the lines of one direction that are not all holes.
        let span = |lines: u32, length: u32, line_of: fn(&Square) -> u32| {
            let holes = self.holes.iter().counts_by(line_of);
            let is_used = |line: &u32| holes.get(line) != Some(&(length as usize));
            let first = (0..lines).find(is_used).unwrap_or(0);
            (first, (0..lines).rfind(is_used).unwrap_or(0) - first + 1)
        };
        let (x, width) = span(self.width, self.height, |hole| hole.x);
        let (y, height) = span(self.height, self.width, |hole| hole.y);
        Outline { corner: Square::new(x, y), width, height }
    }
}

/// A rectangle within the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Outline {
    corner: Square,
    width: u32,
    height: u32,
}

impl Outline {
    /// A square as seen from the corner, if it lies inside.
    fn local(self, square: Square) -> Option<Square> {
        let (x, y) = (square.x.wrapping_sub(self.corner.x), square.y.wrapping_sub(self.corner.y));
        (x < self.width && y < self.height).then_some(Square::new(x, y))
    }
}

impl FromStr for Board {
    type Err = PuzzleError;

    /// Reads `WxH` or `N`.
    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |digits: &str| match number(digits) {
            Some(side @ 1..) => Ok(side),
            None if !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()) => {
                Err(PuzzleError::BoardTooLarge(text.to_owned()))
            }
            _ => Err(PuzzleError::BoardSize(text.to_owned())),
        };
        Board::new(side(width)?, side(height)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_divide_exactly_at_every_extreme() {
        for width in [1, 2, 3, 7, 8, 641, 10_000, MAX_SIZE - 1, MAX_SIZE] {
            let board = Board::new(width, 1).unwrap();
            let last_start = u32::MAX / width * width;
            for cell in [0, width - 1, width, last_start - 1, last_start, u32::MAX] {
                assert_eq!(board.square(cell), Square::new(cell % width, cell / width));
            }
        }
    }
}
