//! What a line holds, and what its readers know.

use super::listing::Listing;
use crate::format::solutions::entry::Form;
use crate::format::solutions::reading::Reading;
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

pub(super) const UNKNOWN_LAYOUT: &str = "it may be a solution, in a layout that is not known";

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub listing: &'a Listing<'a>,
    pub reading: &'a Reading,
    pub line: usize,
}

impl Context<'_> {
    pub fn row<'t>(self, form: Form, cells: Vec<&'t str>) -> Row<'t> {
        Row { line: self.line, form, cells, is_worded: false }
    }

    /// The length of a row, if solutions may be drawn as a grid.
    pub fn width(self) -> Option<usize> {
        self.listing.sides(self.reading.swapped).map(|(width, _)| width)
    }

    /// Whether each line gives one thing, such as a pair or an option, where it could give a solution.
    pub fn is_itemised(self) -> bool {
        self.reading.arity == 2
    }
}
