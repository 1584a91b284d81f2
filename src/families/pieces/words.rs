//! The puzzle in words: `pieces 8x8 --piece queen --count 5 --dominate`.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::puzzle::Pieces;
use crate::board::{Board, PuzzleError};
use crate::cover::{Covered, Family};
use crate::format::solutions::Listing;
use crate::format::spelling::Spelling;
use crate::instance::notation::{Audience, Notation};
use crate::instance::words::Words;
use crate::instance::{BuildError, Instance, Kind, PuzzleOption};

const MOST_SQUARES: usize = 10_000;

pub(crate) const KINDS: &[Kind] = &[Kind {
    size_help: Some("WxH or N for pieces"),
    is_size: |spec| !spec.contains(".."),
    options: &[
        option("piece", "also queen (the default), rook, bishop, king or amazon").taking("PIECE"),
        option("count", "How many pieces").taking("K"),
        option("dominate", "They must occupy or attack every square, and may attack one another"),
        option("torus", "Join the opposite edges of the board"),
    ],
    examples: &[
        "pieces 4x4 --piece king --count 4",
        "pieces 5x5 --piece queen --count 5 --torus",
        "pieces 4x3 --piece knight --count 5",
        "pieces 4x4 --piece queen --count 2 --dominate",
    ],
    ..Kind::new(
        "pieces",
        "K like pieces of which none attacks another, or that dominate the board",
        read,
    )
}];

const fn option(name: &'static str, help: &'static str) -> PuzzleOption {
    PuzzleOption::flag("Pieces", name, help)
}

fn read(words: &mut Words) -> Result<Arc<dyn Instance>, BuildError> {
    let board: Board = words.spec.parse()?;
    if board.area() > MOST_SQUARES {
        return Err(PuzzleError::Other(format!(
            "the board is too large: pieces take up to {MOST_SQUARES} squares"
        ))
        .into());
    }
    let (piece, count) = (
        words.take("piece").unwrap_or("queen").parse()?,
        words.number("count", 1..=MOST_SQUARES as u32)?,
    );
    let [dominate, torus] = ["dominate", "torus"].map(|flag| words.take(flag).is_some());
    Ok(Covered::new(Pieces { board, piece, count, dominate, torus })?)
}

impl Notation for Pieces {
    fn kind(&self) -> &'static str {
        KINDS[0].name
    }

    fn size_label(&self) -> String {
        format!("{}x{}", self.board.width(), self.board.height())
    }

    fn write_words(&self, out: &mut dyn Write, _: Audience) -> fmt::Result {
        write!(
            out,
            "pieces {} --piece {} --count {}",
            self.size_label(),
            self.piece.name,
            self.count
        )?;
        out.write_str(if self.dominate { " --dominate" } else { "" })?;
        out.write_str(if self.torus { " --torus" } else { "" })
    }

    fn spelling(&self) -> Spelling<'_> {
        Spelling::Squares(&self.board, " ")
    }
}

impl Family for Pieces {
    fn listing(&self) -> Listing<'_> {
        Listing::Squares(&self.board, self.count as usize)
    }

    fn refute(&self, _: bool) -> Option<String> {
        let room = if self.dominate { self.board.area() } else { self.partitions()[0].cells.len() };
        (self.count as usize > room)
            .then(|| format!("the board splits into {room} parts, and none can hold two pieces"))
    }
}
