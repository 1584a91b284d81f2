//! Sudoku files: one puzzle a line, or grids with or without box lines, or tables. All have one side.

use itertools::Itertools;

use super::line::{self, BLANK, CROSS, is_gap};
use super::puzzle::Sudoku;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::{Noted, Notes};

const MOST_LINES: usize = 1_000_000;

/// The cells of a line, after its number. A heading has none.
type Row = (usize, Vec<u8>);

pub(super) fn read(text: &str) -> Result<Noted<Vec<Sudoku>>, ReadError> {
    Notes::during(|notes| puzzles(&rows(text, notes)?, notes))
}

fn rows(text: &str, notes: &mut Notes) -> Result<Vec<Row>, ReadError> {
    let has_dashes = |line: &str| {
        line.contains('-') && line.contains(char::is_numeric) && !line.contains(['.', '0'])
    };
    let (mut rows, is_dash_empty): (Vec<Row>, _) =
        (Vec::new(), text.contains('-') && text.lines().any(has_dashes));
    for (number, line) in (1..).zip(text.lines()) {
        let is_comment = |&at: &usize| !line[..at].ends_with([',', ';']);
        let line = &line
            [..line.find(['#', '%']).or(line.find("//")).filter(is_comment).unwrap_or(line.len())];
        let is_bare = !line.contains(|c: char| c.is_alphanumeric() || c == '.');
        let is_rule =
            is_bare && line.contains(['-', '=', '─']) && (!is_dash_empty || line.contains('+'));
        match line::read(line) {
            _ if rows.len() == MOST_LINES => {
                return Err(ReadError::at(number, format!("the limit is {MOST_LINES} lines")));
            }
            Ok((cells, remark)) if !is_rule => {
                remark.inspect(|remark| notes.pass(number, "rating or remark", remark));
                rows.push((number, cells));
            }
            Err(cause) if !is_bare && !is_heading(line, rows.is_empty()) => {
                return Err(ReadError::at(number, cause));
            }
            _ if is_bare => {}
            _ => {
                notes.pass(number, "heading", line);
                rows.push((number, Vec::new()));
            }
        }
    }
    if rows
        .iter()
        .any(|row| row.1.len() % 25 > 0 || row.1.iter().any(|digit| (1..10).contains(digit)))
    {
        rows.iter_mut()
            .flat_map(|row| &mut row.1)
            .filter(|digit| **digit == CROSS)
            .for_each(|digit| *digit = BLANK);
    }
    Ok(rows)
}

/// Whether a line has words, and no long run of digits. The first may also be a count.
fn is_heading(line: &str, is_first: bool) -> bool {
    let is_cell = |c: char| c.is_ascii_digit() || c == '.';
    let is_word = |word: &str| word.starts_with(char::is_alphabetic) && word.len() > 1;
    let is_count = is_first && line.trim().parse::<u32>().is_ok();
    let is_table = line.matches([',', ';']).count() > 2
        && line.split([',', ';']).any(|field| field.parse::<u8>().is_ok());
    !is_table
        && line.split(|c| !is_cell(c)).all(|run| run.len() < 7)
        && (is_count || !line.contains(is_cell) || line.split(is_gap).any(is_word))
}

fn is_blank(row: &Row) -> bool {
    row.1.iter().all(|&digit| digit == BLANK)
}

fn puzzles(rows: &[Row], notes: &mut Notes) -> Result<Vec<Sudoku>, ReadError> {
    let first = rows.iter().filter(|row| !row.1.is_empty()).min_by_key(|row| is_blank(row));
    let len = first.ok_or(ReadError::Empty("Sudoku"))?.1.len();
    let digits = rows.iter().flat_map(|row| &row.1).filter(|digit| (1..BLANK).contains(digit));
    let (least, most) = digits.copied().minmax().into_option().unwrap_or_default();
    let side = if len > 25 || len == 16 && most <= 4 { len.isqrt() } else { len };
    if (len, side, rows.len()) == (16, 4, 16) {
        notes.say("no digit is above 4, so its lines were read as 16 grids of side 4");
    }
    // A grid of letters alone counts from A.
    let shift = if side > 9 && least > 9 && usize::from(most) > side { 9 } else { 0 };
    let (height, mut puzzles) = (side * side / len, Vec::new());
    for run in rows.split(|row| row.1.is_empty()) {
        if let Some((line, cells)) =
            run.iter().find(|row| row.1.len() < len || row.1.len() > len && !is_blank(row))
        {
            return Err(ReadError::at(
                *line,
                format!("it has {} cells, and other lines {len}", cells.len()),
            ));
        }
        // A row without a digit may be a spreadsheet's blank line, unless a header has taken its place.
        let has_header = run.first().is_some_and(|row| row.1.iter().copied().eq(1..=side as u8));
        let filled = run.iter().filter(|row| !is_blank(row)).collect_vec();
        let drops = run.len() % height > 0 && filled.len() % height == 0 && !has_header;
        for rows in if drops { filled } else { run.iter().collect() }.chunks(height) {
            puzzles.push(grid(rows, side, len, shift)?);
        }
    }
    Ok(puzzles)
}

/// The puzzle in rows of `len` cells, whose digits are too large by `shift`.
fn grid(rows: &[&Row], side: usize, len: usize, shift: u8) -> Result<Sudoku, ReadError> {
    let written = rows.iter().flat_map(|row| &row.1[..len]).copied().collect_vec();
    let digit = |&cell: &u8| if cell == BLANK { 0 } else { cell.saturating_sub(shift) };
    let cells = written.iter().map(digit).collect_vec();
    let (row, cause) = if cells.len() < side * side {
        (
            0,
            format!(
                "the grid that begins here has {} of its {side} rows, empty ones included",
                rows.len()
            ),
        )
    } else if let Some(at) = cells.iter().position(|&digit| usize::from(digit) > side) {
        (at / len, format!("it has the digit {}, and the digits end at {side}", cells[at]))
    } else if side == 16 && written.contains(&0) && written.contains(&BLANK) {
        (0, "the grid has both 0 and other empty cells: write its digits as 1 to G".to_owned())
    } else {
        return Ok(Sudoku { side: side as u32, cells });
    };
    Err(ReadError::at(rows[row].0, cause))
}
