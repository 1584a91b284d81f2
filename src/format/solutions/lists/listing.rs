//! What a puzzle's solutions list, and the way from a block of rows to one of them.

use hashbrown::HashMap;
use itertools::Itertools;

use super::row::Row;
use super::words::{EMPTY, is_integer, is_placeholder, split_label, truth};
use crate::board::{Board, Square, quoted};
use crate::format::solutions::entry::{Entry, Form, UNKNOWN};
use crate::format::solutions::reading::Reading;
use crate::format::spelling::Spelling;

/// What the items of a solution are.
pub(crate) enum Listing<'a> {
    /// One of `most` values for each of `len` places, which a file may call by their `keys`.
    /// Colours may have names.
    Values { len: usize, most: usize, keys: Spelling<'a>, has_colours: bool },
    /// A square grid of digits. The puzzle has 0 in its empty cells, and a file may show it too.
    Digits { side: usize, puzzle: &'a [u8] },
    /// Some of so many options in any order, by their numbers or by a line that tells which.
    Subset(usize, Find<'a>),
    /// So many squares of a board, in any order.
    Squares(&'a Board, usize),
    /// A label for each square, in rows from the top, and the solution that labels stand for.
    Labels(&'a Board, Interpret<'a>),
    /// A literal of each of these variables, which are in order, of a formula with so many.
    Literals(&'a [u32], usize),
}

type Find<'a> = Box<dyn Fn(&str) -> Option<u32> + 'a>;
type Interpret<'a> = Box<dyn Fn(&[&str]) -> Vec<u32> + 'a>;

impl Listing<'_> {
    /// The length and the number of the rows, if solutions may be drawn as a grid.
    pub fn sides(&self, swapped: bool) -> Option<(usize, usize)> {
        let (width, height) = match self {
            Listing::Digits { side, .. } => (*side, *side),
            Listing::Squares(board, _) | Listing::Labels(board, _) => {
                (board.width() as usize, board.height() as usize)
            }
            _ => return None,
        };
        Some(if swapped { (height, width) } else { (width, height) })
    }

    /// The cells of a solution that is written as one list in this form, if that is fixed.
    pub(super) fn len(&self, form: Form) -> Option<usize> {
        match (self, form) {
            (_, Form::Model) => None,
            (Listing::Values { len, .. }, Form::Keyed) => Some(2 * len),
            (Listing::Literals(variables, _), Form::Keyed) => Some(2 * variables.len()),
            (Listing::Values { len, .. }, _) => Some(*len),
            (Listing::Digits { side, .. }, _) => Some(side * side),
            (Listing::Squares(_, count), Form::Pairs) => Some(2 * count),
            (Listing::Squares(_, count), _) => Some(*count),
            _ => None,
        }
    }

    /// Whether these rows show the puzzle itself.
    pub(super) fn is_puzzle(&self, rows: &[Row]) -> bool {
        let Listing::Digits { puzzle, .. } = self else { return false };
        let cells = rows.iter().flat_map(|row| &row.cells).map(|cell| digit(cell));
        puzzle.contains(&0) && cells.eq(puzzle.iter().map(|&given| Some(given.into())))
    }

    /// Fills `entry` from the rows of one solution. `colours` are the names that the file has used so far.
    pub(super) fn read<'t>(
        &self,
        rows: &[Row<'t>],
        reading: &Reading,
        colours: &mut Vec<&'t str>,
        entry: &mut Entry,
    ) {
        let mut cells = cells(rows);
        let (form, line) = (entry.form, entry.lines[0]);
        match (self.sides(reading.swapped).filter(|_| form.is_drawn()), self.len(form)) {
            (Some((width, height)), _) => {
                for row in rows.iter().filter(|row| row.cells.len() != width) {
                    entry.miscount(row.line, "the row", row.cells.len(), "cell", width);
                }
                if rows.len() != height {
                    entry.miscount(line, "the grid", rows.len(), "row", height);
                }
                if reading.swapped && entry.damage == 0 {
                    let column = |x| (0..height).map(move |y| y * width + x);
                    cells = (0..width).flat_map(column).map(|at| cells[at]).collect();
                }
            }
            (None, Some(len)) if cells.len() != len => {
                let (each, noun) =
                    if matches!(form, Form::Keyed | Form::Pairs) && cells.len().is_multiple_of(2) {
                        (2, "pair")
                    } else {
                        (1, "item")
                    };
                entry.miscount(line, "the list", cells.len() / each, noun, len / each);
            }
            _ => {}
        }
        if entry.damage == 0 {
            entry.places = self.items(cells, reading, colours, entry);
        }
    }

    fn items<'t>(
        &self,
        cells: Vec<Cell<'t>>,
        reading: &Reading,
        colours: &mut Vec<&'t str>,
        entry: &mut Entry,
    ) -> Vec<u32> {
        let base = reading.base(entry.form).unwrap_or(1);
        match *self {
            _ if entry.form == Form::Model => {
                let code = |literal: i32| 2 * literal.unsigned_abs() + u32::from(literal < 0);
                cells.iter().filter_map(|cell| cell.1.parse().ok()).map(code).collect()
            }
            Listing::Values { most, keys, has_colours, .. } => {
                let cells =
                    if entry.form == Form::Keyed { by_keys(&cells, keys, entry) } else { cells };
                let mut item = |cell @ (line, word): Cell<'t>| {
                    if !has_colours || is_integer(word) || is_placeholder(word) {
                        return number(cell, base, most, entry);
                    }
                    colours
                        .extend((colours.len() < most && !colours.contains(&word)).then_some(word));
                    let colour = colours.iter().position(|&name| name == word);
                    colour.map_or_else(
                        || stray(entry, line, format!("{} is one colour too many", quoted(word))),
                        |at| at as u32,
                    )
                };
                let items = cells.iter().map(|&cell| item(cell)).collect();
                if !cells.iter().map(|cell| is_integer(cell.1)).all_equal() && entry.damage == 0 {
                    entry.defect(entry.lines[0], "it mixes numbers with words");
                }
                items
            }
            Listing::Subset(_, ref find) if entry.form == Form::Options => {
                let option = |cell: &Cell| find(split_label(cell.1).1).or_else(|| find(cell.1));
                cells.iter().filter_map(option).sorted().collect()
            }
            Listing::Subset(most, _) => {
                cells.iter().map(|&cell| number(cell, base, most, entry)).sorted().collect()
            }
            Listing::Digits { side, .. } => {
                let item = |(at, &(line, cell)): (usize, &Cell)| match digit(cell) {
                    Some(0) => {
                        let name = format!("r{}c{}", at / side + 1, at % side + 1);
                        stray(entry, line, format!("{name} is empty"))
                    }
                    Some(digit) => entry.ranged(line, digit, 1, side).unwrap_or(UNKNOWN),
                    None => stray(entry, line, format!("{} is no digit", quoted(cell))),
                };
                cells.iter().enumerate().map(item).collect()
            }
            Listing::Squares(board, _) => squares(board, &cells, reading, entry),
            Listing::Labels(_, ref interpret) => {
                interpret(&cells.iter().map(|cell| cell.1).collect_vec())
            }
            Listing::Literals(variables, _) if entry.form == Form::Keyed => {
                truths(&by_keys(&cells, Spelling::Numbers(variables), entry))
            }
            Listing::Literals(variables, all) => literals(variables, all, &cells, entry),
        }
    }
}

/// A cell after its line.
type Cell<'t> = (usize, &'t str);

