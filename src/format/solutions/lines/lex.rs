//! A line as its items, and the signs in the gaps between them.

use std::ops::Range;

use itertools::Itertools;

use crate::format::solutions::item::{Item, Shape, Subject, Value, is_separator};
use crate::format::text::MAX_NESTING;

// The kinds of sign in a gap, one bit each.
pub(super) const SPACE: u8 = 1;
pub(super) const COMMA: u8 = 2;
/// `:` or `=`.
pub(super) const COLON: u8 = 4;
pub(super) const OPEN: u8 = 8;
pub(super) const CLOSE: u8 = 16;
/// A second bracket that opens, or a second that closes.
pub(super) const OUTER: u8 = 32;
/// A bar or a tab.
pub(super) const WALL: u8 = 64;
/// Any other sign, such as a dash or an arrow.
pub(super) const SIGN: u8 = 128;

/// The number of the name that a text begins with, and its length, where the items have names.
pub(crate) type Names<'a> = &'a dyn Fn(&str) -> Option<(u32, usize)>;

pub(super) struct Lexer<'a> {
    pub text: &'a str,
    pub shape: &'a Shape,
    pub items: Vec<Item>,
    /// The gap before each item, and then the one after the last.
    pub gaps: Vec<u8>,
    pub names: Option<Names<'a>>,
    file_letters: usize,
    gap: u8,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, shape: &'a Shape, names: Option<Names<'a>>) -> Self {
        let file_letters = shape.file_letters();
        Lexer { text, shape, items: Vec::new(), gaps: Vec::new(), names, file_letters, gap: 0 }
    }

    /// Reads a line up to any comment, and says whether it had one. Fails on deep nesting.
    pub fn read(&mut self, line: Range<usize>) -> Result<bool, String> {
        self.items = Vec::with_capacity((line.len() / 2).min(self.shape.len + 8) + 1);
        self.gaps.clear();
        let (text, mut at, mut depth) = (&self.text[..line.end], line.start, 0usize);
        while let Some(&byte) = text.as_bytes().get(at) {
            if let Some(names) = self.names
                && let Some((number, len)) = names(&text[at..])
            {
                at += self.take(Value::Number(number), len);
                continue;
            }
            at += match byte {
                b' ' | b'\n' => self.skip(SPACE, 1),
                b',' | b';' => self.skip(COMMA, 1),
                b'0'..=b'9' => self.number(&text[at..], at),
                b'a'..=b'z' | b'A'..=b'Z' => self.name(&text[at..], at),
                b'-' if self.gap == 0 && !self.items.is_empty() => self.skip(SIGN, 1),
                b'"' | b'\'' | b'`' => 1,
                b'[' if text[at..].starts_with("[]") => self.take(Value::Text(at), 2),
                b'(' | b'[' | b'{' if depth == MAX_NESTING => {
                    return Err(format!("brackets nest deeper than the limit of {MAX_NESTING}"));
                }
                b'(' | b'[' | b'{' | b')' | b']' | b'}' => {
                    let side = if matches!(byte, b'(' | b'[' | b'{') { OPEN } else { CLOSE };
                    depth = if side == OPEN { depth + 1 } else { depth.saturating_sub(1) };
                    self.skip(if self.gap & side == 0 { side } else { OUTER }, 1)
                }
                b'%' | b'/' | b'#' if self.is_comment(&text[at..]) => break,
                _ => self.sign(&text[at..], at),
            };
        }
        self.gaps.push(std::mem::take(&mut self.gap));
        Ok(at < line.end)
    }

    fn skip(&mut self, sign: u8, len: usize) -> usize {
        self.gap |= sign;
        len
    }

    #[inline]
    fn take(&mut self, value: Value, len: usize) -> usize {
        self.items.push(Item::new(value));
        // Spaces beside other signs only pad.
        self.gaps.push(if self.gap == SPACE { SPACE } else { self.gap & !SPACE });
        self.gap = 0;
        len
    }

    /// `#` is also a hole and a number sign, so it opens a comment only where it can be neither.
    fn is_comment(&self, rest: &str) -> bool {
        let Some(rest) = rest.strip_prefix("# ") else {
            return rest.starts_with('%') || rest.starts_with("//");
        };
        rest.trim_start().chars().take(2).filter(|c| c.is_alphabetic()).count() == 2
            || self.items.is_empty() && !self.shape.has_holes() && !rest.contains([':', '[', '#'])
    }

    fn sign(&mut self, rest: &str, at: usize) -> usize {
        let mut chars = rest.chars();
        let (c, next) = (chars.next().unwrap_or(' '), chars.next().unwrap_or(' '));
        let stands_apart =
            self.gap & (CLOSE | SIGN) == 0 && (self.gap > 0 || self.items.is_empty());
        match c {
            ':' | '=' if !matches!(next, '=' | '>') && self.gap & SIGN == 0 => self.skip(COLON, 1),
            '|' if self.items.len() == 1 && !rest[1..].contains('|') => self.skip(COLON, 1),
            '\t' | '|' | '─'..='╿' => self.skip(WALL, c.len_utf8()),
            // A terminal's colour code.
            '\x1b' => rest.find(|c: char| c.is_ascii_alphabetic()).map_or(1, |end| end + 1),
            _ if c.is_whitespace() => self.skip(SPACE, c.len_utf8()),
            _ if stands_apart && self.hole(rest) > 0 => {
                self.take(Value::Mark('x'), self.hole(rest))
            }
            // `-1-` is a 1 that is set off.
            '-' if stands_apart
                && next.is_ascii_digit()
                && !rest[1 + digits(&rest[1..])..].starts_with('-') =>
            {
                self.take(Value::Text(at), 1 + numeral(&rest[1..]))
            }
            // A variable that is false.
            '-' | '~' | '¬' | '!'
                if stands_apart
                    && next.is_alphabetic()
                    && self.shape.subject == Subject::Placement =>
            {
                rest.find(' ').unwrap_or(rest.len())
            }
            '?' | '*' | '♞' | '♘'
                if stands_apart && is_separator(next) && (c != '*' || !self.items.is_empty()) =>
            {
                self.take(Value::Text(at), c.len_utf8())
            }
            '#' if next.is_alphanumeric() => self.take(Value::Text(at), 1 + letters(&rest[1..])),
            _ if c.is_alphabetic() => self.take(Value::Text(at), letters(rest)),
            _ => self.skip(SIGN, c.len_utf8()),
        }
    }

    /// The length of the mark of a hole that `rest` begins with, or 0.
    fn hole(&self, rest: &str) -> usize {
        if !self.shape.has_holes() {
            return 0;
        }
        let chunk = rest.split(is_separator).next().unwrap_or(rest);
        let is_hole = chunk == "-1" || chunk.chars().all(|c| "xX×.·#*_-■█".contains(c));
        if is_hole { chunk.len() } else { 0 }
    }

    /// Whether so many digits may be a whole row without spaces.
    fn is_row(&self, len: usize) -> bool {
        len >= 3 && self.shape.subject == Subject::Placement && 2 * len > self.shape.len
    }

    /// The quick way for what large files are made of: numbers with one kind of gap, or squares with dashes.
    ///
    /// It gives the items from `at` up to the next `end`, and where that is, if they are no more than this.
    pub fn plain(&self, mut at: usize, end: u8) -> Option<(Vec<Item>, usize)> {
        let bytes = self.names.is_none().then_some(self.text.as_bytes())?;
        let byte = |at: usize| bytes.get(at).copied().unwrap_or(b'\n');
        while byte(at) == b' ' {
            at += 1;
        }
        let (is_number, mut first_gap) = (byte(at).is_ascii_digit(), None);
        let mut items = Vec::with_capacity(
            if is_number { self.shape.width } else { self.shape.len }.min(1 << 12),
        );
        loop {
            let (start, mut value) = (at, 0);
            if is_number {
                while at - start < 8 && byte(at).is_ascii_digit() {
                    (at, value) = (at + 1, 10 * value + u32::from(byte(at) - b'0'));
                }
                items.push(
                    Some(Item::new(Value::Number(value)))
                        .filter(|_| at > start && !self.is_row(at - start))?,
                );
            } else {
                let (x, y, len) =
                    self.square(bytes.get(at..)?).filter(|_| self.shape.has_codes())?;
                items.push(Item::new(Value::Square(self.shape.code(x, y))));
                at += len;
            }
            let gap = byte(at);
            at += usize::from(gap != end);
            while byte(at) == b' ' {
                at += 1;
            }
            if byte(at) == end && (gap == end || gap == b' ') {
                return Some((items, at));
            }
            if gap != *first_gap.get_or_insert(gap)
                || !matches!((gap, is_number), (b' ' | b',', _) | (b'-', false))
            {
                return None;
            }
        }
    }

    fn number(&mut self, rest: &str, at: usize) -> usize {
        let (len, is_row) = (digits(rest), self.is_row(digits(rest)));
        let ends_word = self.gap == 0 && self.items.last().is_some_and(|last| !last.is_value());
        if len < 9
            && (ends_word
                || !is_row
                    && matches!(rest.as_bytes().get(len), None | Some(b' ' | b',' | b'\t' | b']')))
        {
            return self.take(Value::Number(decimal(&rest.as_bytes()[..len])), len);
        }
        if let Some(len) = (self.gap != SIGN).then(|| date(rest)).flatten() {
            return self.skip(SPACE, len);
        }
        let written = rest[..numeral(rest)].trim_end_matches('.');
        let is_ordinal = matches!(&written[len..], "st" | "nd" | "rd" | "th");
        let whole =
            |&value: &f64| value.fract() == 0.0 && value < f64::from(Item::LIMIT) && !is_row;
        let value = if is_ordinal { &written[..len] } else { written }.parse().ok().filter(whole);
        self.take(value.map_or(Value::Text(at), |value| Value::Number(value as u32)), written.len())
    }

    /// Takes a square or a word. A word ends before its digits, as in `Q1` or `row_2`.
    fn name(&mut self, rest: &str, at: usize) -> usize {
        let follows_number =
            self.gap == 0 && self.items.last().is_some_and(|last| last.number().is_some());
        if !follows_number && let Some((x, y, len)) = self.square(rest.as_bytes()) {
            if self.shape.has_codes() {
                return self.take(Value::Square(self.shape.code(x, y)), len);
            }
            // The squares of a huge board have no room in one item.
            self.take(Value::Number(x + 1), 0);
            return self.take(Value::Number(y + 1), len);
        }
        let len = letters(rest);
        let truth =
            ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(&rest[..len]));
        let is_alone = self.items.is_empty() && rest[len..].trim_end_matches(['.', ' ']).is_empty();
        let called = len + digits(&rest[len..]);
        match truth.filter(|_| self.shape.subject == Subject::Placement && !is_alone) {
            Some(bit) => self.take(Value::Number(bit as u32), len),
            None if self.hole(rest) > 0 => self.take(Value::Mark('x'), self.hole(rest)),
            None => self
                .take(Value::Text(at), if rest[called..].starts_with('(') { called } else { len }),
        }
    }

    /// The square that `name` begins with, perhaps after a piece's letter, and its length.
    #[inline(always)]
    fn square(&self, name: &[u8]) -> Option<(u32, u32, usize)> {
        let letters = name.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let len = letters + name[letters..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let piece =
            usize::from(letters == self.file_letters + 1 && matches!(name[0], b'Q' | b'N' | b'K'));
        if !(1..=self.file_letters).contains(&(letters - piece))
            || !(1..=9).contains(&(len - letters))
        {
            return None;
        }
        let x =
            name[piece..letters].iter().fold(0, |x, letter| 26 * x + u32::from(letter & 31)) - 1;
        let y = decimal(&name[letters..len]).checked_sub(1)?;
        let Shape { width, height, subject, .. } = *self.shape;
        // `Q1 = 2` and `Q1_2` name a variable, however wide the board is.
        let is_key =
            matches!(name[len..], [b'_' | b'=', ..] | [b' ', b'=', ..] | [b'"' | b'\'', b':', ..]);
        let is_near =
            (x.min(y) as usize) < width.min(height) && (x.max(y) as usize) < width.max(height);
        (is_near && !(is_key && subject == Subject::Placement)).then_some((x, y, len))
    }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn decimal(digits: &[u8]) -> u32 {
    digits.iter().fold(0, |sum, digit| 10 * sum + u32::from(digit - b'0'))
}

/// The length of something that begins as a number does: `2.5e-3` or `3a`.
fn numeral(text: &str) -> usize {
    let bytes = text.as_bytes();
    let goes_on = |at: &usize| match bytes[*at] {
        b'+' | b'-' => matches!(bytes[at - 1], b'e' | b'E'),
        byte => byte == b'.' || byte.is_ascii_alphanumeric(),
    };
    (0..bytes.len()).take_while(goes_on).count()
}

/// The length of a word without its digits. `No.`, `n/a` and `java.awt.Point` are one word each.
fn letters(text: &str) -> usize {
    let joins = |at: usize| text[at + 1..].starts_with(char::is_alphanumeric);
    let ends = |&(at, c): &(usize, char)| !(c.is_alphabetic() || "._#/".contains(c) && joins(at));
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// The length of the date or time of day that `text` begins with. A date includes its time.
fn date(text: &str) -> Option<usize> {
    let stamp = |text: &str| {
        text.bytes().take(40).take_while(|b| b.is_ascii_digit() || b"-/.:T".contains(b)).count()
    };
    let (len, has_colon) = (stamp(text), text[..stamp(text)].contains(':'));
    match text[..len].split(|c: char| !c.is_ascii_digit()).map(str::len).collect_vec()[..] {
        [4, 2, 2] | [1 | 2, 1 | 2, 4] => {}
        [4, 2, 2, ..] | [1 | 2, 2, 2] | [1 | 2, 2, 2, 3..=9] if has_colon => {}
        _ => return None,
    }
    let time = text[len..].strip_prefix(' ').map(|rest| &rest[..stamp(rest)]);
    Some(len + time.filter(|time| time.contains(':')).map_or(0, |time| time.len() + 1))
}
