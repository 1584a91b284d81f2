//! The items and options of a file.

use std::sync::Arc;

use crate::instance::dimensions::Dimensions;
use crate::instance::symmetries::{Convention, Symmetries};

/// A solution holds the numbers of its options, from 0, in increasing order.
#[derive(Debug, Default)]
pub(super) struct Matrix {
    pub file: Option<String>,
    /// The names of the items, the primary ones first.
    pub items: Arc<[String]>,
    /// How often each primary item is covered at least and at most.
    pub bounds: Vec<(u32, u32)>,
    /// The items of each option, each with its colour if it has one.
    pub options: Vec<Vec<(u32, Option<u32>)>>,
    pub colours: Vec<String>,
}

impl Matrix {
    /// Whether an option has a primary item. Knuth's programs pass over any other.
    pub fn is_usable(&self, option: &[(u32, Option<u32>)]) -> bool {
        option.iter().any(|&(item, _)| (item as usize) < self.bounds.len())
    }

    /// An option as its file writes it.
    pub fn option_text(&self, option: usize) -> String {
        let entry = |&(item, colour): &(u32, Option<u32>)| match colour {
            Some(colour) => {
                format!("{}:{}", self.items[item as usize], self.colours[colour as usize])
            }
            None => self.items[item as usize].clone(),
        };
        self.options[option].iter().map(entry).collect::<Vec<_>>().join(" ")
    }
}

impl Dimensions for Matrix {
    fn solution_len(&self) -> usize {
        self.bounds
            .iter()
            .map(|&(_, most)| u64::from(most))
            .sum::<u64>()
            .min(self.options.len() as u64) as usize
    }

    fn has_one_length(&self) -> bool {
        false
    }

    fn item_bound(&self) -> usize {
        self.options.len()
    }

    fn unit(&self) -> &'static str {
        "most options of a solution"
    }
}

impl Symmetries for Matrix {
    fn convention(&self) -> Convention {
        Convention::of("covers", "each set of options counts once")
    }
}
