//! Lines that are rows of a board: marks for pieces, or the labels of tiles.

use itertools::Itertools;

use super::content::{Content, Context, Row};
use super::words::{EMPTY, characters, is_integer, is_single, split_label, words};
use crate::format::solutions::entry::Form;
use crate::format::solutions::row::{FIGURE_WORDS, Reason, SOLUTION_WORDS, is_among};

/// A row without the rank's number before it, if it has one.
pub(super) fn unranked(line: &str) -> Option<&str> {
    let (rank, rest) = line.split_once(" |")?;
    (is_integer(rank) && !rest.contains('|')).then_some(rest)
}

/// The cells of a row. Between bars, a blank is a cell.
fn cells<'t>(line: &'t str, width: usize) -> Vec<&'t str> {
    let barred = line.strip_prefix('|').and_then(|line| line.strip_suffix('|')).unwrap_or("");
    let field = |field: &'t str| if field.trim().is_empty() { "." } else { field.trim() };
    match words(unranked(line).unwrap_or(line)) {
        _ if width > 1 && barred.split('|').count() == width => {
            barred.split('|').map(field).collect()
        }
        glued if glued.len() == 1 && width > 1 => characters(glued[0]).collect(),
        spaced => spaced,
    }
}

/// A row with one mark for a piece.
pub(super) fn drawn<'t>(context: Context, line: &'t str) -> Option<Row<'t>> {
    let width = context.width()?;
    let cells = cells(line, width);
    let mut pieces = cells.iter().filter(|cell| !EMPTY.contains(cell));
    let is_mark = |cell: &str| is_single(cell) && cell != "+" && (cell == "1" || !is_integer(cell));
    let has_pairs = line.trim_matches(['[', ']', ',', ' ']).contains(['[', ']', '(', ')']);
    let fits = cells.len() == width || cells.len() > 2 && cells.contains(&".");
    let is_drawn =
        fits && !has_pairs && pieces.clone().all(|cell| is_mark(cell)) && pieces.all_equal();
    is_drawn.then(|| context.row(Form::Drawing, cells))
}

/// Whether a word is spelt as that of a heading, and not as a row of so many labels.
fn is_heading(word: &str, width: usize) -> bool {
    let word = word.trim_end_matches(|c: char| !c.is_alphabetic());
    let lists = [SOLUTION_WORDS, FIGURE_WORDS, "tiling end done"];
    let is_known = lists.iter().any(|list| is_among(word, list));
    let is_name = word.starts_with(char::is_uppercase) && word.len() != width;
    let is_spelt = word.len() > 1 && word.chars().skip(1).all(char::is_lowercase);
    is_spelt && (is_known || is_name) || word == "OK" && width != 2
}

/// Rows of labels. Any lone word is one, unless it is a heading. `None` for a number that is no row.
pub(super) fn labels<'t>(context: Context, line: &'t str) -> Option<Content<'t>> {
    let (width, height) = context.listing.sides(context.reading.swapped)?;
    let line = split_label(line).1.trim();
    let all = words(line);
    let is_label = |word: &&str| word.len() <= 2 || is_single(word) || is_integer(word);
    let are_rows =
        width > 1 && all.len() != width && all.iter().all(|word| word.chars().count() == width);
    let texts = if line.contains('/') && all.iter().all(|word| word.contains('/') || is_label(word))
    {
        line.split('/').collect()
    } else if all.is_empty() || all.iter().any(|word| is_heading(word, width)) {
        return Some(Content::Passed(Reason::Words));
    } else if all.len() == 1 && is_integer(all[0]) && all[0].len() != width {
        return None;
    } else if all.len() == 1 || all.iter().all(is_label) && !are_rows {
        vec![line]
    } else if are_rows {
        all
    } else {
        return Some(Content::Loose(1));
    };
    let mut rows = texts.iter().map(|text| cells(text, width)).collect_vec();
    if rows.len() == 1 && rows[0].len() == width * height {
        rows = rows[0].chunks(width).map(<[_]>::to_vec).collect();
    }
    let rows = rows.into_iter().map(|cells| context.row(Form::Labels, cells)).collect_vec();
    Some(if rows.len() == 1 { Content::Parts(rows) } else { Content::Whole(rows) })
}
