//! A model of random puzzles, as a kind declares it.

use super::draws::Draws;
use crate::board::PuzzleError;

/// The most queens, squares of a shape, vertices or variables of a random puzzle.
pub(crate) const MOST_PLACES: u32 = 1_000_000;
/// The most things drawn for one puzzle. Its file then stays below the limit on puzzle files.
pub(crate) const MOST_DRAWN: u64 = 5_000_000;

/// A way to draw random puzzles of a [`Kind`](crate::instance::Kind), given a size and a number K.
#[derive(Debug)]
#[non_exhaustive]
pub struct Generator {
    /// What K counts, such as `holes`. It names the option of `generate`.
    pub parameter: &'static str,
    /// One line of help.
    pub help: &'static str,
    /// The extension of its files.
    pub(crate) extension: &'static str,
    /// What begins a comment in them.
    pub(crate) comment: &'static str,
    /// Reads a size.
    pub(crate) extent: fn(&str) -> Result<Extent, PuzzleError>,
    /// The text of a puzzle for a K that the extent allows, or `None` if every try met a dead end.
    pub(crate) draw: fn(&Extent, u64, &mut Draws) -> Option<String>,
}

/// The size of a random puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Extent {
    /// The size in its usual spelling.
    pub label: String,
    /// N, or the width of a board.
    pub side: u32,
    /// The squares that a file draws, whatever K is.
    pub area: u32,
    /// No puzzle of this size has a greater K.
    pub most: u64,
}

impl Extent {
    /// A size that is one number.
    pub fn of(side: u32, most: u64) -> Self {
        Extent { label: side.to_string(), side, area: 0, most }
    }
}
