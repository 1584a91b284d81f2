//! What solutions are written with, and what a reader knows of a puzzle.

use crate::board::Square;

/// A [`Value`] in four bytes, so that a long solution takes no more room as read than as checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Item(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    /// A whole number below [`Item::LIMIT`].
    Number(u32),
    /// A square's name, which [`Shape::coordinates`] unpacks.
    Square(u32),
    /// One cell of a drawing, or a hole. Every queen's symbol is `q`.
    Mark(char),
    /// A word, or a number that no solution holds, by its offset in the text.
    Text(usize),
}

impl Item {
    pub const LIMIT: u32 = 1 << 29;

    pub fn new(value: Value) -> Self {
        Item(match value {
            Value::Number(number) => number,
            Value::Square(code) => Self::LIMIT | code,
            Value::Mark(mark) => 2 << 29 | u32::from(mark),
            Value::Text(offset) => 1 << 31 | offset as u32,
        })
    }

    pub fn value(self) -> Value {
        match (self.0 >> 29, self.0 % Self::LIMIT) {
            (0, number) => Value::Number(number),
            (1, code) => Value::Square(code),
            (2, mark) => Value::Mark(char::from_u32(mark).unwrap_or('?')),
            _ => Value::Text((self.0 ^ 1 << 31) as usize),
        }
    }

    pub fn number(self) -> Option<u32> {
        (self.0 < Self::LIMIT).then_some(self.0)
    }

    pub fn is_square(self) -> bool {
        self.0 >> 29 == 1
    }

    /// Whether it is a number or a square.
    pub fn is_value(self) -> bool {
        self.0 >> 29 < 2
    }

    /// The text of a [`Value::Text`] up to the next separator, and else nothing.
    pub fn text(self, text: &str) -> &str {
        let Value::Text(offset) = self.value() else { return "" };
        let mut ends = text[offset..].match_indices(|c| c == '-' || is_separator(c));
        &text[offset..ends.find(|&(len, _)| len > 0).map_or(text.len(), |(len, _)| offset + len)]
    }
}

pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '|' | '"' | '\'' | '`' | ':' | '=' | '&' | '\\' | '\x1b')
        || matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | '─'..='╿')
}

/// What a solution says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// Which square of each row holds a piece.
    Placement,
    /// In which order the squares of a board come.
    Numbering,
    /// In which order things without coordinates come.
    Sequence,
}

/// The outline of a puzzle's solutions.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub subject: Subject,
    /// The items of one solution.
    pub len: usize,
    /// The board's sides. A sequence is one row.
    pub width: usize,
    pub height: usize,
    /// On a board with holes, the squares in each row that has any, from the top.
    pub ragged: Vec<usize>,
    /// The greatest number that an item may be.
    pub most: u32,
}

impl Shape {
    pub fn has_holes(&self) -> bool {
        !self.ragged.is_empty()
    }

    /// The fewest numbers that make a whole row, whichever way the board lies.
    pub fn row_len(&self) -> usize {
        if self.subject == Subject::Numbering { self.width.min(self.height) } else { self.len }
    }

    pub(super) fn fits(&self, item: Item) -> bool {
        item.is_square() || item.number().is_some_and(|number| number <= self.most)
    }

    /// The most letters in the name of a file.
    pub(super) fn file_letters(&self) -> usize {
        let side = self.width.max(self.height) as u32;
        if self.subject == Subject::Sequence { 0 } else { Square::file_name(side - 1).len() }
    }

    /// The bits of a coordinate along the shorter side.
    fn short_bits(&self) -> u32 {
        self.width.min(self.height).next_power_of_two().ilog2()
    }

    /// Whether an item has room for the code of any square.
    pub(super) fn has_codes(&self) -> bool {
        self.width.min(self.height) <= 1 << 14
    }

    /// The code of a square: its greater coordinate, its lesser, and whether the file is the greater.
    pub(super) fn code(&self, x: u32, y: u32) -> u32 {
        (x.max(y) << self.short_bits() | x.min(y)) << 1 | u32::from(x > y)
    }

    pub fn coordinates(&self, code: u32) -> (u32, u32) {
        let bits = self.short_bits();
        let (greater, lesser) = (code >> 1 >> bits, code >> 1 & ((1 << bits) - 1));
        if code & 1 == 1 { (greater, lesser) } else { (lesser, greater) }
    }
}
