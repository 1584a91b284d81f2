//! The rotations and reflections of the board that keep the givens.

use super::puzzle::Queens;
use crate::board::Transform;
use crate::instance::symmetries::{Convention, Map, Symmetries};

impl Symmetries for Queens {
    fn convention(&self) -> Convention {
        let identity = "rotations and reflections count separately";
        Convention::of("solutions", identity)
    }

    fn maps(&self) -> Vec<Map> {
        let all = Transform::of_rectangle(self.size(), self.size()).iter().copied();
        let kept = all.filter(|&transform| self.is_fixed_by(transform));
        kept.map(|transform| Map { transform, reverses: false }).collect()
    }

    fn image(&self, map: Map, columns: &[u32]) -> Vec<u32> {
        let mut image = columns.to_vec();
        for (row, &column) in (0..).zip(columns) {
            let square = map.transform.apply(self.square(row, column), self.size(), self.size());
            image[self.row(square) as usize] = square.x;
        }
        image
    }
}
