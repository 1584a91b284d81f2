//! A growing tour, kept as one byte a square: the move that leaves it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use itertools::Itertools;

use super::layout::{Tile, TileShape, Tiling};
use super::small;
use crate::board::{Board, Square};
use crate::families::tour::puzzle::Rules;
use crate::run::{Budget, Stats, Stop};

const MOVES: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (1, -2), (2, -1), (2, 1), (-1, 2), (1, 2)];
/// A square that the tour does not reach yet, or its last square.
const NO_MOVE: u8 = u8::MAX;

/// The square a move away. Off the low edges it wraps to a square far off the board.
fn leap(from: Square, index: usize) -> Square {
    let (dx, dy) = MOVES[index];
    Square::new(from.x.wrapping_add_signed(dx), from.y.wrapping_add_signed(dy))
}

fn leaps(from: Square) -> impl Iterator<Item = Square> {
    (0..MOVES.len()).map(move |index| leap(from, index))
}

/// The index of the move between two squares that are a knight's move apart.
fn move_between(from: Square, to: Square) -> u8 {
    leaps(from).position(|square| square == to).expect("the squares are a move apart") as u8
}

/// The moves along a path of a tile's cells.
fn moves_along(tile: &Tile, path: &[u32]) -> Vec<u8> {
    path.iter()
        .map(|&cell| tile.global(cell))
        .tuple_windows()
        .map(|(a, b)| move_between(a, b))
        .collect()
}

pub(super) struct Splicer<'a> {
    board: &'a Board,
    budget: &'a Budget,
    stats: &'a mut Stats,
    /// For each cell, an index into [`MOVES`].
    next: Vec<u8>,
    /// For a shape and two of its cells, the moves of a path between them over all of it.
    paths: HashMap<(TileShape, u32, u32), Option<Vec<u8>>>,
}

impl<'a> Splicer<'a> {
    pub fn new(board: &'a Board, budget: &'a Budget, stats: &'a mut Stats) -> Self {
        Splicer { board, budget, stats, next: vec![NO_MOVE; board.area()], paths: HashMap::new() }
    }

    /// Grows a tour of the core into the cells of a tour of the board, unless some tile finds no
    /// move to replace.
    pub fn grow(mut self, layout: &Tiling, core_path: &[u32]) -> Result<Option<Vec<u32>>, Stop> {
        let core = layout.core();
        let start = core.global(core_path[0]);
        lay(&mut self.next, self.board, start, &moves_along(&core, core_path));
        for (count, tile) in (0..).zip(layout.tiles()) {
            self.budget.poll(count)?;
            if !self.take_in(&tile)? {
                return Ok(None);
            }
        }
        let strides = MOVES.map(|(dx, dy)| dy * self.board.width() as i32 + dx);
        let mut cells = Vec::with_capacity(self.board.area());
        cells.extend(std::iter::successors(Some(self.board.cell(start)), |&cell| {
            let stride = strides.get(usize::from(self.next[cell as usize]))?;
            Some(cell.wrapping_add_signed(*stride))
        }));
        Ok(Some(cells))
    }

    /// Replaces the first move `a→b` that allows it by `a→p … q→b`, and says whether there was one.
    fn take_in(&mut self, tile: &Tile) -> Result<bool, Stop> {
        let squares =
            tile.shape.bounds().map(|s| Square::new(tile.corner.x + s.x, tile.corner.y + s.y));
        for p in squares.filter(|&p| tile.contains(p)) {
            for a in leaps(p) {
                let Some(b) = self.successor(a) else { continue };
                for q in leaps(b).filter(|&q| q != p && tile.contains(q)) {
                    let (start, end) = (tile.local(p), tile.local(q));
                    let path = match self.paths.entry((tile.shape, start, end)) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(unknown) => {
                            let rules =
                                Rules { start: Some(start), end: Some(end), ..Rules::default() };
                            let path = small::find(&tile.tour(rules), self.budget, self.stats)?;
                            unknown.insert(path.map(|path| moves_along(tile, &path)))
                        }
                    };
                    if let Some(moves) = path {
                        lay(&mut self.next, self.board, p, moves);
                        lay(&mut self.next, self.board, a, &[move_between(a, p)]);
                        lay(&mut self.next, self.board, q, &[move_between(q, b)]);
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    fn successor(&self, square: Square) -> Option<Square> {
        let index =
            self.board.contains(square).then(|| self.next[self.board.cell(square) as usize])?;
        (index != NO_MOVE).then(|| leap(square, index.into()))
    }
}

fn lay(next: &mut [u8], board: &Board, mut square: Square, moves: &[u8]) {
    for &index in moves {
        next[board.cell(square) as usize] = index;
        square = leap(square, index.into());
    }
}
