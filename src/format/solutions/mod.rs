//! Reading solutions as people save them, with no flag for the format.
//!
//! ```text
//! text ──lines──▶ rows ──gather──▶ blocks ──ledger, with a puzzle's `Layouts`──▶ entries
//! ```
//!
//! Rows depend only on the text and the puzzle's size. What the text leaves open, such as whether
//! a first number is a label, is a [`Reading`]. A file proposes several, and `lab::verify` picks
//! one. Nothing here knows the rules.
//!
//! Puzzles whose solutions are plain [lists](Listing) take a shorter way to the same entries.
//!
//! Every line is accounted for by an [`Event`]: it is part of a solution, is passed over for a
//! [`Reason`], or is not understood.

mod block;
mod entry;
mod gather;
mod item;
mod ledger;
mod lines;
mod lists;
mod panels;
mod reader;
mod reading;
mod row;
mod source;

pub(crate) use block::{Block, Layouts, Roles};
pub(crate) use entry::{Defect, Entry, Form, UNKNOWN};
pub(crate) use item::{Item, Shape, Subject, Value, is_separator};
pub(crate) use ledger::Event;
pub use lines::pattern::{Pattern, PatternError};
pub(crate) use lines::phrase::END_WORDS;
pub(crate) use lists::Listing;
pub(crate) use reading::{Axes, Reading};
pub(crate) use row::{Kind, Reason, is_among};
pub(crate) use source::{Layout, Source};