fn cells<'t>(rows: &[Row<'t>]) -> Vec<Cell<'t>> {
    rows.iter().flat_map(|row| row.cells.iter().map(|&cell| (row.line, cell))).collect()
}

fn stray(entry: &mut Entry, line: usize, reason: String) -> u32 {
    entry.defect(line, reason);
    UNKNOWN
}

/// A digit of a grid, where letters go on from 10, or 0 for an empty cell.
fn digit(cell: &str) -> Option<u32> {
    let letter = || cell.parse::<char>().ok()?.to_digit(36);
    if EMPTY.contains(&cell) { Some(0) } else { cell.parse().ok().or_else(letter) }
}

/// One of the `count` numbers from `base`, counted from 0.
fn number((line, cell): Cell, base: u32, count: usize, entry: &mut Entry) -> u32 {
    match cell.parse().ok().filter(|_| count > 0) {
        Some(number) => entry.ranged(line, number, base, count).unwrap_or(UNKNOWN),
        None => stray(entry, line, format!("{} is none of the puzzle's numbers", quoted(cell))),
    }
}

/// The values of pairs, in the order of their keys. Keys may also count the places from 0 or 1.
fn by_keys<'t>(cells: &[Cell<'t>], keys: Spelling, entry: &mut Entry) -> Vec<Cell<'t>> {
    let values: HashMap<&str, Cell> =
        cells.iter().tuples().map(|(key, value)| (key.1, *value)).collect();
    let lookup = |keys: Spelling| {
        let value = |place| {
            let key = keys.word(place).to_string();
            values.get(key.as_str()).copied().ok_or(key)
        };
        (0..cells.len() as u32 / 2).map(value).collect::<Result<Vec<_>, _>>()
    };
    let counted =
        |missing| lookup(Spelling::From(0)).or(lookup(Spelling::From(1))).or(Err(missing));
    lookup(keys).or_else(counted).unwrap_or_else(|key: String| {
        entry.defect(entry.lines[0], format_args!("it gives no value for {}", quoted(&key)));
        Vec::new()
    })
}

