//! Blocked queens as the facts of the ASP competitions.
//!
//! ```text
//! num(1). num(2). num(3). num(4).     % or num(1..4).
//! block(1,1). block(4,3).
//! ```
//!
//! Pairs are `(row, column)` from 1, and the first row is the top rank.

use super::words::{Tokens, squares};
use crate::board::quoted;
use crate::families::queens::puzzle::Queens;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Notes;
use crate::format::text::filled_lines;

const BLOCKED: [&str; 2] = ["block", "blocked"];
const PLACED: [&str; 2] = ["queen", "q"];
/// Predicates that hold of each number from 1 to N.
const LINES: [&str; 4] = ["num", "row", "col", "column"];
/// Predicates that hold of N alone.
const SIZES: [&str; 2] = ["size", "n"];

/// The lines of `text` without their comments: `% …` and `%* … *%`.
fn code(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let pieces = filled_lines(text).filter(|(_, line)| !line.starts_with('`'));
    let pieces =
        pieces.flat_map(|(number, line)| line.split_inclusive("*%").map(move |p| (number, p)));
    pieces.scan(false, |is_within, (number, piece)| {
        let (code, comment) = piece.split_once('%').unwrap_or((piece, ""));
        let code = if *is_within { "" } else { code };
        *is_within = (*is_within || comment.starts_with('*')) && !piece.ends_with("*%");
        Some((number, code))
    })
}

/// Whether a line of `text` begins with one of the facts.
pub(super) fn is_facts(text: &str) -> bool {
    let known = BLOCKED.iter().chain(&PLACED).chain(&LINES).chain(&SIZES);
    code(text).any(|(_, line)| {
        let Some((name, rest)) = line.split_once('(') else { return line.starts_with("#const") };
        known.clone().any(|known| known.eq_ignore_ascii_case(name.trim()))
            && (rest.contains(").") || !name.ends_with(' '))
    })
}

pub(super) fn read(text: &str, notes: &mut Notes) -> Result<Queens, ReadError> {
    let mut words = Tokens::new(code(text), &["(", "const"], notes);
    let (mut blocked, mut placed, mut runs, mut stated) = (vec![], vec![], vec![], None);
    while !words.is_done() {
        let name = words.next("a fact")?.to_ascii_lowercase();
        let is = |names: &[&str]| names.contains(&name.as_str());
        if name == "#" {
            for word in ["const", "n", "="] {
                words.expect(&[word], "'#const n = N.'")?;
            }
            state_size(&mut words, &mut stated)?;
        } else if [&BLOCKED[..], &PLACED, &LINES, &SIZES].into_iter().any(is) {
            words.expect(&["("], "'('")?;
            loop {
                match () {
                    _ if is(&BLOCKED) => blocked.push(words.pair()?),
                    _ if is(&PLACED) => placed.push(words.pair()?),
                    _ if is(&LINES) => runs.push(run(&mut words, stated.as_ref())?),
                    _ => state_size(&mut words, &mut stated)?,
                }
                if !words.accept(&[";"]) {
                    break;
                }
            }
            words.expect(&[")"], "')'")?;
        } else {
            let cause = "use num(1..N), block(ROW,COLUMN) and queen(ROW,COLUMN)";
            return Err(words.fail(format!("unknown fact {}: {cause}", quoted(&name))));
        }
        words.accept(&[".", ","]);
    }
    let queens = board(runs, stated).map_err(|cause| words.fail(cause))?;
    let (placed, blocked) = (squares(&queens, placed, 1)?, squares(&queens, blocked, 1)?);
    Ok(queens.with_givens(&placed, &blocked)?)
}

fn state_size(words: &mut Tokens, stated: &mut Option<Queens>) -> Result<(), ReadError> {
    let size = words.size()?;
    match stated.replace(size) {
        before @ Some(_) if before != *stated => Err(words.fail("the size is given twice")),
        _ => Ok(()),
    }
}

/// Reads `A`, `A..B` or `A..n`.
fn run(words: &mut Tokens, stated: Option<&Queens>) -> Result<(u32, u32), ReadError> {
    let first = words.number()?;
    if !words.accept(&["."]) {
        return Ok((first, first));
    }
    words.expect(&["."], "'..'")?;
    match stated {
        Some(queens) if words.accept(&["n"]) => Ok((first, queens.size())),
        _ => Ok((first, words.number()?)),
    }
}

/// The empty board, on whose size the listed numbers and the stated size must agree.
fn board(mut runs: Vec<(u32, u32)>, stated: Option<Queens>) -> Result<Queens, String> {
    runs.sort_unstable();
    let mut size = 0;
    for (first, last) in runs {
        if first == 0 || first - 1 > size {
            return Err(format!(
                "the rows must be 1 to N with no gap, unlike {first}: write num(1..N)"
            ));
        }
        size = size.max(last);
    }
    match stated {
        Some(queens) if size == 0 || size == queens.size() => Ok(queens),
        Some(queens) => Err(format!("the size is {}, but the rows run to {size}", queens.size())),
        None if size == 0 => Err("the file gives no size: add num(1..N).".to_owned()),
        None => Queens::new(size).map_err(|error| error.to_string()),
    }
}
