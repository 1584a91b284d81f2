//! An item for each square and, unless they may be used again, for each tile. An option is a placed tile.

use itertools::{Itertools, iproduct};

use super::labels::regions;
use super::puzzle::Tiling;
use super::shape::Shape;
use crate::board::Square;
use crate::cover::{Builder, Demand, Model, Part, PartSymmetry, Translation, Variables, moving};

impl Tiling {
    /// The places of a shape, wherever it lies within the board's rectangle.
    fn placements(&self, Shape(cells): &Shape) -> impl Iterator<Item = Vec<u32>> {
        let (width, height) = (self.board.width() as i32, self.board.height() as i32);
        let (bottom, right) =
            cells.iter().fold((0, 0), |(y, x), cell| (cell.0.max(y), cell.1.max(x)));
        let corners =
            iproduct!(0..height - bottom, 0..width - right).map(move |(y, x)| y * width + x);
        corners
            .map(move |corner| cells.iter().map(|(y, x)| (corner + y * width + x) as u32).collect())
    }
}

impl Translation for Tiling {
    fn model(&self) -> Model {
        let (width, height, mut model) =
            (self.board.width(), self.board.height(), Builder::default());
        let mut places = (0..width * height)
            .filter(|&place| self.board.contains(self.square(place)))
            .collect_vec();
        // A sweep along the board's length keeps the edge of the tiled part short.
        places.sort_by_key(|place| if width > height { place % width } else { 0 });
        let mut squares = vec![None; self.board.area()];
        (0..).zip(&places).for_each(|(item, &place)| squares[place as usize] = Some(item));
        let name =
            move |at| format!("tile on {}", Square::new(at % width, height - 1 - at / width));
        model.places(Demand::ONE, "tile on a square", places, name);
        let (labels, once) =
            (self.labels.clone(), if self.reuse { 0 } else { self.tiles.len() as u32 });
        let name = move |tile: u32| format!("tile {}", labels[tile as usize + 1]);
        let tiles = model.items(Demand::ONE, "of each tile", once, name);
        model.sweep(self.reuse);
        for (tile, shapes) in (0..).zip(&self.tiles) {
            let (label, item) = if self.reuse { (0, None) } else { (tile + 1, Some(tiles + tile)) };
            for places in shapes.iter().flat_map(|shape| self.placements(shape)) {
                let items = places.iter().map(|&place| squares[place as usize]);
                if !items.clone().contains(&None) {
                    model.option(label, &places, items.chain([item]).flatten());
                }
            }
        }
        model.finish()
    }

    fn entries(&self) -> u64 {
        let cells: usize = self.tiles.iter().flatten().map(|shape| shape.0.len() + 1).sum();
        self.board.area() as u64 * cells as u64
    }

    fn assemble(&self, parts: &mut dyn Iterator<Item = Part>, labels: &mut Vec<u32>) {
        *labels = vec![0; self.board.area()];
        for (Part { value, places }, fresh) in parts.zip(1..) {
            let label = if self.reuse { fresh } else { value };
            places.iter().for_each(|&place| labels[place as usize] = label);
        }
    }

    fn take_apart(&self, labels: &[u32], visit: &mut dyn FnMut(Part)) {
        for places in &regions(labels, self.board.width()) {
            visit(Part { value: if self.reuse { 0 } else { labels[places[0] as usize] }, places });
        }
    }

    fn part_symmetries(&self) -> Vec<PartSymmetry<'_>> {
        let transforms = self.board.symmetries().into_iter();
        transforms.map(|transform| moving(move |place| self.moved(transform, place))).collect()
    }

    fn phrase(&self, Part { value, places }: Part) -> String {
        let squares = places.iter().map(|&place| self.square(place)).format(" ");
        if self.reuse {
            format!("a tile on {squares}")
        } else {
            format!("the {} on {squares}", self.labels[value as usize])
        }
    }

    fn variables(&self) -> Variables {
        (if self.reuse { "tile(SQUARE,…)" } else { "tile(LABEL,SQUARE,…)" }, &[])
    }

    fn arguments(&self, Part { value, places }: Part) -> String {
        let squares = places.iter().map(|&place| self.square(place)).join(",");
        if self.reuse { squares } else { format!("{},{squares}", self.labels[value as usize]) }
    }
}
