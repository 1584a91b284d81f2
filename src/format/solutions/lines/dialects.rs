//! Lines that other programs write in a known way: statistics, descriptions, records and models.

use std::ops::Range;

use crate::format::solutions::item::{Item, Shape, Value};
use crate::format::solutions::row::is_among;

/// Whether a line is all numbers, unlike a solution's, and has fractions or is in a `table`.
pub(super) fn are_figures(items: &[Item], text: &str, shape: &Shape, table: Option<usize>) -> bool {
    let (len, row_len) = (items.len(), shape.row_len());
    let aliens = items.iter().filter(|&&item| !shape.fits(item)).count();
    let is_row = items.split(|&item| !shape.fits(item)).any(|run| run.len() >= row_len)
        || len == row_len && (table.is_none() || aliens == 1);
    let has_fractions =
        || aliens >= len.min(2) && items.iter().any(|item| item.text(text).contains('.'));
    items.iter().all(|item| item.number().is_some() || item.text(text).parse::<f64>().is_ok())
        && (table == Some(len) || !is_row && (table.is_some() || has_fractions()))
}

/// Whether `line` is a command, or describes a file as TSPLIB and the lab's JSON do.
pub(super) fn is_description(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '"']);
    if line.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    let is_numbered = rest.trim_start_matches([' ', '#']).starts_with(char::is_numeric);
    let mut head = line.as_bytes()[..line.len().min(200)].windows(6);
    is_among(word, "name comment dimension puzzle reason") && !is_numbered && !line.contains('[')
        || head.any(|six| six.starts_with(b" --") && six[3..].iter().all(u8::is_ascii_lowercase))
}

/// Where one of the lab's JSON records lists its solution, if it has one.
pub(in crate::format::solutions) fn recorded(line: &str) -> Result<Option<Range<usize>>, String> {
    let value =
        line.split_once("\"solution\"").map(|(_, rest)| rest.trim_start_matches([':', ' ']));
    let list = value.filter(|value| value.starts_with('[')).and_then(|list| {
        let start = line.len() - list.len();
        Some(start..start + list.find(']')? + 1)
    });
    match list.is_none() && (value.is_some() || !line.trim_end().ends_with('}')) {
        true => Err("the record is cut off, or its solution is no list".to_owned()),
        false => Ok(list),
    }
}

/// The literal that a word of a model spells: `-3`, or `-x3` as a pseudo-Boolean solver has it.
pub(in crate::format::solutions) fn literal(word: &str) -> Option<i32> {
    match word.split_once('x') {
        Some(("", variable)) => variable.parse().ok().filter(|&variable| variable > 0),
        Some(("-" | "~", variable)) => variable.parse().ok().filter(|&v| v > 0).map(|v: i32| -v),
        _ => word.parse().ok().filter(|&literal| literal > i32::MIN),
    }
}

/// The literals of a `v` line, or of variables in order, of which several are false or the last is 0.
pub(super) fn literals(line: &str, shape: &Shape) -> Option<Vec<Item>> {
    let marked = line.strip_prefix("v ").or(line.strip_prefix("V "));
    let signs = line.as_bytes()[..line.len().min(80)]
        .windows(2)
        .filter(|two| matches!(two, [b' ' | b',', b'-']));
    let last = line.strip_suffix(" 0").and_then(|list| list.rsplit(' ').next()?.parse().ok());
    let is_hinted = last > Some(2 * shape.most) || signs.count() > 1;
    let list = marked.or_else(|| is_hinted.then(|| line.rsplit(':').next()).flatten())?;
    let code = |word: &str| {
        let literal = literal(word).filter(|literal| literal.unsigned_abs() < Item::LIMIT / 2)?;
        Some(2 * literal.unsigned_abs() + u32::from(literal < 0))
    };
    let codes = list
        .split([' ', ',', '[', ']'])
        .filter(|word| !word.is_empty())
        .map(code)
        .collect::<Option<Vec<_>>>()?;
    let is_model = marked.is_some()
        || codes.strip_suffix(&[0]).unwrap_or(&codes).is_sorted_by(|a, b| a / 2 < b / 2);
    (is_model && !codes.is_empty())
        .then(|| codes.into_iter().map(|code| Item::new(Value::Number(code))).collect())
}
