//! Sudoku files: one puzzle a line, or grids with or without box lines, or tables. All have one side.

use itertools::Itertools;

use super::puzzle::{SIDES, Sudoku};
use crate::board::quoted;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::{Noted, Notes};

const MOST_PUZZLES: usize = 1_000_000;
/// An empty cell that is not written as 0.
const BLANK: u8 = u8::MAX;

/// The cells of a line, after its number. A heading has none. Letters count from 10.
type Row = (usize, Vec<u8>);

pub(super) fn read(text: &str) -> Result<Noted<Vec<Sudoku>>, ReadError> {
    Notes::during(|notes| {
        let mut rows = Vec::new();
        let has_dash_cells = text.lines().any(|line| {
            line.contains('-') && line.contains(char::is_numeric) && !line.contains(['.', '0'])
        });
        for (number, line) in (1..).zip(text.lines()) {
            let line = ["#", "%", "//"]
                .iter()
                .fold(line, |line, mark| line.split(mark).next().unwrap_or(line));
            let is_rule = line.contains(['-', '=', '─'])
                && !line.contains(|c: char| c.is_alphanumeric() || c == '.');
            if line.trim_matches(' ').is_empty()
                || is_rule && (!has_dash_cells || line.contains('+'))
            {
                continue;
            }
            match cells(number, line, notes) {
                Ok(cells) => rows.push((number, cells)),
                Err(_) if is_rule || line.chars().all(is_gap) => {}
                Err(_) if is_heading(line, rows.is_empty()) => {
                    notes.pass(number, "heading", line);
                    rows.push((number, Vec::new()));
                }
                Err(cause) => return Err(ReadError::at(number, cause)),
            }
            if rows.len() > MOST_PUZZLES {
                return Err(ReadError::at(
                    number,
                    format!("the limit is {MOST_PUZZLES} lines of cells"),
                ));
            }
        }
        puzzles(&rows)
    })
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;:|!+=\"'[](){}".contains(c) || ('─'..='╿').contains(&c)
}

/// Whether a line has words, and no long run of digits. The first may also be a count.
fn is_heading(line: &str, is_first: bool) -> bool {
    let mut runs = line.split(|c: char| !c.is_ascii_digit() && c != '.');
    let is_worded =
        line.split(is_gap).any(|word| word.starts_with(char::is_alphabetic) && word.len() > 1);
    runs.all(|run| run.len() < 7)
        && (is_worded
            || !line.contains(char::is_numeric) && !line.contains('.')
            || is_first && line.trim().parse::<u32>().is_ok())
}

fn symbol(symbol: char) -> Option<u8> {
    if "._-*?xX·".contains(symbol) {
        Some(BLANK)
    } else {
        symbol.to_digit(36).map(|digit| digit as u8)
    }
}

