//! The encodings of queens and tours as a released type. Inside the crate, an encoding is a name.

use std::fmt;

/// A way to write queens or a tour as a formula.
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

    /// Whether every model of the formula is a solution, with no clauses added while solving.
    pub fn is_self_contained(self) -> bool {
        self != Encoding::Edges
    }

    /// The released encoding with this name, in any letter case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Encoding::ALL.into_iter().find(|encoding| name.eq_ignore_ascii_case(encoding.name()))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Encoding::Pairwise => "pairwise",
            Encoding::Sequential => "sequential",
            Encoding::Commander => "commander",
            Encoding::Product => "product",
            Encoding::Position => "position",
            Encoding::Counter => "counter",
            Encoding::Edges => "edges",
        }
    }

    /// Why a family that lacks this encoding refuses it, as the end of a sentence that begins "it …".
    pub(crate) fn domain(self) -> &'static str {
        match self {
            Encoding::Position | Encoding::Counter | Encoding::Edges => "is for tours",
            _ => "is for queens and exact covers",
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
