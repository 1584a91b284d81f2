//! What a line holds.

use crate::format::solutions::entry::Form;
use crate::format::solutions::row::Reason;

/// Some cells of a solution, as they are written.
pub(super) struct Row<'t> {
    pub line: usize,
    pub form: Form,
    pub cells: Vec<&'t str>,
}

pub(super) enum Content<'t> {
    /// A row that may go on in the next line.
    Part(Row<'t>),
    /// Solutions, each with all its rows.
    Whole(Vec<Vec<Row<'t>>>),
    Passed(Reason),
    Unread(String),
}

/// Each character of a word.
pub(super) fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}