fn squares(board: &Board, cells: &[Cell], reading: &Reading, entry: &mut Entry) -> Vec<u32> {
    let (width, height) = (board.width() as usize, board.height() as usize);
    let (base, axes) = (reading.base(entry.form).unwrap_or(1), reading.axes(entry.form));
    let from_top = |x: u32, row: u32| Square::new(x, (height as u32 - 1).wrapping_sub(row));
    let found = match entry.form {
        Form::Drawing => {
            let pieces = cells.iter().positions(|cell| !EMPTY.contains(&cell.1));
            pieces.map(|at| from_top((at % width) as u32, (at / width) as u32)).collect_vec()
        }
        Form::Columns => {
            let square = |(row, &cell)| from_top(number(cell, base, width, entry), row);
            (0..).zip(cells).map(square).collect()
        }
        Form::Pairs => {
            let square = |(&a, &b): (&Cell, &Cell)| {
                let (x, y) = if axes.row_first { (b, a) } else { (a, b) };
                let (x, y) = (number(x, base, width, entry), number(y, base, height, entry));
                if axes.from_top { from_top(x, y) } else { Square::new(x, y) }
            };
            cells.iter().tuples().map(square).collect()
        }
        _ => {
            let square = |&(line, cell): &Cell| {
                // The piece's letter may come first.
                let names =
                    [Some(cell), cell.strip_prefix(char::is_uppercase)].into_iter().flatten();
                let square = names
                    .filter_map(|name| name.parse().ok())
                    .find(|&square| board.contains(square));
                if square.is_none() {
                    entry.defect(line, format_args!("{} is no square of the board", quoted(cell)));
                }
                square
            };
            cells.iter().filter_map(square).collect()
        }
    };
    let on_board = found.into_iter().filter(|&square| board.contains(square));
    on_board.map(|square| board.cell(square)).sorted().collect()
}

/// The literals that a truth value for each variable makes.
fn truths(cells: &[Cell]) -> Vec<u32> {
    (0..).zip(cells).map(|(at, cell)| 2 * at + u32::from(truth(cell.1) != Some(true))).collect()
}

/// Hidden variables play no part. A list without a false variable names just the true ones.
fn literals(variables: &[u32], all: usize, cells: &[Cell], entry: &mut Entry) -> Vec<u32> {
    if entry.form == Form::Answer && cells.last().is_some_and(|cell| cell.1 != "0") {
        entry.defect(entry.lines[1], "the model does not end in 0, and may be cut off");
    } else if entry.form == Form::Literals
        && cells.len() == variables.len()
        && cells.iter().all(|cell| truth(cell.1).is_some())
    {
        return truths(cells);
    }
    let mut items = vec![UNKNOWN; variables.len()];
    for &(line, cell) in cells {
        let Some(literal) =
            cell.parse::<i32>().ok().filter(|literal| literal.unsigned_abs() as usize <= all)
        else {
            entry.defect(line, format_args!("{} is no literal of the formula", quoted(cell)));
            continue;
        };
        if let Ok(at) = variables.binary_search(&literal.unsigned_abs()) {
            let item = 2 * at as u32 + u32::from(literal < 0);
            if std::mem::replace(&mut items[at], item) != UNKNOWN {
                entry.defect(line, format_args!("it has variable {} twice", variables[at]));
            }
        }
    }
    let is_signed = cells.iter().any(|cell| cell.1.starts_with('-'));
    for (at, item) in items.iter_mut().enumerate().filter(|(_, item)| **item == UNKNOWN) {
        *item = 2 * at as u32 + 1;
        if is_signed {
            let variable = variables[at];
            entry.defect(entry.lines[1], format_args!("it gives no value to variable {variable}"));
        }
    }
    items
}
