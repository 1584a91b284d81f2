//! How a puzzle and its solutions are written.

use std::fmt::{self, Write};

use itertools::Itertools;

use crate::format::spelling::Spelling;

/// A puzzle in words.
pub(crate) trait Notation {
    /// The name of its [`Kind`](super::Kind).
    fn kind(&self) -> &'static str;

    /// Its size as it follows that name in a table, such as `6x6`.
    fn size_label(&self) -> String;

    /// Writes its command-line words on one line.
    fn write_words(&self, out: &mut dyn Write, audience: Audience) -> fmt::Result;

    /// The line that an outside program gets on standard input, where a size would not tell the puzzle.
    fn program_input(&self) -> Option<String> {
        None
    }

    /// How the items of its solutions are written, in every format.
    fn spelling(&self) -> Spelling<'_>;
}

/// Who will read a puzzle's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    /// The name of a file may stand for its content.
    People,
    /// The words need no other file. Exports carry them, so they must read back in every later release.
    Files,
}

/// Writes ` --name a,b,c`, or nothing if there are no values.
pub(crate) fn write_option(
    out: &mut dyn Write,
    name: &str,
    values: impl IntoIterator<Item: fmt::Display>,
) -> fmt::Result {
    let mut values = values.into_iter().peekable();
    match values.peek() {
        Some(_) => write!(out, " --{name} {}", values.format(",")),
        None => Ok(()),
    }
}
