//! The puzzle, its sizes and its symmetry.

use crate::board::Transform;
use crate::instance::dimensions::Dimensions;
use crate::instance::symmetries::{Convention, Map, Symmetries};

/// Two each of 1 to N, with k items between the two k's. A solution holds the items, from 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Langford(pub u32);

impl Dimensions for Langford {
    fn solution_len(&self) -> usize {
        2 * self.0 as usize
    }

    fn item_bound(&self) -> usize {
        self.0 as usize
    }

    fn scale(&self) -> Option<(&'static str, usize)> {
        Some(("pairs", self.0 as usize))
    }
}

impl Symmetries for Langford {
    fn convention(&self) -> Convention {
        Convention::of("sequences", "each counts apart from its reverse")
    }

    fn maps(&self) -> Vec<Map> {
        vec![Map::IDENTITY, Map { transform: Transform::Identity, reverses: true }]
    }

    fn image(&self, map: Map, items: &[u32]) -> Vec<u32> {
        if map.reverses { items.iter().rev().copied().collect() } else { items.to_vec() }
    }
}
