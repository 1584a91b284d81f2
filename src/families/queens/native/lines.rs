//! A board of any size as bitboards, seen both by rows and by columns.
//!
//! Nothing is stored for each step of a search: the open squares of a line are worked out from
//! which crossing lines and diagonals are free. For line `i` and position `p` on it,
//!
//! ```text
//! open(i, p) = allowed[i][p] & crossing[p] & rising[i + p] & falling[n - 1 - i + p]
//! ```
//!
//! so 64 positions are a window on each of four bit arrays.

use bit_iter::BitIter;

use crate::families::queens::puzzle::Queens;

/// A row (axis 0) or a column (axis 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LineId {
    pub axis: usize,
    pub index: usize,
}

impl LineId {
    /// The row and column of a position on this line.
    pub fn square(self, position: usize) -> [usize; 2] {
        if self.axis == 0 { [self.index, position] } else { [position, self.index] }
    }
}

#[derive(Clone)]
struct Bits(Vec<u64>);

impl Bits {
    /// The bits `0..len` set, with a spare word so that every window can be read.
    fn full(len: usize) -> Self {
        let mut words = vec![u64::MAX; len / 64];
        words.extend([(1 << (len % 64)) - 1, 0]);
        Bits(words)
    }

    fn flip(&mut self, bit: usize) {
        self.0[bit / 64] ^= 1 << (bit % 64);
    }

    #[inline]
    fn window(&self, first: usize) -> u64 {
        let pair = u128::from(self.0[first / 64]) | u128::from(self.0[first / 64 + 1]) << 64;
        (pair >> (first % 64)) as u64
    }
}

/// The free lines of a board with some queens on it.
pub(super) struct FreeLines {
    size: usize,
    words: usize,
    /// For each axis, `words` words a line: the squares that are not blocked.
    allowed: [Vec<u64>; 2],
    free: [Bits; 2],
    rising: Bits,
    falling: [Bits; 2],
}

impl FreeLines {
    /// The bytes that the lines of a board of size `n` take.
    pub fn bytes(n: u32) -> u64 {
        16 * u64::from(n) * u64::from(n).div_ceil(64)
    }

    /// The board with its blocked squares, and no queens.
    pub fn new(puzzle: &Queens) -> Self {
        let size = puzzle.size() as usize;
        let words = size.div_ceil(64);
        let mut allowed = [(); 2].map(|()| vec![u64::MAX; size * words]);
        for &square in puzzle.blocked() {
            let (row, column) = (puzzle.row(square) as usize, square.x as usize);
            allowed[0][row * words + column / 64] &= !(1 << (column % 64));
            allowed[1][column * words + row / 64] &= !(1 << (row % 64));
        }
        let (lines, diagonals) = (Bits::full(size), Bits::full(2 * size));
        let free = [lines.clone(), lines];
        FreeLines {
            size,
            words,
            allowed,
            free,
            rising: diagonals.clone(),
            falling: [diagonals.clone(), diagonals],
        }
    }

    /// Puts a queen on an open square, or takes it away again.
    pub fn toggle(&mut self, square: [usize; 2]) {
        self.rising.flip(square[0] + square[1]);
        for axis in 0..2 {
            self.free[axis].flip(square[axis]);
            self.falling[axis].flip(self.size - 1 - square[axis] + square[1 - axis]);
        }
    }

    /// The lines of one axis that have no queen, in order.
    pub fn free(&self, axis: usize) -> impl Iterator<Item = LineId> + '_ {
        positions(self.free[axis].0.iter().copied()).map(move |index| LineId { axis, index })
    }

    /// How many squares of a free line are open.
    #[inline]
    pub fn room(&self, line: LineId) -> u32 {
        self.open_words(line).map(u64::count_ones).sum()
    }

    /// The open positions of a free line, in order.
    pub fn open(&self, line: LineId) -> impl Iterator<Item = usize> + '_ {
        positions(self.open_words(line))
    }

    #[inline]
    fn open_words(&self, LineId { axis, index }: LineId) -> impl Iterator<Item = u64> + '_ {
        (0..self.words).map(move |word| {
            self.allowed[axis][index * self.words + word]
                & self.free[1 - axis].0[word]
                & self.rising.window(index + 64 * word)
                & self.falling[axis].window(self.size - 1 - index + 64 * word)
        })
    }
}

/// The set bits of a run of words.
fn positions(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(at, word)| BitIter::from(word).map(move |bit| 64 * at + bit))
}
