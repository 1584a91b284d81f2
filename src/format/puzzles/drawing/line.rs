//! One line of a drawing: its role, and the marks in it.

use itertools::Itertools;

use crate::board::Square;

/// What a square of a drawing holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Free,
    /// A blocked square or a hole.
    Barred,
    Queen,
}

impl Mark {
    pub(super) fn of(sign: char) -> Option<Mark> {
        match sign {
            '.' | '_' | '-' | '·' | '–' | '□' => Some(Mark::Free),
            'x' | 'X' | '×' => Some(Mark::Barred),
            'q' | 'Q' | '♛' | '♕' => Some(Mark::Queen),
            _ => None,
        }
    }
}

/// The upright lines that stand between cells, and around them.
pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];

fn is_gap(c: char) -> bool {
    matches!(c, ',' | ';' | '|' | '"' | '\'' | '“' | '”' | '‘' | '’' | '[' | ']' | '─'..='╿')
        || c.is_whitespace()
}

/// Whether `c` draws rules as well as free squares.
pub(super) fn is_stroke(c: char) -> bool {
    matches!(c, '-' | '_' | '–')
}

fn is_mark(c: char) -> bool {
    Mark::of(c).is_some()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Only spaces and separators, or a label: a row of blank cells, or nothing.
    Blank,
    /// A rule, or the letters or numbers of the files.
    Frame,
    /// A title or a comment.
    Words,
    /// Marks, which may be damaged.
    Row,
    /// Marks and then words: a row with a remark, or a title such as `x is a hole`.
    Doubtful,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub role: Role,
    pub text: &'a str,
    /// The number of the rank.
    pub label: Option<u32>,
    /// How many characters stand before the body.
    pub indent: usize,
    /// The text without its labels and its remark.
    pub body: &'a str,
    pub remark: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, text: &'a str) -> Self {
        let (label, rest) = split_label(text);
        let (body, remark) =
            rest.split_at(rest.find(|c| !is_gap(c) && !is_mark(c)).unwrap_or(rest.len()));
        let has_marks = body.contains(is_mark);
        let is_comment = remark.starts_with(['#', '%', '$', '/', '<', '←', '(', '`'])
            && remark.contains(|c: char| c.is_alphanumeric() && !is_mark(c) || c == '`');
        // A word may begin with the letter of a mark.
        let whole = match remark.starts_with(char::is_alphabetic) {
            true => body.trim_end_matches(char::is_alphabetic),
            false => body,
        };
        let is_label = remark.trim_end_matches(is_gap).parse::<u32>().is_ok_and(|number| {
            label.map_or(has_marks && body.ends_with(is_gap), |label| label == number)
        });
        let (role, body) = match () {
            _ if is_frame(text) => (Role::Frame, rest),
            _ if has_marks && (remark.is_empty() || is_label || is_comment) => {
                let is_banner =
                    !remark.is_empty() && body.chars().all(|c| is_stroke(c) || is_gap(c));
                (if is_banner { Role::Doubtful } else { Role::Row }, body)
            }
            _ if remark.is_empty() || is_label => (Role::Blank, body),
            _ if !has_marks
                && body.matches([',', ';', '|']).nth(1).is_some()
                && (is_comment || is_words(remark)) =>
            {
                (Role::Blank, body)
            }
            _ if is_comment => (Role::Words, rest),
            _ if whole.contains(is_mark)
                && (whole.ends_with(is_gap) || !begins_as_row(rest))
                && is_words(&rest[whole.len()..]) =>
            {
                (Role::Doubtful, whole)
            }
            _ if is_words(text) && !begins_as_row(rest) => (Role::Words, rest),
            _ => (Role::Row, rest),
        };
        let indent = text[..text.len() - rest.len()].chars().count();
        let (body, remark) = match &rest[body.len()..] {
            "" => (body, ""),
            remark => (body.trim_end_matches(' '), if is_label { "" } else { remark }),
        };
        Line { number, role, text, label, indent, body, remark }
    }

    /// The marks, and whatever stands in a mark's place.
    pub fn signs(&self) -> impl Iterator<Item = char> + Clone + use<'a> {
        self.body.chars().filter(|&c| !is_gap(c))
    }

    /// Each sign after its column: the number of its cell, or else of its character.
    pub fn columns(
        &self,
        separator: Option<char>,
    ) -> impl Iterator<Item = (usize, char)> + use<'a> {
        let mut column = if separator.is_some() { 0 } else { self.indent };
        self.body.chars().filter_map(move |c| {
            let at = column;
            column += usize::from(separator.is_none_or(|separator| c == separator));
            (!is_gap(c)).then_some((at, c))
        })
    }

    /// How many columns the line is drawn with, blank ones included.
    pub fn span(&self, separator: Option<char>) -> usize {
        match separator {
            Some(separator) => self.body.split(separator).count(),
            None => self.indent + self.body.chars().count(),
        }
    }

    /// Whether no two signs share a cell.
    pub fn is_split_by(&self, separator: char) -> bool {
        self.body.contains(separator)
            && self.columns(Some(separator)).tuple_windows().all(|(a, b)| a.0 != b.0)
    }
}

/// A leading `4`, `4:` or `Row 4:`, and the rest of the line.
fn split_label(text: &str) -> (Option<u32>, &str) {
    let start = text.trim_start_matches(is_gap);
    let is_named =
        |name: &&str| start.get(..name.len()).is_some_and(|s| s.eq_ignore_ascii_case(name));
    let start = ["row", "rank"]
        .into_iter()
        .find(is_named)
        .map_or(start, |name| start[name.len()..].trim_start());
    let (digits, rest) = start.split_at(start.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    match (digits.parse(), rest.strip_prefix([':', ')'])) {
        (Ok(label), Some(rest)) => (Some(label), rest),
        (Ok(label), None) if rest.starts_with(is_gap) => (Some(label), rest),
        _ => (None, text),
    }
}

fn is_frame(text: &str) -> bool {
    let words = || text.split(is_gap).filter(|word| !word.is_empty()).zip(0..);
    let is_joint = |c: char| "+=:".contains(c) || ('─'..='╿').contains(&c) && !BARS.contains(&c);
    let is_rule = text.chars().all(|c| is_gap(c) || is_stroke(c) || "+=:".contains(c))
        && text.contains(is_joint);
    let is_files = words().all(|(word, x)| word.eq_ignore_ascii_case(&Square::file_name(x)))
        || words().count() == 1
            && words()
                .all(|(word, _)| word.len() > 1 && "abcdefghijklmnopqrstuvwxyz".starts_with(word));
    let counts_from = |first: u32| {
        words().nth(1).is_some() && words().all(|(word, x)| word.parse() == Ok(first + x))
    };
    is_rule || words().next().is_some() && (is_files || counts_from(0) || counts_from(1))
}

/// Whether the first word is mostly dots, as in `..o. # the last row`.
fn begins_as_row(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    let dots = word.matches('.').count();
    dots > 1 && 2 * dots > word.len()
}

/// Whether `text` is no attempt at a row: it has more letters than marks, or states a size.
fn is_words(text: &str) -> bool {
    let letters = text.chars().filter(|&c| c.is_alphabetic() && !is_mark(c));
    let marks = text.chars().filter(|&c| is_mark(c) && !is_stroke(c)).count();
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    letters.clone().count() > marks && letters.unique().nth(2).is_some()
        || marks < 2 && !text.contains(['.', '_', '-']) && (1..=2).contains(&numbers.count())
}
