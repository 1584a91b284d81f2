//! A queens puzzle in words, read and written: `queens 8 --place a8 --block b1,c2`.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::files::read_content;
use super::puzzle::Queens;
use super::random::GENERATORS;
use crate::board::PuzzleError;
use crate::format::spelling::Spelling;
use crate::instance::dimensions::Dimensions;
use crate::instance::notation::{Audience, Notation, write_option};
use crate::instance::words::{Words, bounded};
use crate::instance::{BuildError, Instance, Kind, PuzzleOption};

pub(crate) const QUEENS: &str = "queens";

pub(crate) const KINDS: &[Kind] = &[Kind {
    size_help: Some("N for queens"),
    is_size: |spec| spec.parse::<Queens>().is_ok(),
    options: &[
        PuzzleOption::flag("Queens", "place", "Squares that must hold a queen, such as a8,e7")
            .taking_squares(),
        PuzzleOption::flag("Queens", "block", "Squares that must stay empty").taking_squares(),
        PuzzleOption::flag(
            "Queens",
            "diagonals",
            "Exclude only the first K of the diagonals that a file lists",
        )
        .taking("K"),
    ],
    examples: &["queens 6", "queens 3", "queens 7 --place a1 --block c2,d4"],
    generators: GENERATORS,
    ..Kind::new(QUEENS, "N queens, of which none attacks another", |words| {
        Ok(Arc::new(read(words)?))
    })
}];

pub(crate) fn read(words: &mut Words) -> Result<Queens, BuildError> {
    let queens = match (words.file(read_content)?, words.take("diagonals")) {
        (None, None) => words.spec.parse()?,
        (Some((_, content)), None) => content.excluding(usize::MAX)?,
        (Some((name, content)), Some(count)) if content.diagonals.is_some() => {
            let listed = content.diagonals.as_ref().map_or(0, Vec::len);
            let count = bounded(count, "--diagonals", &(0..=listed as u32)).map_err(|error| {
                PuzzleError::Other(format!("{error}, as {name} lists {listed}"))
            })?;
            content.excluding(count as usize)?
        }
        (_, Some(_)) => {
            let cause = "--diagonals needs a file that lists 'diags', as those of CSPLib's problem 79 and of generate do";
            return Err(PuzzleError::Other(cause.to_owned()).into());
        }
    };
    Ok(queens.with_givens(&words.squares("place")?, &words.squares("block")?)?)
}

impl Instance for Queens {}

impl Notation for Queens {
    fn kind(&self) -> &'static str {
        QUEENS
    }

    fn size_label(&self) -> String {
        self.size().to_string()
    }

    fn write_words(&self, out: &mut dyn Write, _: Audience) -> fmt::Result {
        write!(out, "{QUEENS} {}", self.size())?;
        write_option(out, "place", self.placed())?;
        write_option(out, "block", self.blocked())
    }

    fn spelling(&self) -> Spelling<'_> {
        Spelling::From(1)
    }
}

impl Dimensions for Queens {
    fn solution_len(&self) -> usize {
        self.size() as usize
    }

    fn item_bound(&self) -> usize {
        self.size() as usize
    }

    fn scale(&self) -> Option<(&'static str, usize)> {
        Some(("queens", self.size() as usize))
    }
}
