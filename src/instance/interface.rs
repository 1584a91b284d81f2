//! The interface that the rest of the lab sees of a puzzle.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::check::Check;
use super::dimensions::Dimensions;
use super::engines::{Engines, Tracing};
use super::formulas::Formulas;
use super::marking::Marking;
use super::notation::{Audience, Notation};
use super::picture::Picture;
use super::symmetries::Symmetries;
use super::vocabulary::Vocabularies;

/// One puzzle, of any family. It is valid by construction.
///
/// Get one from a [`Kind`](super::Kind), from [`families::parse`](crate::families::parse) or from
/// [`Puzzle::instance`](crate::puzzle::Puzzle::instance). Only this crate can implement the trait.
#[allow(private_bounds, reason = "the parts are free to change, so they are not public")]
pub trait Instance:
    Check
    + Dimensions
    + Notation
    + Symmetries
    + Picture
    + Marking
    + Vocabularies
    + Engines
    + Tracing
    + Formulas
    + fmt::Debug
    + Send
    + Sync
    + RefUnwindSafe
    + 'static
{
}

/// Holds a puzzle: an `Arc<dyn Instance>` or a [`Puzzle`](crate::puzzle::Puzzle).
pub trait AsInstance {
    /// The puzzle.
    fn instance(&self) -> &dyn Instance;
}

impl AsInstance for Arc<dyn Instance> {
    fn instance(&self) -> &dyn Instance {
        &**self
    }
}

impl dyn Instance {
    /// The whole puzzle as one line, which [`families::parse`](crate::families::parse) reads back.
    ///
    /// [`Display`](fmt::Display) gives the same line, except that it may show a file by its name.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        self.write_words(&mut text, Audience::Files).expect("writing to a string cannot fail");
        text
    }

    /// A valid solution in the `line` format, without the line's end.
    pub fn line(&self, solution: &[u32]) -> String {
        self.spelling().line(solution)
    }

    /// The puzzle as a heading shows it: cut short where its options make it long.
    pub fn title(&self) -> String {
        let title = self.to_string();
        match title.char_indices().nth(100) {
            Some((cut, _)) => format!("{}…", &title[..cut]),
            None => title,
        }
    }
}

impl fmt::Display for dyn Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_words(f, Audience::People)
    }
}
