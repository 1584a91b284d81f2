//! The encodings by name: which puzzles each one fits, and which one is the default.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::cnf::cardinality::AtMostOne;
use super::error::{Error, Result};
use crate::puzzle::Puzzle;

/// The largest queens board whose default is `pairwise`. The measurements are in `encodings/`.
const PAIRWISE_UP_TO: u32 = 32;

/// A way to write a puzzle as a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Encoding {
    /// Queens: a clause for every two squares in a line
    Pairwise,
    /// Queens: a running "seen one" variable along each line
    Sequential,
    /// Queens: a tree of groups of three over each line
    Commander,
    /// Queens: each line laid out as a grid, with a variable for each row and column
    Product,
    /// Tours: a variable for each square and step
    Position,
    /// Tours: a variable for each directed move, and each square's step as remainders
    Counter,
    /// Tours: a variable for each move, and cuts added while solving; it cannot be exported
    Edges,
}

impl Encoding {
    /// Every encoding.
    pub const ALL: [Encoding; 7] = {
        use Encoding::*;
        [Pairwise, Sequential, Commander, Product, Position, Counter, Edges]
    };

    /// The encodings that can express `puzzle`.
    pub fn fitting(puzzle: &Puzzle) -> impl Iterator<Item = Encoding> {
        Encoding::ALL.into_iter().filter(|encoding| encoding.obstacle(puzzle).is_none())
    }

    /// The default of the `sat` engine.
    pub fn for_solving(puzzle: &Puzzle) -> Self {
        match puzzle {
            Puzzle::Queens(queens) if queens.size() <= PAIRWISE_UP_TO => Encoding::Pairwise,
            Puzzle::Queens(_) => Encoding::Product,
            Puzzle::Tour(tour) if tour.rules().magic => Encoding::Position,
            Puzzle::Tour(_) => Encoding::Edges,
        }
    }

    /// The default of an export, which must be self-contained.
    pub fn for_export(puzzle: &Puzzle) -> Self {
        match Encoding::for_solving(puzzle) {
            Encoding::Edges => Encoding::Counter,
            encoding => encoding,
        }
    }

    /// Whether every model of the formula is a solution, with no clauses added while solving.
    pub fn is_self_contained(self) -> bool {
        self != Encoding::Edges
    }

    /// Why this encoding cannot express `puzzle`, as the end of a sentence that begins "it …".
    pub fn obstacle(self, puzzle: &Puzzle) -> Option<&'static str> {
        match (puzzle, self.at_most_one()) {
            (Puzzle::Queens(_), Some(_)) => None,
            (Puzzle::Queens(_), None) => Some("is for tours"),
            (Puzzle::Tour(_), Some(_)) => Some("is for queens"),
            (Puzzle::Tour(tour), None) => (tour.rules().magic && self != Encoding::Position)
                .then_some("has no move numbers for --magic to add up"),
        }
    }

    /// Fails, naming the encodings that can, unless this one can express `puzzle`.
    pub(crate) fn require_fit(self, puzzle: &Puzzle) -> Result {
        self.obstacle(puzzle).map_or(Ok(()), |obstacle| {
            let able = Encoding::fitting(puzzle).join(", ");
            Err(Error::Unfit { encoding: self, obstacle, able })
        })
    }

    /// For a queens encoding, how it keeps two queens out of one line.
    pub(crate) fn at_most_one(self) -> Option<AtMostOne> {
        match self {
            Encoding::Pairwise => Some(AtMostOne::Pairwise),
            Encoding::Sequential => Some(AtMostOne::Sequential),
            Encoding::Commander => Some(AtMostOne::Commander),
            Encoding::Product => Some(AtMostOne::Product),
            Encoding::Position | Encoding::Counter | Encoding::Edges => None,
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Encoding::ALL.into_iter().find(|e| name.eq_ignore_ascii_case(&e.to_string()));
        found.ok_or_else(|| Error::UnknownEncoding(name.to_owned()))
    }
}
