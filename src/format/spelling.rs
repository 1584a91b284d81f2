//! The one place where the items of a solution become text, for lines, JSON, traces and pictures.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use crate::board::{Board, Network, Square};

/// How the items of one puzzle's solutions are written.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Spelling<'a> {
    /// As numbers that count from this one.
    From(u32),
    /// As the numbers in this table.
    Numbers(&'a [u32]),
    /// As the squares of these cells, with this between them in a line.
    Squares(&'a Board, &'static str),
    /// As the names in this table.
    Names(&'a [String]),
    /// As digits from 1, with nothing between them.
    Digits,
    /// As the labels in this table, in rows of this length with `/` between them.
    Rows(&'a [char], usize),
    /// As literals of the variables in this table. An item is twice the index, plus one if false.
    Literals(&'a [u32]),
}

/// An item as it is written.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Word<'a> {
    Number(u32),
    Square(Square),
    Name(&'a str),
    Label(char),
    Literal(i32),
}

impl<'a> Spelling<'a> {
    /// How the vertices of a graph are written for people.
    pub fn of_vertices(network: &'a Network) -> Self {
        match network.names() {
            Some(names) => Spelling::Names(names),
            None if network.has_gaps() => Spelling::Numbers(network.labels()),
            None => Spelling::From(network.label(0)),
        }
    }

    /// An item of a valid solution.
    #[inline]
    pub fn word(self, item: u32) -> Word<'a> {
        match self {
            Spelling::From(first) => Word::Number(first + item),
            Spelling::Numbers(numbers) => Word::Number(numbers[item as usize]),
            Spelling::Squares(board, _) => Word::Square(board.square(item)),
            Spelling::Names(names) => Word::Name(&names[item as usize]),
            Spelling::Digits => Word::Number(item + 1),
            Spelling::Rows(labels, _) => Word::Label(labels[item as usize]),
            Spelling::Literals(variables) => {
                let variable = variables[item as usize / 2] as i32;
                Word::Literal(if item % 2 == 1 { -variable } else { variable })
            }
        }
    }

    /// A valid solution as JSON lists it: by its items, or by its rows if those are of labels.
    pub fn listed(self, solution: &[u32]) -> Vec<Value> {
        match self {
            Spelling::Rows(_, len) => {
                solution.chunks(len).map(|row| self.words(row).join("").into()).collect()
            }
            _ => self.words(solution).map(|word| json!(word)).collect(),
        }
    }

    /// The items of a valid solution.
    pub fn words(self, solution: &[u32]) -> impl Iterator<Item = Word<'a>> {
        solution.iter().map(move |&item| self.word(item))
    }
}

impl Word<'_> {
    pub fn number(self) -> Option<u32> {
        if let Word::Number(number) = self { Some(number) } else { None }
    }

    pub fn square(self) -> Option<Square> {
        if let Word::Square(square) = self { Some(square) } else { None }
    }
}

impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Word::Number(number) => number.fmt(f),
            Word::Square(square) => square.fmt(f),
            Word::Name(name) => name.fmt(f),
            Word::Label(label) => label.fmt(f),
            Word::Literal(literal) => literal.fmt(f),
        }
    }
}

/// A name among others, for people: as it is, or as a JSON string if it holds a space or a sign.
pub(crate) fn shown(name: &str) -> Cow<'_, str> {
    match name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)) {
        true => name.into(),
        false => Value::from(name).to_string().into(),
    }
}
