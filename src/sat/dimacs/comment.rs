//! The comments of a DIMACS or OPB file, which are wrapped where they would be too long for other tools.
//!
//! A line that goes on ends in `\`, and the next begins with `c + `:
//!
//! ```text
//! c puzzle graph 1..9000 --edges 1-2,1-7,\
//! c + 2-3,2-9 --closed
//! ```
//!
//! A reader that does not join them finds a `\` that it cannot read, and never half a puzzle.

use std::borrow::Cow;
use std::io::{self, Write};

/// The most bytes of a comment on one line. drat-trim refuses a line of 65,536.
pub(crate) const WIDTH: usize = 65_000;
/// What follows the mark of a line that continues another.
const CONTINUATION: &str = " + ";

/// What begins a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Dimacs,
    Opb,
}

impl Mark {
    pub fn sign(self) -> char {
        match self {
            Mark::Dimacs => 'c',
            Mark::Opb => '*',
        }
    }
}

/// Writes `text` as a comment. If it is too long, it breaks after spaces or commas where it has any.
pub(crate) fn write_comment(out: &mut dyn Write, mark: Mark, mut text: &str) -> io::Result<()> {
    let (sign, mut lead) = (mark.sign(), " ");
    while text.len() > WIDTH {
        let most = (0..=WIDTH).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let piece;
        (piece, text) = text.split_at(text[..most].rfind([' ', ',']).map_or(most, |at| at + 1));
        writeln!(out, "{sign}{lead}{piece}\\")?;
        lead = CONTINUATION;
    }
    writeln!(out, "{sign}{lead}{text}")
}

/// The comments of a DIMACS file: the number of each one's first line, its first word, and the rest.
pub(crate) fn comments(text: &str) -> impl Iterator<Item = (u64, &str, Cow<'_, str>)> {
    marked_comments(text, Mark::Dimacs)
}

/// As [`comments`], for either kind of file.
pub(crate) fn marked_comments(
    text: &str,
    mark: Mark,
) -> impl Iterator<Item = (u64, &str, Cow<'_, str>)> {
    let sign = mark.sign();
    let mut lines = (1..).zip(text.lines().map(str::trim)).peekable();
    std::iter::from_fn(move || {
        let (number, comment) = lines
            .find_map(|(number, line)| Some((number, line.strip_prefix(sign)?.trim_start())))?;
        let (keyword, rest) = comment.split_once(char::is_whitespace).unwrap_or((comment, ""));
        let mut rest = Cow::from(rest.trim_start());
        while let Some((_, line)) = lines.next_if(|(_, line)| {
            rest.ends_with('\\') && line.starts_with(sign) && line[1..].starts_with(CONTINUATION)
        }) {
            rest.to_mut().pop();
            rest += &line[1 + CONTINUATION.len()..];
        }
        Some((number, keyword, rest))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_of_any_length_reads_back() {
        let lengths = [WIDTH - 5, WIDTH - 4, WIDTH - 3, 3 * WIDTH];
        for (item, length) in itertools::iproduct!(["x", "a1 ", "1-2,", "é", "€", "\\"], lengths)
        {
            let (text, mut file) = (item.repeat(length / item.len()), Vec::new());
            write_comment(&mut file, Mark::Dimacs, &format!("cut {}", text.trim())).unwrap();
            write_comment(&mut file, Mark::Dimacs, "parity").unwrap();
            let file = String::from_utf8(file).unwrap();
            assert!(file.lines().all(|line| line.starts_with("c ") && line.len() < 65_535));
            let last = file.lines().count() as u64;
            let expected = [(1, "cut", text.trim().into()), (last, "parity", "".into())];
            assert!(comments(&file).eq(expected.clone()), "{item} {length}");
            assert!(comments(&file.replace('\n', " \r\n")).eq(expected), "{item} {length}");
        }
    }

    #[test]
    fn only_a_backslash_and_a_plus_together_join_lines() {
        let found: Vec<_> = comments("c see C:\\\nc puzzle queens 4\nc + 1 more").collect();
        assert_eq!(found[1..], [(2, "puzzle", "queens 4".into()), (3, "+", "1 more".into())]);
    }
}
