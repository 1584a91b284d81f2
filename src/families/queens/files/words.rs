//! The words of a file of statements, and the squares that they name.

use std::iter::Peekable;

use crate::board::{Square, quoted};
use crate::families::queens::puzzle::Queens;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Notes;

/// A row and a column, after the line that they are on.
pub(super) type Pair = (usize, u32, u32);

/// The squares of `pairs`, which count from `first`.
pub(super) fn squares(
    queens: &Queens,
    pairs: Vec<Pair>,
    first: u32,
) -> Result<Vec<Square>, ReadError> {
    let last = queens.size() - 1 + first;
    let square = |(line, row, column): Pair| {
        if row.min(column) < first || row.max(column) > last {
            let cause =
                format!("[{row}, {column}] is off the board: use numbers from {first} to {last}");
            return Err(ReadError::at(line, cause));
        }
        Ok(queens.square(row - first, column - first))
    };
    pairs.into_iter().map(square).collect()
}

/// The names, numbers and signs of a line. A point is a sign, except within a number.
pub(super) fn split(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let sign = rest.chars().next()?.len_utf8();
        let is_end = |&(at, c): &(usize, char)| match c {
            '.' => at == 0 || !rest[at + 1..].starts_with(|c: char| c.is_ascii_digit()),
            _ => !c.is_alphanumeric() && !"_-".contains(c),
        };
        let end = rest.char_indices().find(is_end).map_or(rest.len(), |(at, _)| at);
        let (word, tail) = rest.split_at(end.max(sign));
        rest = tail;
        Some(word)
    })
}

pub(super) struct Tokens<'a> {
    rest: Peekable<Box<dyn Iterator<Item = (usize, &'a str)> + 'a>>,
    /// The line of the last word.
    pub line: usize,
}

impl<'a> Tokens<'a> {
    /// The words of `lines`, which hold no comments, below any titles: lines with none of `signs`.
    pub fn new(
        lines: impl Iterator<Item = (usize, &'a str)> + 'a,
        signs: &[&str],
        notes: &mut Notes,
    ) -> Self {
        let mut lines = lines.filter(|(_, line)| !line.trim().is_empty()).peekable();
        let is_sign = |word: &str| signs.iter().any(|sign| sign.eq_ignore_ascii_case(word));
        while let Some((number, title)) = lines.next_if(|(_, line)| !split(line).any(is_sign)) {
            notes.pass(number, "title", title);
        }
        let words = lines.flat_map(|(number, line)| split(line).map(move |word| (number, word)));
        let rest: Box<dyn Iterator<Item = _>> = Box::new(words);
        Tokens { rest: rest.peekable(), line: 1 }
    }

    pub fn fail(&self, cause: impl ToString) -> ReadError {
        ReadError::at(self.line, cause)
    }

    pub fn is_done(&mut self) -> bool {
        self.rest.peek().is_none()
    }

    pub fn next(&mut self, wanted: &str) -> Result<&'a str, ReadError> {
        let Some((line, word)) = self.rest.next() else {
            return Err(self.fail(format!("the file is cut short: expected {wanted}")));
        };
        self.line = line;
        Ok(word)
    }

    pub fn accept(&mut self, choices: &[&str]) -> bool {
        self.rest.next_if(|(_, word)| choices.contains(word)).is_some()
    }

    pub fn skip_to(&mut self, ends: &[&str]) {
        while self.rest.next_if(|(_, word)| !ends.contains(word)).is_some() {}
    }

    pub fn expect(&mut self, choices: &[&str], wanted: &str) -> Result<(), ReadError> {
        match self.next(wanted)? {
            word if choices.iter().any(|choice| choice.eq_ignore_ascii_case(word)) => Ok(()),
            word => Err(self.fail(format!("expected {wanted}, found {}", quoted(word)))),
        }
    }

    pub fn number(&mut self) -> Result<u32, ReadError> {
        let word = self.next("a number")?;
        word.parse().map_err(|_| self.fail(format!("expected a number, found {}", quoted(word))))
    }

    pub fn size(&mut self) -> Result<Queens, ReadError> {
        self.next("a number")?.parse().map_err(|error| self.fail(error))
    }

    /// Reads `ROW, COLUMN`.
    pub fn pair(&mut self) -> Result<Pair, ReadError> {
        let row = self.number()?;
        self.expect(&[","], "',' and a second number")?;
        let column = self.number()?;
        Ok((self.line, row, column))
    }
}
