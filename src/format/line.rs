//! The `line` format: a solution on one line, written fast enough for millions of them.

use std::io::{self, Write};

use itertools::Itertools;

use crate::puzzle::{Ground, Puzzle, Square, names};

/// Puzzles with at most this many different items keep all their names in a table.
const TABLE_LIMIT: usize = 1 << 16;
/// A long line is passed on in pieces of this many items.
const PIECE: usize = 1 << 12;

/// An item's text with its separator, padded so that copying it is one fixed-size move.
#[derive(Clone, Copy, Debug, Default)]
struct Name {
    bytes: [u8; 20],
    len: usize,
}

impl Name {
    fn of(puzzle: &Puzzle, item: u32) -> Self {
        let mut name = Name::default();
        let (number, separator) = match puzzle {
            Puzzle::Queens(_) => (item + 1, b" "),
            Puzzle::Tour(tour) => match tour.ground() {
                Ground::Graph(network) => (network.label(item), b" "),
                Ground::Board(board, _) => {
                    let square = board.square(item);
                    name.push(Square::file_letters(square.x, &mut [0; 7]));
                    (square.y + 1, b"-")
                }
            },
        };
        name.push(itoa::Buffer::new().format(number).as_bytes());
        name.push(separator);
        name
    }

    fn push(&mut self, text: &[u8]) {
        self.bytes[self.len..self.len + text.len()].copy_from_slice(text);
        self.len += text.len();
    }
}

/// Writes the solutions of one puzzle as lines.
#[derive(Clone, Debug)]
pub(super) struct LineWriter<'a> {
    puzzle: &'a Puzzle,
    names: Vec<Name>,
    buffer: Vec<u8>,
}

impl<'a> LineWriter<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let items = match puzzle {
            Puzzle::Queens(queens) => queens.size() as usize,
            Puzzle::Tour(tour) => tour.place_bound(),
        };
        let tabled = if items <= TABLE_LIMIT { items as u32 } else { 0 };
        let names = (0..tabled).map(|item| Name::of(puzzle, item)).collect();
        LineWriter { puzzle, names, buffer: Vec::new() }
    }

    pub fn write(&mut self, out: &mut dyn Write, solution: &[u32]) -> io::Result<()> {
        const ROOM: usize = size_of::<Name>();
        if let Puzzle::Tour(tour) = self.puzzle
            && let Some(all) = tour.names()
        {
            let visited = solution.iter().map(|&vertex| names::shown(&all[vertex as usize]));
            return writeln!(out, "{}", visited.format(" "));
        }
        self.buffer.resize(ROOM * solution.len().min(PIECE), 0);
        let mut pieces = solution.chunks(PIECE).peekable();
        while let Some(piece) = pieces.next() {
            let mut len = 0;
            for &item in piece {
                let tabled = self.names.get(item as usize).copied();
                let name = tabled.unwrap_or_else(|| Name::of(self.puzzle, item));
                self.buffer[len..len + name.bytes.len()].copy_from_slice(&name.bytes);
                len += name.len;
            }
            if pieces.peek().is_none() {
                self.buffer[len - 1] = b'\n';
            }
            out.write_all(&self.buffer[..len])?;
        }
        Ok(())
    }
}
