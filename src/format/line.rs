//! The `line` format: a solution on one line, written fast enough for millions of them.

use std::io::{self, Write};

use itertools::Itertools;

use super::spelling::{Spelling, Word, shown};
use crate::board::Square;

/// Puzzles with at most this many different items keep the text of all in a table.
const TABLE_LIMIT: usize = 1 << 16;
/// A long line is passed on in pieces of this many items.
const PIECE: usize = 1 << 12;

/// An item with its separator, padded so that copying it is one fixed-size move.
#[derive(Clone, Copy, Debug, Default)]
struct Padded {
    bytes: [u8; 20],
    len: usize,
}

impl Padded {
    fn of(spelling: Spelling, item: u32) -> Self {
        let mut text = Padded::default();
        match spelling.word(item) {
            Word::Number(number) => text.push_number(number),
            Word::Literal(literal) => text.push_number(literal),
            Word::Label(label) => text.push(label.encode_utf8(&mut [0; 4]).as_bytes()),
            Word::Square(square) => {
                text.push(Square::file_letters(square.x, &mut [0; 7]));
                text.push_number(square.y + 1);
            }
            // Names have any length, and are written without the table.
            Word::Name(_) => {}
        }
        text.push(separator(spelling));
        text
    }

    fn push_number(&mut self, number: impl itoa::Integer) {
        self.push(itoa::Buffer::new().format(number).as_bytes());
    }

    fn push(&mut self, text: &[u8]) {
        self.bytes[self.len..self.len + text.len()].copy_from_slice(text);
        self.len += text.len();
    }
}

/// What stands between two items.
fn separator(spelling: Spelling) -> &'static [u8] {
    match spelling {
        Spelling::Squares(_, between) => between.as_bytes(),
        Spelling::Digits | Spelling::Rows(..) => b"",
        _ => b" ",
    }
}

/// Writes the solutions of one puzzle as lines.
#[derive(Clone, Debug)]
pub(crate) struct LineWriter<'a> {
    spelling: Spelling<'a>,
    table: Vec<Padded>,
    buffer: Vec<u8>,
}

impl<'a> LineWriter<'a> {
    /// A writer that prepares for the items below `item_bound`.
    pub fn new(spelling: Spelling<'a>, item_bound: usize) -> Self {
        let tabled = if item_bound <= TABLE_LIMIT { item_bound as u32 } else { 0 };
        let table = (0..tabled).map(|item| Padded::of(spelling, item)).collect();
        LineWriter { spelling, table, buffer: Vec::new() }
    }

    pub fn write(&mut self, out: &mut dyn Write, solution: &[u32]) -> io::Result<()> {
        const ROOM: usize = size_of::<Padded>();
        if let Spelling::Names(names) = self.spelling {
            let names = solution.iter().map(|&item| shown(&names[item as usize]));
            return writeln!(out, "{}", names.format(" "));
        } else if solution.is_empty() {
            return writeln!(out);
        }
        let (piece_len, between): (_, &[u8]) = match self.spelling {
            Spelling::Rows(_, len) => (len, b"/"),
            _ => (PIECE, b""),
        };
        self.buffer.resize(ROOM * solution.len().min(piece_len), 0);
        let mut pieces = solution.chunks(piece_len).peekable();
        while let Some(piece) = pieces.next() {
            let mut len = 0;
            for &item in piece {
                let fresh;
                let text = match self.table.get(item as usize) {
                    Some(tabled) => tabled,
                    None => {
                        fresh = Padded::of(self.spelling, item);
                        &fresh
                    }
                };
                self.buffer[len..len + text.bytes.len()].copy_from_slice(&text.bytes);
                len += text.len;
            }
            let is_last = pieces.peek().is_none();
            len -= if is_last { separator(self.spelling).len() } else { 0 };
            let end = if is_last { b"\n" } else { between };
            self.buffer[len..len + end.len()].copy_from_slice(end);
            out.write_all(&self.buffer[..len + end.len()])?;
        }
        Ok(())
    }
}

impl Spelling<'_> {
    /// A valid solution in the `line` format, without the line's end.
    pub fn line(self, solution: &[u32]) -> String {
        let mut bytes = Vec::new();
        let bound = solution.iter().max().map_or(0, |&item| item as usize + 1);
        let tabled = if bound < solution.len() { bound } else { 0 };
        LineWriter::new(self, tabled)
            .write(&mut bytes, solution)
            .expect("memory takes every write");
        String::from_utf8_lossy(bytes.trim_ascii_end()).into_owned()
    }
}
