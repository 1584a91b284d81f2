//! A primary item for each pigeon, a secondary one for each hole, and an option for each pair of them.

use itertools::iproduct;

use super::puzzle::Pigeonhole;
use crate::cover::{
    Builder, Demand, Model, Part, PartSymmetry, Translation, Variables, moving, renamings, swapped,
};

impl Translation for Pigeonhole {
    fn model(&self) -> Model {
        let (n, mut model) = (self.holes, Builder::default());
        let pigeon = model.places(Demand::ONE, "hole for a pigeon", 0..=n, |p| {
            format!("hole for pigeon {}", p + 1)
        });
        let hole = model.items(Demand::AtMostOne, "pigeon in a hole", n, |h| {
            format!("pigeon in hole {}", h + 1)
        });
        iproduct!(0..=n, 0..n).for_each(|(p, h)| model.option(h, &[p], [pigeon + p, hole + h]));
        model.finish()
    }

    fn entries(&self) -> u64 {
        2 * u64::from(self.holes + 1).pow(2)
    }

    fn part_symmetries(&self) -> Vec<PartSymmetry<'_>> {
        let pigeons = (1..=self.holes).map(|at| moving(move |pigeon| swapped(pigeon, at)));
        pigeons.chain(renamings(self.holes)).collect()
    }

    fn phrase(&self, Part { value, places }: Part) -> String {
        format!("pigeon {} in hole {}", places[0] + 1, value + 1)
    }

    fn variables(&self) -> Variables {
        ("in(PIGEON,HOLE)", &[&["row-1", "col-1"]])
    }

    fn arguments(&self, Part { value, places }: Part) -> String {
        format!("{},{}", places[0] + 1, value + 1)
    }

    fn fields(&self, Part { value, places }: Part) -> Vec<(&'static str, u32)> {
        vec![("row", places[0] + 1), ("col", value + 1), ("n", self.holes)]
    }
}
