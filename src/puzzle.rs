//! Queens and tours as plain types, and the shape of their answers.
//!
//! A value of these types always makes sense: its squares lie on its board, and its options fit
//! together. Numbers are 0-based here; 1-based ones exist only in reading and writing.
//!
//! A solution is a `&[u32]`. For [`Queens`] it holds the column of each row's queen, top row first.
//! For a [`Tour`] it holds the *places* in the order of the visit: [`Board::cell`] numbers on a
//! board, indices into [`Network::labels`] in a graph. A circuit does not repeat its first place.
//!
//! [`Puzzle`] holds only these two. Each function that takes one has a twin that takes an
//! [`Instance`] of any family.

use std::fmt;
use std::str::FromStr;

pub use crate::board::{
    Board, Leaper, MAX_SIZE, Network, PuzzleError, Square, Symmetry, Transform, quoted,
};
pub use crate::families::queens::puzzle::Queens;
pub use crate::families::tour::puzzle::{Ground, Rules, Tour};
use crate::families::{self, queens, tour};
pub use crate::instance::classes::Classes;
use crate::instance::{AsInstance, Instance};
pub use crate::run::{
    Answer, Budget, ByteSize, Line, Onward, Outcome, Progress, Stats, Step, Stop, Visitor,
};

/// A question that the lab can answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// Place queens so that none attacks another.
    Queens(Queens),
    /// Visit every square of a board, or every vertex of a graph, once.
    Tour(Tour),
}

impl Puzzle {
    /// The puzzle as an instance of its family.
    pub fn instance(&self) -> &dyn Instance {
        match self {
            Puzzle::Queens(queens) => queens,
            Puzzle::Tour(tour) => tour,
        }
    }

    /// How many items each solution holds.
    pub fn solution_len(&self) -> usize {
        self.instance().solution_len()
    }

    /// The whole puzzle as one line, which [`FromStr`] reads back.
    ///
    /// [`Display`](fmt::Display) gives the same line, except that it shows a named graph by its name.
    pub fn to_text(&self) -> String {
        self.instance().to_text()
    }

    /// The puzzle as a heading shows it: cut short where its givens or holes make it long.
    pub fn title(&self) -> String {
        self.instance().title()
    }
}

impl AsInstance for Puzzle {
    fn instance(&self) -> &dyn Instance {
        Puzzle::instance(self)
    }
}

impl From<Queens> for Puzzle {
    fn from(queens: Queens) -> Self {
        Puzzle::Queens(queens)
    }
}

impl From<Tour> for Puzzle {
    fn from(tour: Tour) -> Self {
        Puzzle::Tour(tour)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.instance(), f)
    }
}

impl FromStr for Puzzle {
    type Err = PuzzleError;

    /// Reads what [`families::parse`] does, if it is a queens puzzle or a tour.
    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let kind = families::kind_of(text)?;
        match kind.name {
            queens::words::QUEENS => kind.parse(text, queens::words::read).map(Into::into),
            tour::words::TOUR => kind.parse(text, tour::words::read_board).map(Into::into),
            tour::words::GRAPH => kind.parse(text, tour::words::read_graph).map(Into::into),
            other => Err(PuzzleError::Text(other.to_owned())),
        }
    }
}

impl<'a> Classes<'a> {
    /// The group of `puzzle` with its givens.
    pub fn of(puzzle: &'a Puzzle) -> Self {
        Classes::of_instance(puzzle.instance())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_reads_back() {
        for text in [
            "queens 8",
            "queens 8 --place a8 --block b1,c2",
            "tour 3x4 --start a1 --end c4",
            "tour 6x6 --piece 0,3+2,2 --hole a1 --start b1 --closed --symmetry half-turn --magic",
            "graph 1..3,7 --edges 1-2,2-3,3-7 --fixed 1-2 --end 7",
            "graph 0",
            "graph %31,Bern,New%20York,%68ub --edges %31-Bern,New%20York-%68ub --end New%20York",
        ] {
            assert_eq!(text.parse::<Puzzle>().unwrap().to_text(), text);
        }
    }

    #[test]
    fn nothing_is_skipped() {
        for text in
            ["queens", "queens 8 --closed", "tour 5 --start", "tour 5 --closed --closed", "rooks 8"]
        {
            assert!(text.parse::<Puzzle>().is_err(), "{text}");
        }
    }
}
