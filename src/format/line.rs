//! The `line` format: a solution on one line, written fast enough for millions of them.

use std::io::{self, Write};

use itertools::Itertools;

use super::spelling::{Spelling, Word, shown};
use crate::board::Square;

/// Puzzles with at most this many different items keep the text of all in a table.
const TABLE_LIMIT: usize = 1 << 16;
/// A long line is passed on in pieces of this many items.
const PIECE: usize = 1 << 12;

/// A number or a square with its separator, padded so that copying it is one fixed-size move.
#[derive(Clone, Copy, Debug, Default)]
struct Padded {
    bytes: [u8; 20],
    len: usize,
}

impl Padded {
    fn of(spelling: Spelling, item: u32) -> Self {
        let mut text = Padded::default();
        let (number, separator) = match spelling.word(item) {
            Word::Number(number) => (number, b" "),
            Word::Square(square) => {
                text.push(Square::file_letters(square.x, &mut [0; 7]));
                (square.y + 1, b"-")
            }
            // Names have any length, and are written without the table.
            Word::Name(_) => return text,
        };
        text.push(itoa::Buffer::new().format(number).as_bytes());
        text.push(separator);
        text
    }

    fn push(&mut self, text: &[u8]) {
        self.bytes[self.len..self.len + text.len()].copy_from_slice(text);
        self.len += text.len();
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
        self.buffer.resize(ROOM * solution.len().min(PIECE), 0);
        let mut pieces = solution.chunks(PIECE).peekable();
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
            if pieces.peek().is_none() {
                self.buffer[len - 1] = b'\n';
            }
            out.write_all(&self.buffer[..len])?;
        }
        Ok(())
    }
}

impl Spelling<'_> {
    /// A valid solution in the `line` format, without the line's end.
    pub fn line(self, solution: &[u32]) -> String {
        let mut bytes = Vec::new();
        LineWriter::new(self, 0).write(&mut bytes, solution).expect("memory takes every write");
        String::from_utf8_lossy(bytes.trim_ascii_end()).into_owned()
    }
}
