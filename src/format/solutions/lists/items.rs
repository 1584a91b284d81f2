//! The last stage: the cells of a block become the items of a solution, or its defects.

use hashbrown::HashMap;
use itertools::Itertools;

use super::content::Row;
use super::listing::Listing;
use super::words::{EMPTY, is_integer, is_placeholder, truth};
use crate::board::{Board, Square, quoted};
use crate::format::solutions::entry::{Entry, Form, UNKNOWN};
use crate::format::solutions::lines::dialects::literal;
use crate::format::solutions::reading::Reading;
use crate::format::spelling::Spelling;

/// Whether these rows show the puzzle itself.
pub(super) fn is_puzzle(listing: &Listing, rows: &[Row]) -> bool {
    let Listing::Digits { puzzle, .. } = listing else { return false };
    let cells = rows.iter().flat_map(|row| &row.cells).map(|cell| digit(cell));
    puzzle.contains(&0) && cells.eq(puzzle.iter().map(|&given| Some(given.into())))
}

/// Fills `entry` from the rows of one solution. `colours` are the names that the file has used so far.
pub(super) fn read<'t>(
    listing: &Listing,
    rows: &[Row<'t>],
    reading: &Reading,
    colours: &mut Vec<&'t str>,
    entry: &mut Entry,
) {
    let mut cells = cells(rows);
    let (form, line) = (entry.form, entry.lines[0]);
    match (listing.sides(reading.swapped).filter(|_| form.is_drawn()), listing.len(form)) {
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
        entry.places = items(listing, cells, reading, colours, entry);
    }
}

fn items<'t>(
    listing: &Listing,
    cells: Vec<Cell<'t>>,
    reading: &Reading,
    colours: &mut Vec<&'t str>,
    entry: &mut Entry,
) -> Vec<u32> {
    let base = reading.base(entry.form).unwrap_or(1);
    match *listing {
        _ if entry.form == Form::Model => {
            let code = |literal: i32| 2 * literal.unsigned_abs() + u32::from(literal < 0);
            cells.iter().filter_map(|cell| literal(cell.1)).map(code).collect()
        }
        Listing::Values { most, keys, has_colours, .. } => {
            let cells =
                if entry.form == Form::Keyed { by_keys(&cells, keys, entry) } else { cells };
            match has_colours && !cells.iter().any(|cell| is_integer(cell.1)) {
                true => cells.iter().map(|&cell| colour(cell, most, colours, entry)).collect(),
                false => cells.iter().map(|&cell| number(cell, base, most, entry)).collect(),
            }
        }
        Listing::Subset(_, ref find) if entry.form == Form::Options => {
            cells.iter().filter_map(|cell| find(cell.1)).sorted().collect()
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

/// The number of a colour's name, of which there may be so many.
fn colour<'t>(
    (line, name): Cell<'t>,
    most: usize,
    known: &mut Vec<&'t str>,
    entry: &mut Entry,
) -> u32 {
    if known.len() < most && !known.contains(&name) && !is_placeholder(name) {
        known.push(name);
    }
    match known.iter().position(|&other| other == name) {
        Some(colour) => colour as u32,
        None => stray(
            entry,
            line,
            format!("{} is none of the file's first {most} colours", quoted(name)),
        ),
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
    let is_open = |cell: &Cell| cell.1 != "0" && is_integer(cell.1);
    if entry.form == Form::Answer && cells.last().is_some_and(is_open) {
        entry.defect(entry.lines[1], "the model does not end in 0, and may be cut off");
    } else if entry.form == Form::Literals
        && cells.len() == variables.len()
        && cells.iter().all(|cell| truth(cell.1).is_some())
    {
        return truths(cells);
    }
    let mut items = vec![UNKNOWN; variables.len()];
    for &(line, cell) in cells {
        let Some(literal) = literal(cell).filter(|literal| literal.unsigned_abs() as usize <= all)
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
    let is_signed = cells.iter().any(|cell| cell.1.starts_with(['-', '~']));
    for (at, item) in items.iter_mut().enumerate().filter(|(_, item)| **item == UNKNOWN) {
        *item = 2 * at as u32 + 1;
        if is_signed {
            let variable = variables[at];
            entry.defect(entry.lines[1], format_args!("it gives no value to variable {variable}"));
        }
    }
    items
}
