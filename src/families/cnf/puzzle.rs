//! A formula, and the variables that its solutions show.

use crate::instance::dimensions::Dimensions;
use crate::instance::symmetries::{Convention, Symmetries};
use crate::sat::cnf::Cnf;

/// A solution holds an item for each shown variable: twice its index, plus one if it is false.
#[derive(Debug)]
pub(super) struct Clauses {
    pub file: Option<String>,
    /// The file's number for each variable: the shown ones in order, and then the others.
    pub numbers: Vec<u32>,
    pub shown: usize,
    /// The clauses, over indices into `numbers`.
    pub cnf: Cnf,
}

impl Dimensions for Clauses {
    fn solution_len(&self) -> usize {
        self.shown
    }

    fn item_bound(&self) -> usize {
        2 * self.shown
    }

    fn unit(&self) -> &'static str {
        "variables"
    }
}

impl Symmetries for Clauses {
    fn convention(&self) -> Convention {
        let identity = if self.shown < self.numbers.len() {
            "over the variables that it shows"
        } else {
            "over all its variables"
        };
        Convention::of("models", identity)
    }
}
