//! The puzzle and its sizes.

use crate::instance::dimensions::Dimensions;
use crate::instance::symmetries::{Convention, Symmetries};

/// N + 1 pigeons in N holes. A solution would hold the hole of each pigeon.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pigeonhole {
    pub holes: u32,
}

impl Dimensions for Pigeonhole {
    fn solution_len(&self) -> usize {
        self.holes as usize + 1
    }

    fn item_bound(&self) -> usize {
        self.holes as usize
    }

    fn scale(&self) -> Option<(&'static str, usize)> {
        Some(("holes", self.holes as usize))
    }
}

impl Symmetries for Pigeonhole {
    fn convention(&self) -> Convention {
        Convention::of("solutions", "pigeons and holes are told apart")
    }
}
