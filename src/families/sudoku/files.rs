//! Sudoku files: one puzzle a line, or grids with or without box lines, or tables.

use itertools::Itertools;

use super::puzzle::{SIDES, Sudoku};
use crate::board::quoted;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::{Noted, Notes};
use crate::format::text::filled_lines;

const MOST_PUZZLES: usize = 1_000_000;
const EMPTY: &str = ".0_-*?xX·";

/// The cells of a line, after its number. Each is 0 or a digit, which may be too large.
type Row = (usize, Vec<u8>);

pub(super) fn read(text: &str) -> Result<Noted<Vec<Sudoku>>, ReadError> {
    Notes::during(|notes| {
        let (mut puzzles, mut rows) = (Vec::new(), Vec::new());
        for (number, line) in filled_lines(text) {
            let Some(cells) = cells(number, line, notes)? else { continue };
            if is_puzzle(&cells) {
                puzzles.extend(grids(std::mem::take(&mut rows))?);
                puzzles.push(sudoku(&[(number, cells)])?);
            } else {
                rows.push((number, cells));
            }
            if puzzles.len() + rows.len() / 25 > MOST_PUZZLES {
                return Err(ReadError::at(number, format!("the limit is {MOST_PUZZLES} puzzles")));
            }
        }
        puzzles.extend(grids(rows)?);
        if puzzles.is_empty() { Err(ReadError::Empty("Sudoku")) } else { Ok(puzzles) }
    })
}

/// Whether cells are a whole grid. Sixteen are that, unless they have a digit of a larger one.
fn is_puzzle(cells: &[u8]) -> bool {
    cells.len() > 25 || cells.len() == 16 && cells.iter().all(|&digit| digit <= 4)
}

/// A number, or a letter from A for 10, or 0 for an empty cell.
fn cell(word: &str) -> Option<u8> {
    let symbol = word.parse().ok().and_then(digit);
    symbol.or(word.parse().ok().filter(|_| word.len() <= 2)).or(word.is_empty().then_some(0))
}

fn digit(symbol: char) -> Option<u8> {
    if EMPTY.contains(symbol) { Some(0) } else { symbol.to_digit(26).map(|digit| digit as u8) }
}

/// The cells of a line, unless it is a comment, a heading or a box line.
fn cells(number: usize, line: &str, notes: &mut Notes) -> Result<Option<Vec<u8>>, ReadError> {
    let line = line.split(['#', '%']).next().unwrap_or(line).split("//").next().unwrap_or(line);
    let is_gap =
        |c: char| c.is_whitespace() || ",;:|!+=\"'[]()".contains(c) || ('─'..='╿').contains(&c);
    let words = line.split(is_gap).filter(|word| !word.is_empty()).collect_vec();
    let glued = |words: &[&str]| {
        words.iter().flat_map(|word| word.chars()).map(digit).collect::<Option<Vec<_>>>()
    };
    let fits =
        |cells: &Vec<u8>| SIDES.iter().any(|&side| [side, side * side].contains(&cells.len()));
    let is_dashes = words.iter().all(|word| word.chars().all(|c| c == '-'));
    if let Some(whole) =
        words.iter().position(|word| word.len() > 60 || word.len() == 16 && words.len() <= 2)
        && !is_dashes
    {
        let others = words.iter().enumerate().filter(|&(at, _)| at != whole);
        others.take(1).for_each(|(_, word)| notes.pass(number, "rating or remark", word));
        if let Some(cells) = glued(&words[whole..=whole]) {
            return Ok(Some(cells));
        }
    }
    // A table keeps its empty cells, and may end in spare ones.
    let mut fields =
        line.split([',', ';', '\t']).map(|field| field.trim_matches(is_gap)).collect_vec();
    let is_spare = |fields: &[&str]| !SIDES.contains(&fields.len()) && fields.last() == Some(&"");
    while !line.contains(", ") && is_spare(&fields) && fields.len() != 81 {
        fields.pop();
    }
    let listed = |words: &[&str]| words.iter().map(|word| cell(word)).collect::<Option<Vec<_>>>();
    let found = [listed(&fields), listed(&words), glued(&words)].into_iter().flatten().find(fits);
    let is_figure = |c: char| c.is_ascii_digit() || EMPTY.contains(c) && !c.is_alphabetic();
    let has_word = words.iter().any(|word| word.starts_with(char::is_alphabetic) && word.len() > 1);
    let is_short = line.matches(is_figure).count() < 4;
    match found {
        _ if is_dashes && line.contains(['+', '=']) => Ok(None),
        Some(cells) if is_dashes || line.contains(is_figure) && cells.iter().all(|&d| d <= 9) => {
            Ok(Some(cells))
        }
        Some(cells) if cells.len() > 9 && cells.len() != 81 && !is_short => Ok(Some(cells)),
        _ if is_dashes => Ok(None),
        _ if (has_word || is_short)
            && words
                .iter()
                .all(|word| word.matches(is_figure).count() < 7 || word.contains('-')) =>
        {
            notes.pass(number, "heading", line);
            Ok(None)
        }
        _ => {
            let cause = match words
                .iter()
                .flat_map(|word| word.chars())
                .find(|&c| digit(c).is_none_or(|d| d > 9))
            {
                Some(stray) => format!(
                    "{} is no digit, and no . or 0 for an empty cell",
                    quoted(&stray.to_string())
                ),
                None => format!(
                    "it has {} cells: a row has 4, 9, 16 or 25, and a grid 81 or another square of those",
                    words.concat().chars().count().max(fields.len())
                ),
            };
            Err(ReadError::at(number, cause))
        }
    }
}

/// The grids that rows make. A row without a digit may also be a rule or a spreadsheet's blank line.
fn grids(mut rows: Vec<Row>) -> Result<Vec<Sudoku>, ReadError> {
    let is_blank = |row: &Row| row.1.iter().all(|&digit| digit == 0);
    let side = rows.iter().find(|row| !is_blank(row)).or(rows.first()).map_or(1, |row| row.1.len());
    rows.retain(|row| row.1.len() == side || !is_blank(row));
    if let Some((line, cells)) = rows.iter().find(|row| row.1.len() != side) {
        return Err(ReadError::at(
            *line,
            format!("it has {} cells, and the first row {side}", cells.len()),
        ));
    }
    if rows.len() % side != 0 && rows.iter().filter(|row| !is_blank(row)).count() % side == 0 {
        rows.retain(|row| !is_blank(row));
    }
    rows.chunks(side).map(sudoku).collect()
}

fn sudoku(rows: &[Row]) -> Result<Sudoku, ReadError> {
    let (line, cells) = (rows[0].0, rows.iter().flat_map(|row| &row.1).copied().collect_vec());
    let side = SIDES
        .into_iter()
        .find(|&side| side * side == cells.len() && [1, side].contains(&rows.len()));
    let side = side.ok_or_else(|| match rows[0].1.len() {
        len @ 26.. => {
            ReadError::at(line, format!("it has {len} cells: a grid has 16, 81, 256 or 625"))
        }
        side => ReadError::at(
            line,
            format!("the grid that begins here has {} of its {side} rows", rows.len()),
        ),
    })?;
    match rows
        .iter()
        .find_map(|(line, row)| Some((line, row.iter().find(|&&digit| usize::from(digit) > side)?)))
    {
        Some((&line, digit)) => Err(ReadError::at(
            line,
            format!("it has the digit {digit}, and the digits end at {side}"),
        )),
        None => Ok(Sudoku { side: side as u32, cells }),
    }
}
