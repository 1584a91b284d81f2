//! Files in which tiles are drawn, with blank lines between them.

use itertools::Itertools;

use super::shape::Shape;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::{Noted, Notes};

const MOST_TILES: usize = 1000;
const MOST_CELLS: usize = 400;

/// A drawn cell: its line, its column and its mark.
type Cell = (usize, usize, char);

/// Each tile, after the mark that it is drawn with.
pub(super) fn read(text: &str) -> Result<Noted<Vec<(char, Shape)>>, ReadError> {
    Notes::during(|notes| {
        let (mut tiles, mut block) = (Vec::new(), Vec::new());
        let lines = text.lines().chain(["", ""]).collect_vec();
        let is_matrix = lines.iter().any(|line| line.contains('0') && !cells(0, line).is_empty());
        for (number, (&(mut line), next)) in (1..).zip(lines.iter().tuple_windows()) {
            let has_signs = !next.contains(char::is_alphanumeric) && !cells(0, next).is_empty();
            let is_count =
                number == 1 && next.is_empty() && text.contains('#') && line.parse::<u8>().is_ok();
            if is_count || is_heading(line, has_signs && block.is_empty()) {
                notes.pass(number, "heading", std::mem::take(&mut line));
            } else if line.contains('0') && !is_matrix {
                return Err(ReadError::at(
                    number,
                    "0 is an empty cell: draw the tile with another mark",
                ));
            }
            match cells(number, line) {
                none if none.is_empty() && !block.is_empty() => {
                    tiles.push(tile(&std::mem::take(&mut block))?)
                }
                cells => block.extend(cells),
            }
            if tiles.len() > MOST_TILES || block.len() > MOST_CELLS {
                let cause =
                    format!("the limits are {MOST_TILES} tiles, of {MOST_CELLS} cells each");
                return Err(ReadError::at(number, cause));
            }
        }
        if tiles.is_empty() { Err(ReadError::Empty("tile")) } else { Ok(tiles) }
    })
}

/// Whether a line has a word. Above a tile that is drawn with a sign, a lone letter is one too.
fn is_heading(line: &str, is_above_signs: bool) -> bool {
    let is_word = |word: &str| word.len() > 2 && !word.to_lowercase().chars().all_equal();
    let is_lone = line.trim_matches(['#', ' ', '.']).parse().is_ok_and(char::is_alphanumeric);
    let mut words = line.split(|c: char| !c.is_alphabetic());
    is_lone && is_above_signs || line.trim_end().ends_with(':') || words.any(is_word)
}

fn cells(number: usize, line: &str) -> Vec<Cell> {
    let first = |field: &str| field.trim().chars().next().unwrap_or(' ');
    let (line, separators) = (line.replace('"', "").to_ascii_uppercase(), [',', ';', '\t']);
    let marks =
        if line.contains(separators) { line.split(separators).map(first).collect() } else { line };
    let cells = marks.chars().enumerate().map(|(column, mark)| (number, column, mark));
    cells.filter(|cell| !cell.2.is_whitespace() && !".0_-·□".contains(cell.2)).collect()
}

fn tile(cells: &[Cell]) -> Result<(char, Shape), ReadError> {
    let (first, left, mark) = cells[0];
    let fail = |line, cause| {
        Err(ReadError::at(line, format!("{cause}: put a blank line between two tiles")))
    };
    if let Some(&(line, _, other)) = cells.iter().find(|cell| cell.2 != mark) {
        return fail(line, format!("one tile has both {mark:?} and {other:?}"));
    }
    // A drawing may have a space after each cell.
    let spread = if cells.iter().all(|cell| cell.1 % 2 == left % 2) { 2 } else { 1 };
    match Shape::new(cells.iter().map(|&(line, column, _)| (line as i32, column as i32 / spread))) {
        shape if shape.is_connected() => Ok((mark, shape)),
        _ => fail(first, "the tile that begins here is not in one piece".to_owned()),
    }
}
