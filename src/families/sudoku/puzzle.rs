//! The grid with its givens.

use crate::instance::dimensions::Dimensions;
use crate::instance::symmetries::{Convention, Symmetries};

pub(super) const SIDES: [usize; 4] = [4, 9, 16, 25];

/// A solution holds the digit of each cell, from 0, row by row.
#[derive(Clone, Debug)]
pub(super) struct Sudoku {
    pub side: u32,
    /// The given digit of each cell, from 1, or 0.
    pub cells: Vec<u8>,
}

impl Sudoku {
    /// Each given's cell, and its digit from 0.
    pub fn clues(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        (0..)
            .zip(&self.cells)
            .filter(|(_, digit)| **digit > 0)
            .map(|(cell, &digit)| (cell, u32::from(digit) - 1))
    }
}

/// A cell as solvers name it: `r1c2`.
pub(super) fn cell_name(side: u32, cell: u32) -> String {
    format!("r{}c{}", cell / side + 1, cell % side + 1)
}

impl Dimensions for Sudoku {
    fn solution_len(&self) -> usize {
        self.cells.len()
    }

    fn item_bound(&self) -> usize {
        self.side as usize
    }

    fn scale(&self) -> Option<(&'static str, usize)> {
        Some(("side of the grid", self.side as usize))
    }
}

impl Symmetries for Sudoku {
    fn convention(&self) -> Convention {
        Convention::of("solutions", "each filled grid counts")
    }
}