/// The cells of a row or of a whole grid: glued in one word, or in words, or in the fields of a table.
fn cells(number: usize, line: &str, notes: &mut Notes) -> Result<Vec<u8>, String> {
    let line = line.find('[').map_or(line, |at| &line[at..]);
    let words = line.split(is_gap).filter(|word| !word.is_empty()).collect_vec();
    let glued = |words: &[&str]| {
        words.iter().flat_map(|word| word.chars()).map(symbol).collect::<Option<Vec<_>>>()
    };
    let cell = |word: &&str| {
        word.parse().ok().and_then(symbol).or(word.parse().ok().filter(|&digit| digit < 100))
    };
    let listed = |words: &[&str]| {
        words.iter().map(|word| cell(word).or(word.is_empty().then_some(BLANK))).collect()
    };
    let fields = |marks: &[char], line: &str| {
        let fields = line.split(marks).map(|field| field.trim_matches(is_gap)).collect_vec();
        // A table may have spare columns at its end.
        let used = fields
            .iter()
            .rposition(|field| !field.is_empty())
            .map_or(fields.len(), |last| last + 1);
        let len =
            [4, 9, 16, 25, 81].into_iter().rfind(|len| (used..=fields.len()).contains(len))?;
        listed(&fields[..len])
    };
    // Small grids have no letters, and no row is a word.
    let fits = |cells: &Vec<u8>| {
        let has_letters = cells.iter().any(|digit| (10..BLANK).contains(digit));
        let sides = if has_letters { &SIDES[2..] } else { &SIDES[..] };
        sides.iter().any(|&side| [side, side * side].contains(&cells.len()))
            && !(has_letters && line.contains(|c: char| c.is_lowercase() && c > 'g' && c != 'x'))
    };
    let whole = words
        .iter()
        .filter(|word| word.len() >= 16)
        .find_map(|word| Some((word, glued(&[word]).filter(fits)?)));
    if let Some((whole, cells)) = whole.filter(|(_, cells)| cells.len() > 25 || words.len() < 4) {
        words
            .iter()
            .filter(|word| word != &whole)
            .take(1)
            .for_each(|word| notes.pass(number, "rating or remark", word));
        return Ok(cells);
    }
    let barred =
        line.trim().strip_prefix('|').and_then(|line| line.strip_suffix('|')).unwrap_or("");
    let readings =
        [fields(&[',', ';', '\t'], line), fields(&['|'], barred), listed(&words), glued(&words)];
    readings.into_iter().flatten().find(fits).ok_or_else(|| {
        match words
            .iter()
            .flat_map(|word| word.chars())
            .find(|&c| symbol(c).is_none_or(|digit| (10..BLANK).contains(&digit)))
        {
            Some(stray) => format!(
                "{} is no digit, and no . or 0 for an empty cell",
                quoted(&stray.to_string())
            ),
            None => format!(
                "it has {} cells: a row has 4, 9, 16 or 25, and a whole grid 16, 81, 256 or 625",
                words.concat().chars().count()
            ),
        }
    })
}

fn puzzles(rows: &[Row]) -> Result<Vec<Sudoku>, ReadError> {
    let is_blank = |row: &&Row| row.1.iter().all(|&digit| digit == BLANK);
    let digits =
        || rows.iter().flat_map(|row| &row.1).filter(|&&digit| digit != BLANK && digit > 0);
    let first =
        rows.iter().find(|row| !is_blank(row)).or(rows.iter().find(|row| !row.1.is_empty()));
    let len = first.ok_or(ReadError::Empty("Sudoku"))?.1.len();
    let is_whole = len > 25 || len == 16 && digits().all(|&digit| digit <= 4);
    let (side, height) = if is_whole { (len.isqrt(), 1) } else { (len, len) };
    // A grid of letters alone counts from A.
    let shift = if side > 9
        && digits().all(|&digit| digit > 9)
        && digits().any(|&digit| usize::from(digit) > side)
    {
        9
    } else {
        0
    };
    let mut puzzles = Vec::new();
    for run in rows.split(|row| row.1.is_empty()) {
        if let Some((line, cells)) =
            run.iter().find(|row| row.1.len() != len && !(is_blank(row) && row.1.len() > len))
        {
            return Err(ReadError::at(
                *line,
                format!("it has {} cells, and the first line of cells {len}", cells.len()),
            ));
        }
        // A row without a digit may be a spreadsheet's blank line, unless a header has taken its place.
        let has_header = run.first().is_some_and(|row| row.1.iter().copied().eq(1..=side as u8));
        let drops = run.len() % height != 0
            && run.iter().filter(|row| !is_blank(row)).count() % height == 0
            && !has_header;
        for grid in run.iter().filter(|row| !(drops && is_blank(row))).collect_vec().chunks(height)
        {
            let written = grid.iter().flat_map(|row| &row.1[..len]);
            let cells = written
                .clone()
                .map(|&digit| if digit == BLANK { 0 } else { digit.saturating_sub(shift) })
                .collect_vec();
            let fail = |row: usize, cause: String| Err(ReadError::at(grid[row].0, cause));
            if grid.len() < height {
                return fail(
                    0,
                    format!("the grid that begins here has {} of its {side} rows", grid.len()),
                );
            } else if let Some(at) = cells.iter().position(|&digit| usize::from(digit) > side) {
                return fail(
                    at / len,
                    format!("it has the digit {}, and the digits end at {side}", cells[at]),
                );
            } else if side == 16 && written.clone().contains(&0) && written.clone().contains(&BLANK)
            {
                return fail(0, "the grid has both 0 and other empty cells: write its digits as 1 to 9 and A to G".to_owned());
            }
            puzzles.push(Sudoku { side: side as u32, cells });
        }
    }
    Ok(puzzles)
}
