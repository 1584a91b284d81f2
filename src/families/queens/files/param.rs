//! CSPLib's Essence parameter files for queens.
//!
//! ```text
//! letting n = 8
//! letting blocks = [[1, 2], [8, 8]]     $ problem 80: blocked squares, from 1
//! letting init = [[0, 0]]               $ problem 79: queens to complete, from 0
//! letting diags = [[4, 1], [9, 0]]      $ problem 79: a sum and a difference diagonal to exclude
//! ```
//!
//! Squares are `[row, column]`, and the first row is the top rank. CSPLib's own files of diagonals
//! leave out `letting`.

use itertools::Itertools;

use super::content::Content;
use super::words::{Pair, Tokens, split, squares};
use crate::board::quoted;
use crate::families::queens::diagonal::Diagonal;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Notes;
use crate::format::text::filled_lines;

/// Whether `text` has a `letting` statement or diagonals, or begins as such a file does.
pub(super) fn is_param(text: &str) -> bool {
    filled_lines(text).any(|(_, line)| {
        let first = line.split_whitespace().next().unwrap_or_default();
        first.eq_ignore_ascii_case("letting") || first.eq_ignore_ascii_case("language")
    }) || has_diagonals(text)
}

/// Whether `text` sets `diags` or `numdiags`. A line `n = 8` alone may be the title of a drawing.
fn has_diagonals(text: &str) -> bool {
    let is_name = |word: &str| ["diags", "numdiags"].iter().any(|n| n.eq_ignore_ascii_case(word));
    filled_lines(text).filter(|(_, line)| line.contains('=')).any(|(_, line)| {
        let code = line.split(['$', '%', '#']).next().unwrap_or_default();
        split(code).tuple_windows().any(|(name, sign)| sign == "=" && is_name(name))
    })
}

pub(super) fn read(text: &str, notes: &mut Notes) -> Result<Content, ReadError> {
    let is_preamble = |line: &str| {
        line.starts_with(['#', '`'])
            || line.get(..8).is_some_and(|word| word.eq_ignore_ascii_case("language"))
    };
    let lines = filled_lines(text).filter(move |(_, line)| !is_preamble(line));
    let lines = lines.map(|(number, line)| (number, line.split('$').next().unwrap_or_default()));
    let mut words = Tokens::new(lines, &["letting", "=", "["], notes);
    let (mut size, mut blocks, mut init) = (None, None, None);
    let (mut diags, mut stated, may_be_bare) = (None, None, has_diagonals(text));
    while !words.is_done() {
        let name = match words.next("'letting'")? {
            word if word.eq_ignore_ascii_case("letting") => words.next("a name")?,
            name if may_be_bare => name,
            word => return Err(words.fail(format!("expected 'letting', found {}", quoted(word)))),
        };
        if words.accept(&[":"]) {
            // The domain, such as `matrix indexed by [int(1..2), int(1..2)] of int`, adds nothing.
            words.skip_to(&["=", "be", "BE", "letting", "LETTING"]);
        }
        words.expect(&["=", "be"], "'='")?;
        let is_repeat = match name.to_ascii_lowercase().as_str() {
            "n" => size.replace(words.size()?).is_some(),
            "blocks" => blocks.replace(pairs(&mut words)?).is_some(),
            "init" => init.replace(pairs(&mut words)?).is_some(),
            "diags" => diags.replace(pairs(&mut words)?).is_some(),
            "numdiags" => stated.replace((words.number()?, words.line)).is_some(),
            // Some files also give the length of their list.
            _ if words.number().is_ok() => {
                notes.pass(words.line, "parameter", name);
                false
            }
            _ => {
                return Err(
                    words.fail(format!("unknown {}: use n, blocks, init or diags", quoted(name)))
                );
            }
        };
        if is_repeat {
            return Err(words.fail(format!("{} is given twice", quoted(name))));
        }
    }
    let queens = size.ok_or_else(|| words.fail("the file ends without 'letting n = …'"))?;
    let placed = squares(&queens, init.unwrap_or_default(), 0)?;
    let blocked = squares(&queens, blocks.unwrap_or_default(), 1)?;
    let listed = diags.as_ref().map_or(0, Vec::len);
    if let Some((stated, line)) = stated.filter(|&(stated, _)| stated as usize != listed) {
        let advice = "make them agree; --diagonals K takes the first K";
        let cause = format!("numdiags is {stated}, but the file lists {listed} in diags: {advice}");
        return Err(ReadError::at(line, cause));
    }
    let read_all =
        |pairs: Vec<Pair>| pairs.into_iter().map(|p| diagonal(queens.size(), p)).collect();
    let diagonals = diags.map(read_all).transpose()?;
    Ok(Content { queens: queens.with_givens(&placed, &blocked)?, diagonals })
}

fn diagonal(n: u32, (line, number, direction): Pair) -> Result<Diagonal, ReadError> {
    let last = 2 * n - 2;
    if number > last || direction > 1 {
        let advice =
            format!("use a number from 0 to {last}, then 1 for a sum or 0 for a difference");
        return Err(ReadError::at(
            line,
            format!("[{number}, {direction}] is no diagonal: {advice}"),
        ));
    }
    Ok(Diagonal { number, is_sum: direction == 1 })
}

fn pairs(words: &mut Tokens) -> Result<Vec<Pair>, ReadError> {
    words.expect(&["[", "{"], "'[' and a list of pairs such as [1, 2]")?;
    let mut pairs = Vec::new();
    while words.accept(&["[", "("]) {
        pairs.push(words.pair()?);
        close(words)?;
        words.accept(&[","]);
    }
    close(words)?;
    Ok(pairs)
}

/// Reads the end of a list, which may name its index domain: `; int(1..2)]`.
fn close(words: &mut Tokens) -> Result<(), ReadError> {
    if words.accept(&[";"]) {
        words.skip_to(&["[", "]"]);
    }
    words.expect(&["]", "}", ")"], "']'")
}
