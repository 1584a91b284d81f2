//! The steps of a search, as a trace shows them.
//!
//! A search reports to an [`Observer`]. The unit observer is compiled away, so the traced search
//! and the timed search are the same code.

use std::fmt;
use std::ops::ControlFlow;

/// A line along which one queen attacks another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// The same rank.
    Row,
    /// The same file.
    Column,
    /// Either diagonal.
    Diagonal,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Line::Row => "row",
            Line::Column => "column",
            Line::Diagonal => "diagonal",
        })
    }
}

/// A move that a tour could make next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Onward {
    /// Where the move lands.
    pub place: u32,
    /// How many unvisited places are one move from there.
    pub moves: u32,
}

/// One step of a search. Rows count from 0 at the top.
///
/// Algorithm X shows itself as a path through its options: a `place` is then an option's number,
/// or in a dead end an item's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Step {
    /// No queen goes on `row` and `column`: the queen on `by`, a row and column, attacks it `along`
    /// a line.
    Attacked { row: u32, column: u32, by: (u32, u32), along: Line },
    /// No queen goes on `row` and `column`, as the puzzle's givens forbid it.
    Forbidden { row: u32, column: u32 },
    /// A queen goes on `row` and `column`.
    Place { row: u32, column: u32 },
    /// No square of `row` is left to try.
    RowFails { row: u32 },
    /// The queen on `row` and `column` is taken back.
    Lift { row: u32, column: u32 },
    /// The tour moves to `place`, or starts there, and will try the `onward` moves in their order.
    /// A `forced` move was the only one.
    Visit { place: u32, forced: bool, onward: Vec<Onward> },
    /// The tour cannot go on from `place`, for this `reason`.
    DeadEnd { place: u32, reason: &'static str },
    /// The move to `place` is taken back.
    Leave { place: u32 },
}

/// What a search says of a [`Step`], beyond its fields.
#[derive(Clone, Debug)]
pub(crate) enum Caption {
    /// Why the next moves of a tour are in their order.
    Reasons(Vec<String>),
    Cover(CoverCaption),
}

/// The words of a search over options, as the variants of a [`Step`] speak of rows and paths.
#[derive(Clone, Debug)]
pub(crate) struct CoverCaption {
    pub text: String,
    /// The name of the item at hand, and the place that it is about.
    pub item: String,
    pub place: Option<u32>,
    /// The number and the name of the option that is tried or taken back.
    pub option: Option<(u32, String)>,
}

/// Receives each step of a search, and may end it with `Break`.
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(Step, Option<Caption>) -> ControlFlow<()>;

/// Watches a search, and may end it with `Break`.
pub(crate) trait Observer {
    /// Whether anyone reads the steps, so that a caption is worth its cost.
    const IS_WATCHING: bool;

    /// Reports a step, which is built only if someone is watching.
    fn see_with(
        &mut self,
        step: impl FnOnce() -> Step,
        caption: Option<Caption>,
    ) -> ControlFlow<()>;

    /// The same, for a step that speaks for itself.
    #[inline(always)]
    fn see(&mut self, step: impl FnOnce() -> Step) -> ControlFlow<()> {
        self.see_with(step, None)
    }
}

impl Observer for () {
    const IS_WATCHING: bool = false;

    #[inline(always)]
    fn see_with(&mut self, _: impl FnOnce() -> Step, _: Option<Caption>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl Observer for Watcher<'_> {
    const IS_WATCHING: bool = true;

    fn see_with(
        &mut self,
        step: impl FnOnce() -> Step,
        caption: Option<Caption>,
    ) -> ControlFlow<()> {
        self(step(), caption)
    }
}
