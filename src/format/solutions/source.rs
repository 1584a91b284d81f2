//! A file of solutions, with the reader that its puzzle needs.

use std::ops::ControlFlow;

use super::block::Layouts;
use super::ledger::Event;
use super::lines::pattern::Pattern;
use super::lists::{self, Listing};
use super::reader::Reader;
use super::reading::Reading;
use crate::board::PuzzleError;
use crate::format::error::ReadError;

/// How a puzzle's solutions are written by other people.
pub(crate) enum Layout<'a> {
    /// As placements or paths, in any of many ways.
    Inferred(&'a dyn Layouts),
    Listed(Listing<'a>),
}

pub(crate) enum Source<'a> {
    Inferred(Reader<'a>),
    Listed(&'a str, Listing<'a>),
}

impl<'a> Source<'a> {
    /// `text` is at most [`MAX_FILE`](crate::format::MAX_FILE) long.
    pub fn new(
        text: &'a str,
        layout: Layout<'a>,
        pattern: Option<&'a Pattern>,
    ) -> Result<Self, ReadError> {
        match (layout, pattern) {
            (Layout::Inferred(layouts), _) => {
                Ok(Source::Inferred(Reader::new(text, layouts, pattern)))
            }
            (Layout::Listed(listing), None) => Ok(Source::Listed(text, listing)),
            _ => Err(PuzzleError::Other("--pattern is for queens, tours and graphs".into()).into()),
        }
    }

    /// The readings that are worth trying, the plainest first.
    pub fn readings(&self) -> Vec<Reading> {
        match self {
            Source::Inferred(reader) => reader.readings(),
            Source::Listed(_, listing) => lists::readings(listing),
        }
    }

    /// Accounts for every line, until `visit` has had enough.
    pub fn read(&self, reading: Reading, visit: &mut dyn FnMut(Event) -> ControlFlow<()>) {
        match self {
            Source::Inferred(reader) => reader.read(reading, visit),
            Source::Listed(text, listing) => {
                let _ = lists::read(text, listing, &reading, visit);
            }
        }
    }

    /// The width and the height of a board that is read with the two swapped.
    pub fn swapped_sides(&self) -> (usize, usize) {
        match self {
            Source::Inferred(reader) => (reader.shape.height, reader.shape.width),
            Source::Listed(_, listing) => listing.sides(true).unwrap_or_default(),
        }
    }
}
