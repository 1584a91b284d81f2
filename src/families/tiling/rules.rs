//! The squares of one label that hang together have the shape of a tile.

use std::ops::ControlFlow::{self, Continue};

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
        for region in self.regions(labels) {
            let (shape, at, number) =
                (self.shape(&region), self.square(region[0]), labels[region[0] as usize] as usize);
            match self.tiles.get(number - 1).filter(|_| !self.reuse) {
                Some(tile) if !tile.shapes.contains(&shape) => {
                    fault(format!(
                        "the {} at {at} does not have that tile's shape",
                        self.labels[number]
                    ))?;
                }
                Some(_) if !placed.insert(number - 1) => {
                    fault(format!("the {} at {at} is a second one", self.labels[number]))?
                }
                None if !self.reuse
                    || !self.tiles.iter().any(|tile| tile.shapes.contains(&shape)) =>
                {
                    fault(format!(
                        "the label on {at} marks a shape of size {}, which is no tile",
                        region.len()
                    ))?;
                }
                _ => {}
            }
        }
        for number in (1..=self.tiles.len())
            .filter(|&number| !self.reuse && !labels.contains(&(number as u32)))
        {
            fault(format!("the tile {} is not used", self.labels[number]))?;
        }
        Continue(())
    }
}
