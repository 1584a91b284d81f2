//! The comment in which a generated file records how it was made.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// How many lines may hold the comment.
const FIRST_LINES: usize = 8;

/// The distribution from which a generated puzzle was drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Origin {
    /// The kind and the size, such as `queens 18`.
    pub model: String,
    /// What was drawn, such as `diagonals`.
    pub parameter: String,
    /// How many of them.
    pub value: u64,
}

impl Origin {
    /// The origin that the first lines of a puzzle file record, if they do.
    ///
    /// ```
    /// use puzzlelab::lab::generate::Origin;
    ///
    /// let text = "c puzzlelab generate cnf 3 --clauses 1 --seed 0 --first 1\np cnf 3 1\n1 2 3 0";
    /// let origin = Origin::of(text).unwrap();
    /// assert_eq!((&*origin.model, &*origin.parameter, origin.value), ("cnf 3", "clauses", 1));
    /// ```
    pub fn of(text: &str) -> Option<Origin> {
        text.lines().take(FIRST_LINES).find_map(|line| {
            let (_mark, program, command, kind, size, option, value) =
                line.split_whitespace().next_tuple()?;
            let parameter = option.strip_prefix("--")?;
            let value =
                value.parse().ok().filter(|_| (program, command) == ("puzzlelab", "generate"))?;
            Some(Origin { model: format!("{kind} {size}"), parameter: parameter.to_owned(), value })
        })
    }
}
