//! The board and its tiles.

use itertools::Itertools;

use super::labels::{self, LETTERS};
use super::shape::Shape;
use crate::board::{Board, Square, Transform};
use crate::instance::dimensions::Dimensions;
use crate::instance::symmetries::{Convention, Map, Symmetries};

/// A solution holds the label of each square, row by row from the top. That of a hole is 0, and
/// that of a tile is its number from 1. With `reuse`, the labels only set neighbours apart.
#[derive(Debug)]
pub(super) struct Tiling {
    pub board: Board,
    /// The orientations of each tile.
    pub tiles: Vec<Vec<Shape>>,
    pub reuse: bool,
    pub labels: Vec<char>,
    /// What people call the tiles, and the word that stands for them in a stored puzzle.
    pub names: [String; 2],
}

impl Tiling {
    pub fn new(board: Board, drawn: &[(char, Shape)], reuse: bool, names: [String; 2]) -> Self {
        let (marks, tiles) =
            (drawn.iter().map(|tile| tile.0), drawn.iter().map(|tile| tile.1.orientations()));
        let tiles = if reuse { tiles.unique().collect_vec() } else { tiles.collect() };
        // A tile has fewer neighbours than it has sides.
        let sides = 4 * drawn.iter().map(|tile| tile.1.0.len()).max().unwrap_or(0);
        let mut labels = vec!['.'];
        match marks.clone().all(char::is_alphanumeric) && marks.clone().all_unique() {
            _ if reuse => labels.extend(labels::alphabet().take(LETTERS as usize + sides)),
            true => labels.extend(marks),
            false => labels.extend(labels::alphabet().take(tiles.len())),
        }
        Tiling { board, tiles, reuse, labels, names }
    }

    /// The board's cell at a place, which is also the place of a cell.
    fn flipped(&self, place: u32) -> u32 {
        let Square { x, y } = self.board.square(place);
        self.board.cell(Square::new(x, self.board.height() - 1 - y))
    }

    /// Where a symmetry of the board takes a place.
    pub fn moved(&self, transform: Transform, place: u32) -> u32 {
        self.flipped(self.board.image(transform, self.flipped(place)))
    }

    pub fn square(&self, place: u32) -> Square {
        self.board.square(self.flipped(place))
    }
}

impl Dimensions for Tiling {
    fn solution_len(&self) -> usize {
        self.board.area()
    }

    fn item_bound(&self) -> usize {
        self.labels.len()
    }

    fn scale(&self) -> Option<(&'static str, usize)> {
        self.board.scale()
    }
}

impl Symmetries for Tiling {
    fn convention(&self) -> Convention {
        Convention::of("tilings", "rotations and reflections count apart")
    }

    fn is_normal(&self, _: &[u32]) -> bool {
        !self.reuse
    }

    fn normalise(&self, labels: &mut [u32]) {
        if self.reuse {
            labels::relabel(labels, self.board.width());
        }
    }

    fn maps(&self) -> Vec<Map> {
        self.board.symmetries().into_iter().map(Map::of).collect()
    }

    fn image(&self, map: Map, labels: &[u32]) -> Vec<u32> {
        let mut image = labels.to_vec();
        for (place, &label) in (0..).zip(labels) {
            image[self.moved(map.transform, place) as usize] = label;
        }
        self.normalise(&mut image);
        image
    }
}
