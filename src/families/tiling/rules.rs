//! The squares of one label that hang together have the shape of a tile.

use std::ops::ControlFlow;

use super::labels::{regions, shape};
use super::puzzle::Tiling;
use crate::instance::check::{Check, Marks, Report};
use crate::instance::fault::Fault;

impl Check for Tiling {
    fn check(&self, labels: &[u32], placed: &mut Marks, report: Report) -> ControlFlow<()> {
        if labels.len() != self.board.area() {
            return report(Fault::Length {
                items: "squares",
                found: labels.len(),
                expected: self.board.area(),
            });
        }
        let mut fault = |text| report(Fault::Other(text));
        for (square, &label) in (0..).map(|place| self.square(place)).take(labels.len()).zip(labels)
        {
            match (self.board.contains(square), label) {
                (true, 0) => fault(format!("no tile covers {square}"))?,
                (false, 1..) => fault(format!("a tile covers the hole {square}"))?,
                _ => {}
            }
        }
        placed.reset(self.tiles.len());
        for region in regions(labels, self.board.width()) {
            let (shape, at) = (shape(&region, self.board.width()), self.square(region[0]));
            let tile = labels[region[0] as usize] as usize - 1;
            let allowed =
                if self.reuse { &self.tiles } else { self.tiles.get(tile..=tile).unwrap_or(&[]) };
            if !allowed.iter().any(|shapes| shapes.contains(&shape)) {
                fault(format!("the label on {at} marks a shape that is not its tile's"))?;
            } else if !self.reuse && !placed.insert(tile) {
                fault(format!("the {} on {at} is a second one", self.labels[tile + 1]))?;
            }
        }
        let mut unused =
            (1..=self.tiles.len()).filter(|&tile| !self.reuse && !labels.contains(&(tile as u32)));
        unused.try_for_each(|tile| fault(format!("the tile {} is not used", self.labels[tile])))
    }
}
