//! Polyominoes, and files in which they are drawn with blank lines between them.

use itertools::Itertools;

use crate::format::error::ReadError;
use crate::format::puzzles::notes::{Noted, Notes};

const MOST_TILES: usize = 1000;
const MOST_CELLS: usize = 400;

/// Cells as rows and columns, in order, from a top left corner of 0, 0.
pub(super) type Shape = Vec<(i32, i32)>;

#[derive(Debug)]
pub(super) struct Tile {
    /// The letter or digit that it was drawn with.
    pub mark: Option<char>,
    /// Its different shapes when it is turned and flipped, in order.
    pub shapes: Vec<Shape>,
}

pub(super) fn shape(cells: impl Iterator<Item = (i32, i32)> + Clone) -> Shape {
    let (top, left) = cells
        .clone()
        .fold((i32::MAX, i32::MAX), |(top, left), (row, column)| (top.min(row), left.min(column)));
    cells.map(|(row, column)| (row - top, column - left)).sorted().collect()
}

pub(super) fn read(text: &str) -> Result<Noted<Vec<Tile>>, ReadError> {
    Notes::during(|notes| {
        let (mut tiles, mut block) = (Vec::new(), Vec::new());
        let has_signs = text
            .lines()
            .any(|line| !line.contains(char::is_alphanumeric) && !marks(line).is_empty());
        for (number, line) in (1..).zip(text.lines().chain([""])) {
            let is_word = |word: &str| word.len() > 2 && !word.to_lowercase().chars().all_equal();
            // Among tiles that are drawn with a sign, a lone letter or number is a name.
            let is_name = has_signs
                && block.is_empty()
                && line.trim_matches(['#', ' ', '.']).parse().is_ok_and(char::is_alphanumeric);
            let is_heading = is_name
                || line.trim_end().ends_with(':')
                || line.split(|c: char| !c.is_alphabetic()).any(is_word);
            if is_heading {
                notes.pass(number, "heading", line);
            }
            let marks = marks(if is_heading { "" } else { line });
            if !marks.is_empty() {
                block.extend(marks.into_iter().map(|(column, mark)| (number, column, mark)));
            } else if !block.is_empty() {
                tiles.push(tile(&std::mem::take(&mut block))?);
            }
            if tiles.len() > MOST_TILES || block.len() > MOST_CELLS {
                return Err(ReadError::at(
                    number,
                    format!("the limits are {MOST_TILES} tiles, of {MOST_CELLS} cells each"),
                ));
            }
        }
        if tiles.is_empty() { Err(ReadError::Empty("tile")) } else { Ok(tiles) }
    })
}

/// The column and the mark of each cell that a line draws.
fn marks(line: &str) -> Vec<(usize, char)> {
    let symbols = match line.contains([',', ';', '\t']) {
        true => line
            .split([',', ';', '\t'])
            .map(|field| field.trim_matches([' ', '"']).chars().next().unwrap_or(' '))
            .collect(),
        false => line.replace('"', ""),
    };
    let is_cell = |&(_, mark): &(usize, char)| !mark.is_whitespace() && !".0_-·□".contains(mark);
    symbols.chars().map(|mark| mark.to_ascii_uppercase()).enumerate().filter(is_cell).collect()
}

fn tile(marks: &[(usize, usize, char)]) -> Result<Tile, ReadError> {
    let (first, _, mark) = marks[0];
    if let Some((line, _, other)) = marks.iter().find(|cell| cell.2 != mark) {
        let cause = format!(
            "one tile has both {mark:?} and {other:?}: draw each with one mark, and a blank line between two"
        );
        return Err(ReadError::at(*line, cause));
    }
    // A drawing may have a space after each cell.
    let drawn = shape(marks.iter().map(|&(line, column, _)| (line as i32, column as i32)));
    let spread = if drawn.iter().all(|cell| cell.1 % 2 == 0) { 2 } else { 1 };
    let cells = drawn.iter().map(|&(row, column)| (row, column / spread)).collect_vec();
    let mut reached = vec![cells[0]];
    while let Some(&next) = cells.iter().find(|&cell| {
        !reached.contains(cell)
            && reached.iter().any(|near| (near.0 - cell.0).abs() + (near.1 - cell.1).abs() == 1)
    }) {
        reached.push(next);
    }
    if reached.len() < cells.len() {
        return Err(ReadError::at(
            first,
            "the tile that begins here is not in one piece: put a blank line between two tiles",
        ));
    }
    let turns = |cells: Shape| {
        std::iter::successors(Some(cells), |last| {
            Some(shape(last.iter().map(|&(row, column)| (column, -row))))
        })
        .take(4)
    };
    let flipped = shape(cells.iter().map(|&(row, column)| (column, row)));
    Ok(Tile {
        mark: mark.is_alphanumeric().then_some(mark),
        shapes: turns(cells).chain(turns(flipped)).sorted().dedup().collect(),
    })
}
