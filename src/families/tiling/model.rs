//! An item for each square and, unless they may be used again, for each tile. An option is a placed tile.

use itertools::{Itertools, iproduct};

use super::puzzle::Tiling;
use crate::board::Square;
use crate::cover::{Builder, Demand, Model, Part, Translation, Variables};

impl Translation for Tiling {
    fn model(&self) -> Model {
        let (board, labels, mut model) =
            (self.board.clone(), self.labels.clone(), Builder::default());
        let (width, height) = (board.width(), board.height());
        // A sweep along the board's length keeps the edge of the tiled part short.
        let places = (0..width * height).filter(|&place| board.contains(self.square(place)));
        let places = places
            .sorted_by_key(|place| if width > height { place % width } else { 0 })
            .collect_vec();
        let mut items = vec![None; board.area()];
        (0..).zip(&places).for_each(|(item, &place)| items[place as usize] = Some(item));
        let name = move |place| {
            format!("tile on {}", Square::new(place % width, height - 1 - place / width))
        };
        model.places(Demand::ONE, "tile on a square", places, name);
        let once = if self.reuse { 0 } else { self.tiles.len() as u32 };
        let tiles = model.items(Demand::ONE, "of each tile", once, move |tile| {
            format!("tile {}", labels[tile as usize + 1])
        });
        if self.reuse {
            model.sweep();
        }
        for (index, shape) in (0..)
            .zip(&self.tiles)
            .flat_map(|(index, tile)| tile.shapes.iter().map(move |shape| (index, shape)))
        {
            let (rows, columns) = shape
                .iter()
                .fold((0, 0), |(rows, columns), cell| (cell.0.max(rows), cell.1.max(columns)));
            for (top, left) in iproduct!(0..height as i32 - rows, 0..width as i32 - columns) {
                let places = shape
                    .iter()
                    .map(|(row, column)| (top + row) as u32 * width + (left + column) as u32)
                    .collect_vec();
                let Some(squares) =
                    places.iter().map(|&place| items[place as usize]).collect::<Option<Vec<_>>>()
                else {
                    continue;
                };
                let tile = (!self.reuse).then_some(index);
                model.option(
                    tile.map_or(0, |index| index + 1),
                    &places,
                    squares.into_iter().chain(tile.map(|index| tiles + index)),
                );
            }
        }
        model.finish()
    }

    fn entries(&self) -> u64 {
        let cells: usize =
            self.tiles.iter().flat_map(|tile| &tile.shapes).map(|shape| shape.len() + 1).sum();
        self.board.area() as u64 * cells as u64
    }

    fn assemble(&self, parts: &mut dyn Iterator<Item = Part>, labels: &mut Vec<u32>) {
        *labels = vec![0; self.board.area()];
        for (Part { value, places }, fresh) in parts.zip(1..) {
            places
                .iter()
                .for_each(|&place| labels[place as usize] = if self.reuse { fresh } else { value });
        }
    }

    fn take_apart(&self, labels: &[u32], visit: &mut dyn FnMut(Part)) {
        for places in &self.regions(labels) {
            visit(Part { value: if self.reuse { 0 } else { labels[places[0] as usize] }, places });
        }
    }

    fn phrase(&self, Part { value, places }: Part) -> String {
        let tile = if self.reuse {
            "a tile".to_owned()
        } else {
            format!("the {}", self.labels[value as usize])
        };
        format!("{tile} on {}", places.iter().map(|&place| self.square(place)).format(" "))
    }

    fn variables(&self) -> Variables {
        Variables {
            kind: if self.reuse { "tile(SQUARE,…)" } else { "tile(LABEL,SQUARE,…)" },
            coordinates: &[],
        }
    }

    fn arguments(&self, Part { value, places }: Part) -> String {
        let label = (!self.reuse).then(|| self.labels[value as usize].to_string());
        label
            .into_iter()
            .chain(places.iter().map(|&place| self.square(place).to_string()))
            .join(",")
    }
}
