//! The board and its tiles, and the labels that tell a solution's tiles apart.

use itertools::Itertools;

use super::tiles::{Shape, Tile, shape};
use crate::board::{Board, Square};
use crate::graph::DisjointSets;
use crate::instance::dimensions::Dimensions;
use crate::instance::symmetries::{Convention, Map, Symmetries};

/// Placed tiles take the first so many labels in turn, where tiles may be used again.
const LETTERS: usize = 52;

/// A solution holds the label of each square, row by row from the top. That of a hole is 0, and
/// that of a tile is its number from 1. With `reuse`, the labels only set neighbours apart.
#[derive(Debug)]
pub(super) struct Tiling {
    pub board: Board,
    pub tiles: Vec<Tile>,
    pub reuse: bool,
    pub labels: Vec<char>,
    /// The name of the set of tiles, and whether it is that of a file.
    pub source: (Option<String>, bool),
}

impl Tiling {
    pub fn new(
        board: Board,
        mut tiles: Vec<Tile>,
        reuse: bool,
        source: (Option<String>, bool),
    ) -> Self {
        if reuse {
            tiles = tiles.into_iter().rev().unique_by(|tile| tile.shapes.clone()).collect();
            tiles.reverse();
        }
        let marks = tiles.iter().map(|tile| tile.mark).collect::<Option<Vec<_>>>();
        let letters = ('A'..='Z')
            .chain('a'..='z')
            .chain('1'..='9')
            .chain(('\u{100}'..).filter(|c| c.is_alphabetic()));
        let marks = marks.filter(|marks| !reuse && marks.iter().all_unique());
        let needed = if reuse {
            LETTERS + 2 * tiles.iter().map(|tile| tile.shapes[0].len()).max().unwrap_or(0)
        } else {
            tiles.len()
        };
        let labels = ['.']
            .into_iter()
            .chain(marks.unwrap_or_else(|| letters.take(needed).collect()))
            .collect();
        Tiling { board, tiles, reuse, labels, source }
    }

    pub fn square(&self, place: u32) -> Square {
        let Square { x, y } = self.board.square(place);
        Square::new(x, self.board.height() - 1 - y)
    }

    pub fn place(&self, square: Square) -> u32 {
        self.board.cell(Square::new(square.x, self.board.height() - 1 - square.y))
    }

    /// The places to the left of a place and above it.
    fn earlier(&self, place: u32) -> impl Iterator<Item = u32> {
        let width = self.board.width();
        (!place.is_multiple_of(width))
            .then(|| place - 1)
            .into_iter()
            .chain(place.checked_sub(width))
    }

    /// The connected sets of places with one label, but for 0, in the order of their first places.
    pub fn regions(&self, labels: &[u32]) -> Vec<Vec<u32>> {
        let (mut sets, mut regions) =
            (DisjointSets::new(labels.len()), vec![Vec::new(); labels.len()]);
        let places = (0..labels.len() as u32).filter(|&place| labels[place as usize] > 0);
        for place in places.clone() {
            for near in
                self.earlier(place).filter(|&near| labels[near as usize] == labels[place as usize])
            {
                sets.merge(near, place);
            }
        }
        places.for_each(|place| regions[sets.find(place) as usize].push(place));
        regions
            .into_iter()
            .filter(|region| !region.is_empty())
            .sorted_by_key(|region| region[0])
            .collect()
    }

    pub fn shape(&self, places: &[u32]) -> Shape {
        shape(
            places
                .iter()
                .map(|&place| self.board.square(place))
                .map(|at| (at.y as i32, at.x as i32)),
        )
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
        Convention {
            things: "tilings",
            identity: "rotations and reflections count apart",
            ignored: None,
        }
    }

    fn is_normal(&self, _: &[u32]) -> bool {
        !self.reuse
    }

    /// Each tile in turn takes the next letter that none of its neighbours has.
    fn normalise(&self, labels: &mut [u32]) {
        let regions = if self.reuse { self.regions(labels) } else { return };
        labels.fill(0);
        let width = self.board.width();
        for (region, first) in regions.iter().zip((1..=LETTERS as u32).cycle()) {
            let around = |&place: &u32| {
                self.earlier(place)
                    .chain([place + width])
                    .chain(((place + 1) % width > 0).then_some(place + 1))
            };
            let taken = region
                .iter()
                .flat_map(around)
                .filter_map(|near| labels.get(near as usize).copied())
                .collect_vec();
            let label = (first..=LETTERS as u32).chain(1..).find(|label| !taken.contains(label));
            region.iter().for_each(|&place| labels[place as usize] = label.unwrap_or(first));
        }
    }

    fn maps(&self) -> Vec<Map> {
        self.board.symmetries().into_iter().map(Map::of).collect()
    }

    fn image(&self, map: Map, labels: &[u32]) -> Vec<u32> {
        let mut image = labels.to_vec();
        for (place, &label) in (0..).zip(labels) {
            let cell = self.board.image(map.transform, self.board.cell(self.square(place)));
            image[self.place(self.board.square(cell)) as usize] = label;
        }
        self.normalise(&mut image);
        image
    }
}
