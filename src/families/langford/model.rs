//! An item for each number and each position, and an option for each way to place a pair.

use itertools::Itertools;

use super::puzzle::Langford;
use crate::cover::{Builder, Demand, Model, Part, PartSymmetry, Translation, Variables, moving};

impl Translation for Langford {
    fn model(&self) -> Model {
        let (n, mut model) = (self.0, Builder::default());
        let pair =
            model.items(Demand::ONE, "pair of each number", n, |k| format!("pair of {}s", k + 1));
        let name = |at| format!("number at position {}", at + 1);
        let position = model.places(Demand::ONE, "number at a position", 0..2 * n, name);
        for k in 0..n {
            for (first, second) in (0..).zip(k + 2..2 * n) {
                model.option(k, &[first, second], [pair + k, position + first, position + second]);
            }
        }
        model.finish()
    }

    fn entries(&self) -> u64 {
        5 * u64::from(self.0).pow(2)
    }

    fn take_apart(&self, items: &[u32], visit: &mut dyn FnMut(Part)) {
        let places = (0..items.len() as u32).sorted_by_key(|&at| items[at as usize]).collect_vec();
        for places in places.chunk_by(|&a, &b| items[a as usize] == items[b as usize]) {
            visit(Part { value: items[places[0] as usize], places });
        }
    }

    fn part_symmetries(&self) -> Vec<PartSymmetry<'_>> {
        vec![moving(|position| 2 * self.0 - 1 - position)]
    }

    fn phrase(&self, Part { value, places }: Part) -> String {
        format!("the {}s at positions {} and {}", value + 1, places[0] + 1, places[1] + 1)
    }

    fn variables(&self) -> Variables {
        ("pair(DIGIT,POSITION)", &[&["digit-1", "col-1"]])
    }

    fn arguments(&self, Part { value, places }: Part) -> String {
        format!("{},{}", value + 1, places[0] + 1)
    }

    fn fields(&self, Part { value, places }: Part) -> Vec<(&'static str, u32)> {
        vec![("digit", value + 1), ("col", places[0] + 1), ("n", self.0)]
    }
}
