//! The registry: the one list of the families of puzzles. Each has a folder of its own.
//!
//! ```
//! use puzzlelab::engine::{Engine, Run};
//! use puzzlelab::puzzle::Budget;
//!
//! let puzzle = puzzlelab::families::parse("tour 3x4 --start a1")?;
//! let answer = Run::of(&*puzzle, Engine::Auto).count(&Budget::default())?;
//! assert_eq!(answer.count, Some(2u32.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cnf;
mod colouring;
mod exact_cover;
mod langford;
mod pieces;
mod pigeonhole;
pub(crate) mod queens;
mod sudoku;
mod tiling;
pub(crate) mod tour;

use std::sync::Arc;

use crate::board::PuzzleError;
use crate::instance::{Instance, Kind};

/// The kinds that each family declares, in the order in which help shows them.
const FAMILIES: &[&[Kind]] = &[
    queens::words::KINDS,
    tour::words::KINDS,
    sudoku::words::KINDS,
    colouring::words::KINDS,
    tiling::words::KINDS,
    pieces::words::KINDS,
    langford::words::KINDS,
    pigeonhole::words::KINDS,
    exact_cover::words::KINDS,
    cnf::words::KINDS,
];

/// Every kind of puzzle.
pub fn kinds() -> impl Iterator<Item = &'static Kind> + Clone {
    FAMILIES.iter().copied().flatten()
}

/// The kind with this name.
pub fn kind(name: &str) -> Option<&'static Kind> {
    kinds().find(|kind| kind.name == name || kind.alias == Some(name))
}

/// The puzzle that these words describe, such as `tour 6x6 --closed`. They name no file.
pub fn parse(text: &str) -> Result<Arc<dyn Instance>, PuzzleError> {
    let kind = kind_of(text)?;
    kind.parse(text, kind.read)
}

/// The kind that a puzzle's words begin with.
pub(crate) fn kind_of(text: &str) -> Result<&'static Kind, PuzzleError> {
    let name = text.split_whitespace().next().unwrap_or(text);
    kind(name).ok_or_else(|| PuzzleError::Text(name.to_owned()))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    /// The command line has one definition of each option, whatever the kind.
    #[test]
    fn kinds_have_their_own_names_and_agree_on_shared_options() {
        assert!(kinds().map(|kind| kind.name).all_unique());
        let options = kinds().flat_map(|kind| kind.options);
        let forms = options.map(|option| (option.name, option.value.is_some(), option.is_list));
        assert!(forms.unique().map(|(name, ..)| name).all_unique());
    }

    #[test]
    fn only_a_list_may_come_in_parts() {
        let build = |name| kind("tour").unwrap().of_size("5", &[(name, "a1"), (name, "b2")]);
        assert_eq!(build("hole").unwrap().to_text(), "tour 5x5 --hole a1,b2");
        assert_eq!(build("start").unwrap_err().to_string(), "--start is given more than once");
    }
}
