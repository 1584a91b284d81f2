//! The cells of one line of a Sudoku file: a row, or a whole grid.

use itertools::Itertools;

use super::puzzle::SIDES;
use crate::board::quoted;

/// An empty cell that is not written as 0. Letters count from 10.
pub(super) const BLANK: u8 = u8::MAX;

/// A capital X, which is an empty cell too unless a grid of letters needs it.
pub(super) const CROSS: u8 = 33;

pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;:|!+=\"'[](){}".contains(c) || ('─'..='╿').contains(&c)
}

fn symbol(c: char) -> Option<u8> {
    if "._-*?x·".contains(c) { Some(BLANK) } else { c.to_digit(36).map(|digit| digit as u8) }
}

fn glued(text: &str) -> Option<Vec<u8>> {
    text.chars().map(symbol).collect()
}

fn listed(words: &[&str]) -> Option<Vec<u8>> {
    let number = |word: &str| word.trim_end_matches(".0").parse().ok().filter(|&digit| digit < 100);
    let cell = |word: &&str| word.parse().ok().and_then(symbol).or_else(|| number(word));
    words.iter().map(|word| if word.is_empty() { Some(BLANK) } else { cell(word) }).collect()
}

/// The cells of a table, which may have spare columns at its end.
fn fields(line: &str, separators: &[char]) -> Option<Vec<u8>> {
    let fields = line.split(separators).map(|field| field.trim_matches(is_gap)).collect_vec();
    let used = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
    let len = [4, 9, 16, 25, 81].into_iter().rfind(|len| (used..=fields.len()).contains(len))?;
    listed(&fields[..len])
}

/// The cells, and any other word, such as a rating beside a whole grid.
pub(super) fn read(line: &str) -> Result<(Vec<u8>, Option<&str>), String> {
    let line = line.find('[').map_or(line, |at| &line[at..]);
    let words = line.split(is_gap).filter(|word| !word.is_empty()).collect_vec();
    let is_letter = |digit: &u8| (10..BLANK).contains(digit) && *digit != CROSS;
    // Small grids have no letters, and those of large ones make no words.
    let is_prose = || line.contains(|c| matches!(c, 'h'..='w' | 'y'));
    let fits = |cells: &Vec<u8>| {
        let side = SIDES.into_iter().rfind(|&side| [side, side * side].contains(&cells.len()));
        side.is_some_and(|side| !cells.iter().any(is_letter) || side > 9 && !is_prose())
    };
    for &word in words.iter().filter(|word| word.len() > 25 || word.len() == 16 && words.len() < 4)
    {
        if let Some(cells) = glued(word).filter(fits) {
            return Ok((cells, words.iter().copied().find(|&other| other != word)));
        }
    }
    let barred = line.trim().strip_prefix('|').and_then(|line| line.strip_suffix('|'));
    let tables = [fields(line, &[',', ';', '\t']), barred.and_then(|line| fields(line, &['|']))];
    let all = words.concat();
    let cells = tables.into_iter().chain([listed(&words), glued(&all)]).flatten().find(fits);
    match (cells, all.chars().find(|&c| symbol(c).is_none_or(|digit| is_letter(&digit)))) {
        (Some(cells), _) => Ok((cells, None)),
        (None, Some(c)) => Err(format!("{} is no digit, and no . or 0", quoted(&c.to_string()))),
        (None, None) => {
            Err(format!("it has {} cells, and a row has 4, 9, 16 or 25", all.chars().count()))
        }
    }
}
