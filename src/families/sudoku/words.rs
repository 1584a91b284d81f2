//! A Sudoku in words: its cells, or the side of an empty grid.

use std::fmt::{self, Write};
use std::ops::ControlFlow::Break;
use std::sync::Arc;

use itertools::Itertools;

use super::files;
use super::puzzle::{SIDES, Sudoku};
use crate::board::{PuzzleError, quoted};
use crate::cover::{Covered, Family};
use crate::format::solutions::Listing;
use crate::format::spelling::Spelling;
use crate::instance::notation::{Audience, Notation};
use crate::instance::words::Words;
use crate::instance::{BuildError, Instance, Kind, PuzzleOption};

pub(crate) const KINDS: &[Kind] = &[Kind {
    size_help: Some("a Sudoku's cells or side"),
    is_size: |spec| spec.len() >= 16 && files::read(spec).is_ok() || spec.parse::<u64>().is_ok(),
    options: &[PuzzleOption::NTH],
    examples: &["sudoku 1..4.4.........2", "sudoku 4", "sudoku 11.............."],
    ..Kind::new("sudoku", "A Sudoku with . or 0 for an empty cell, or a file of them", read)
}];

fn read(words: &mut Words) -> Result<Arc<dyn Instance>, BuildError> {
    let puzzles = match words.file(files::read)? {
        Some((_, puzzles)) => puzzles,
        None => vec![typed(words.spec)?],
    };
    let mut puzzles = puzzles.into_iter();
    let first = Covered::new(puzzles.next().expect("a file has a puzzle"))?;
    words.further = puzzles.map(|puzzle| first.sibling(puzzle) as Arc<dyn Instance>).collect();
    Ok(first)
}

fn typed(spec: &str) -> Result<Sudoku, PuzzleError> {
    if let Some(side) = SIDES.into_iter().find(|side| spec == side.to_string()) {
        return Ok(Sudoku { side: side as u32, cells: vec![0; side * side] });
    }
    let cause = match files::read(spec) {
        Ok(read) if read.value.len() == 1 => return Ok(read.value[0].clone()),
        Err(error) if spec.len() >= 10 => error.to_string().replace("line 1: ", ""),
        _ => "give its cells, a file, or the side 4, 9, 16 or 25".to_owned(),
    };
    Err(PuzzleError::Other(format!("bad Sudoku {}: {cause}", quoted(spec))))
}

impl Sudoku {
    fn word(&self) -> String {
        let cell = |&digit: &u8| if digit == 0 { ".".to_owned() } else { digit.to_string() };
        match self.clues().next() {
            Some(_) => self.cells.iter().map(cell).join(if self.side > 9 { "," } else { "" }),
            None => self.side.to_string(),
        }
    }
}

impl Notation for Sudoku {
    fn kind(&self) -> &'static str {
        KINDS[0].name
    }

    fn size_label(&self) -> String {
        let word = self.word();
        if word.len() > 18 { format!("{}…", &word[..18]) } else { word }
    }

    fn write_words(&self, out: &mut dyn Write, _: Audience) -> fmt::Result {
        write!(out, "sudoku {}", self.word())
    }

    fn program_input(&self) -> Option<String> {
        Some(self.word())
    }

    fn spelling(&self) -> Spelling<'_> {
        if self.side > 9 { Spelling::From(1) } else { Spelling::Digits }
    }
}

impl Family for Sudoku {
    fn listing(&self) -> Listing<'_> {
        Listing::Digits { side: self.side as usize, puzzle: &self.cells }
    }

    fn refute(&self, _: bool) -> Option<String> {
        let mut found = None;
        let _ = self.clashes(self.clues(), &mut |clash| {
            found = Some(format!("the givens clash: {clash}"));
            Break(())
        });
        found
    }
}
