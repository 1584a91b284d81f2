//! What a line holds.

use crate::format::solutions::entry::Form;
use crate::format::solutions::row::Reason;

/// Some cells of a solution, as they are written.
pub(super) struct Row<'t> {
    pub line: usize,
    pub form: Form,
    pub cells: Vec<&'t str>,
    /// It comes from a line of words, which is a heading if it stands alone.
    pub is_worded: bool,
}

pub(super) enum Content<'t> {
    /// Rows that may go on in the next line.
    Parts(Vec<Row<'t>>),
    /// All the rows of one solution.
    Whole(Vec<Row<'t>>),
    Passed(Reason),
    /// A heading with so many values, which may be a solution's if the file has no other.
    Loose(usize),
    Unread(&'static str),
}
