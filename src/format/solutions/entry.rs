//! One solution as a file gives it, with what is wrong before any rule is applied.

use std::fmt::{self, Display};

/// Stands in [`Entry::places`] for an item that the file does not settle.
pub(crate) const UNKNOWN: u32 = u32::MAX;

/// How a solution is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    #[default]
    Columns,
    Drawing,
    Squares,
    Pairs,
    Indices,
    Digits,
    Grid,
    Flat,
    Vertices,
    /// [`Entry::places`] holds literals: twice the variable, plus one if it is false.
    Model,
    Values,
    Keyed,
    /// A grid of digits in rows, and on one line.
    Filled,
    Glued,
    Labels,
    /// The literals of a formula that is itself the puzzle, bare and in a solver's `v` lines.
    Literals,
    Answer,
    /// An option a line, by its items.
    Options,
}

impl Form {
    /// Which kind of number it has that may count from 0 or from 1: 1 for those that name squares.
    pub fn numbers(self) -> Option<usize> {
        match self {
            Form::Columns | Form::Grid | Form::Flat | Form::Vertices => Some(0),
            Form::Values | Form::Keyed => Some(0),
            Form::Pairs | Form::Indices | Form::Digits => Some(1),
            _ => None,
        }
    }

    /// Whether a plain list's cells stand in rows, as on the board.
    pub fn is_drawn(self) -> bool {
        matches!(self, Form::Drawing | Form::Filled | Form::Labels)
    }
}

impl Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Form::Columns => "lists of columns",
            Form::Drawing => "drawn boards",
            Form::Squares => "lists of squares",
            Form::Pairs => "lists of coordinates",
            Form::Indices => "lists of cell indices",
            Form::Digits => "lists of two-digit coordinates",
            Form::Grid => "grids of move numbers",
            Form::Flat => "move numbers, row after row",
            Form::Vertices => "lists of vertices",
            Form::Model | Form::Answer => "a SAT solver's models",
            Form::Values => "lists of numbers",
            Form::Keyed => "places with their values",
            Form::Filled => "grids of digits",
            Form::Glued => "digits, row after row",
            Form::Labels => "rows of labels",
            Form::Options => "options by their items",
            Form::Literals => "lists of literals",
        })
    }
}

/// Something wrong at a line of the file.
#[derive(Clone, Debug)]
pub(crate) struct Defect {
    pub line: usize,
    pub reason: String,
}

/// A solution, whole or damaged.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub form: Form,
    /// Its first line and its last.
    pub lines: [usize; 2],
    /// The solution as its family defines it. With defects it may be empty or hold [`UNKNOWN`].
    pub places: Vec<u32>,
    /// The line of each place, or nothing if all share one or they are very many.
    pub origins: Vec<u32>,
    /// A tour lists its first place again at the end.
    pub returns: bool,
    /// It comes from lines of words, which may also be no solution at all.
    pub is_worded: bool,
    /// Whether it holds a number that only counting from 0 allows, and one that only counting from 1 does.
    pub needs_base: [bool; 2],
    /// The first of its defects, and how many it has.
    pub defects: Vec<Defect>,
    pub damage: usize,
    /// How many of its items are missing, spare or of no use. From half on, it is not understood.
    pub misfits: usize,
}

impl Entry {
    /// The most defects that an entry keeps.
    pub const MOST_DEFECTS: usize = 20;

    /// The line of `places[index]`.
    pub fn line_of(&self, index: usize) -> usize {
        self.origins.get(index).map_or(self.lines[0], |&line| line as usize)
    }

    /// Makes room for `len` places, all unknown.
    pub fn prepare(&mut self, len: usize) {
        self.places.resize(len, UNKNOWN);
        if self.lines[1] > self.lines[0] && len <= 1 << 20 {
            self.origins.resize(len, self.lines[0] as u32);
        }
    }

    pub fn set(&mut self, index: usize, place: u32, line: usize) {
        self.places[index] = place;
        if let Some(origin) = self.origins.get_mut(index) {
            *origin = line as u32;
        }
    }

    pub fn defect(&mut self, line: usize, reason: impl Display) {
        self.damage += 1;
        if self.defects.len() < Self::MOST_DEFECTS {
            self.defects.push(Defect { line, reason: reason.to_string() });
        }
    }

    /// Records a defect that makes so many items misfits.
    pub fn misfit(&mut self, items: usize, line: usize, reason: impl Display) {
        self.misfits += items;
        self.defect(line, reason);
    }

    /// Records that `what` has `found` of `noun`, where `expected` are needed.
    pub fn miscount(&mut self, line: usize, what: &str, found: usize, noun: &str, expected: usize) {
        let s = if found == 1 { "" } else { "s" };
        self.misfit(
            found.abs_diff(expected),
            line,
            format_args!("{what} has {found} {noun}{s} instead of {expected}"),
        );
    }

    /// `number` counted from 0, if it is one of the `count` numbers from `base`.
    pub fn index(&mut self, number: u32, base: u32, count: usize) -> Option<u32> {
        self.needs_base[0] |= number == 0;
        self.needs_base[1] |= number as usize == count;
        number.checked_sub(base).filter(|&index| (index as usize) < count)
    }

    /// As [`Entry::index`], and else a defect.
    pub fn ranged(&mut self, line: usize, number: u32, base: u32, count: usize) -> Option<u32> {
        self.index(number, base, count).or_else(|| {
            let (misfits, last) = (usize::from(number as usize > count), base as usize + count - 1);
            self.misfit(
                misfits,
                line,
                format_args!("{number} is out of range: the numbers run from {base} to {last}"),
            );
            None
        })
    }
}
