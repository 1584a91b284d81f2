//! How a rectangle is cut into a core and tiles.
//!
//! Each side is cut into one long stretch, which holds the start, and short ones of equal length.
//! That keeps the core's sides, and the start's colour in it, of the same parity as the board's.
//!
//! | Shorter side | Tiles | |
//! |---|---|---|
//! | 3 | 4 long | |
//! | 4 | 3 long | In two halves, as a tour covers one half of such a board before the other |
//! | 5 or more | 6 by 6 | 6 by the core's side, in line with the core |

use std::ops::Range;

use itertools::Itertools;

use crate::board::Leaper;
use crate::board::{Board, Square};
use crate::families::tour::puzzle::{Ground, Rules, Tour};

/// The least side of the core, unless the board's is shorter.
const CORE_SIDE: u32 = 12;

/// The outline of a tile, wherever it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TileShape {
    pub width: u32,
    pub height: u32,
    /// On a board 4 wide, the colour of the outer squares of this half. Its inner squares have the
    /// other.
    half: Option<u32>,
}

impl TileShape {
    /// Whether the square at `x`, `y` from the tile's corner belongs to it.
    pub fn contains(self, x: u32, y: u32) -> bool {
        let is_inner = || matches!(if self.height == 4 { y } else { x }, 1 | 2);
        x < self.width
            && y < self.height
            && self.half.is_none_or(|half| (x + y + u32::from(is_inner())) % 2 == half)
    }

    /// Its bounding box, by rank and then file.
    pub fn bounds(self) -> impl Iterator<Item = Square> {
        (0..self.height).cartesian_product(0..self.width).map(|(y, x)| Square::new(x, y))
    }
}

/// A shape at its place on the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub corner: Square,
    pub shape: TileShape,
}

impl Tile {
    fn new(files: &Range<u32>, ranks: &Range<u32>, half: Option<u32>) -> Self {
        let shape =
            TileShape { width: files.end - files.start, height: ranks.end - ranks.start, half };
        Tile { corner: Square::new(files.start, ranks.start), shape }
    }

    pub fn contains(&self, square: Square) -> bool {
        self.shape
            .contains(square.x.wrapping_sub(self.corner.x), square.y.wrapping_sub(self.corner.y))
    }

    /// The cell of a square of the board, on the tile as a board of its own.
    pub fn local(&self, square: Square) -> u32 {
        (square.y - self.corner.y) * self.shape.width + square.x - self.corner.x
    }

    /// The inverse of [`Tile::local`].
    pub fn global(&self, cell: u32) -> Square {
        Square::new(
            self.corner.x + cell % self.shape.width,
            self.corner.y + cell / self.shape.width,
        )
    }

    /// The knight's tour of this tile alone, under rules that are about its own cells.
    pub fn tour(&self, rules: Rules) -> Tour {
        let holes = self.shape.bounds().filter(|s| !self.shape.contains(s.x, s.y)).collect_vec();
        Board::new(self.shape.width, self.shape.height)
            .and_then(|board| {
                Tour::new(Ground::Board(board.with_holes(&holes)?, Leaper::knight()), rules)
            })
            .expect("a tile holds its own ends")
    }
}

/// The stretches of each side. The core's is first, and each other follows one that it touches.
pub(super) struct Tiling {
    files: Vec<Range<u32>>,
    ranks: Vec<Range<u32>>,
    halves: &'static [Option<u32>],
}

impl Tiling {
    /// The layout of a board with sides of 3 or more, whose core holds `anchor`.
    pub fn new(board: &Board, anchor: Square) -> Self {
        let (step, halves): (u32, &[_]) = match board.width().min(board.height()) {
            3 => (4, &[None]),
            4 => (3, &[Some(0), Some(1)]),
            _ => (6, &[None]),
        };
        Tiling {
            files: cut(board.width(), anchor.x, step),
            ranks: cut(board.height(), anchor.y, step),
            halves,
        }
    }

    pub fn core(&self) -> Tile {
        Tile::new(&self.files[0], &self.ranks[0], None)
    }

    /// The other tiles, each after one that it touches.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + '_ {
        let boxes = self.ranks.iter().cartesian_product(&self.files).skip(1);
        boxes.flat_map(|(ranks, files)| {
            self.halves.iter().map(|&half| Tile::new(files, ranks, half))
        })
    }
}

/// Cuts `0..side` into a core with `anchor` near its middle, and stretches of `step` outward from it.
fn cut(side: u32, anchor: u32, step: u32) -> Vec<Range<u32>> {
    let spare = side.saturating_sub(CORE_SIDE) / step * step;
    let first = (anchor.saturating_sub(3) / step * step).min(spare);
    let core = first..first + side - spare;
    let after = (core.end..side).step_by(step as usize);
    let before = (0..core.start).step_by(step as usize).rev();
    std::iter::once(core).chain(after.chain(before).map(|at| at..at + step)).collect()
}
