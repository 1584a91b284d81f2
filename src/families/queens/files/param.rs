//! CSPLib's Essence parameter files for queens.
//!
//! ```text
//! letting n = 8
//! letting blocks = [[1, 2], [8, 8]]     $ problem 80: blocked squares, from 1
//! letting init = [[0, 0]]               $ problem 79: queens to complete, from 0
//! ```
//!
//! Pairs are `[row, column]`, and the first row is the top rank.

use super::words::{Pair, Tokens, squares};
use crate::board::quoted;
use crate::families::queens::puzzle::Queens;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Notes;
use crate::format::text::filled_lines;

/// Whether `text` has a `letting` statement, or begins as such a file does.
pub(super) fn is_param(text: &str) -> bool {
    filled_lines(text).any(|(_, line)| {
        let first = line.split_whitespace().next().unwrap_or_default();
        first.eq_ignore_ascii_case("letting") || first.eq_ignore_ascii_case("language")
    })
}

pub(super) fn read(text: &str, notes: &mut Notes) -> Result<Queens, ReadError> {
    let is_preamble = |line: &str| {
        line.starts_with(['#', '`'])
            || line.get(..8).is_some_and(|word| word.eq_ignore_ascii_case("language"))
    };
    let lines = filled_lines(text).filter(move |(_, line)| !is_preamble(line));
    let lines = lines.map(|(number, line)| (number, line.split('$').next().unwrap_or_default()));
    let mut words = Tokens::new(lines, &["letting", "=", "["], notes);
    let (mut size, mut blocks, mut init) = (None, None, None);
    while !words.is_done() {
        words.expect(&["letting"], "'letting'")?;
        let name = words.next("a name")?;
        if words.accept(&[":"]) {
            // The domain, such as `matrix indexed by [int(1..2), int(1..2)] of int`, adds nothing.
            words.skip_to(&["=", "be", "BE", "letting", "LETTING"]);
        }
        words.expect(&["=", "be"], "'='")?;
        let is_repeat = match name.to_ascii_lowercase().as_str() {
            "n" => size.replace(words.size()?).is_some(),
            "blocks" => blocks.replace(pairs(&mut words)?).is_some(),
            "init" => init.replace(pairs(&mut words)?).is_some(),
            // Some files also give the length of their list.
            _ if words.number().is_ok() => {
                notes.pass(words.line, "parameter", name);
                false
            }
            _ => return Err(words.fail(format!("unknown {}: use n, blocks or init", quoted(name)))),
        };
        if is_repeat {
            return Err(words.fail(format!("{} is given twice", quoted(name))));
        }
    }
    let queens = size.ok_or_else(|| words.fail("the file ends without 'letting n = …'"))?;
    let placed = squares(&queens, init.unwrap_or_default(), 0)?;
    let blocked = squares(&queens, blocks.unwrap_or_default(), 1)?;
    Ok(queens.with_givens(&placed, &blocked)?)
}

fn pairs(words: &mut Tokens) -> Result<Vec<Pair>, ReadError> {
    words.expect(&["[", "{"], "'[' and a list of [row, column] pairs")?;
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
