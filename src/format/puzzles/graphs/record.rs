//! A line of a table, cut into its words.
//!
//! What separates the words is chosen once for the file, since a name may hold a space, a comma
//! or a dash.

use std::borrow::Cow;

use itertools::Itertools;

use super::line::{Line, is_damaged_cell, value};

const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];
/// Signs between the ends of an edge, each before any that it begins with.
const LINKS: [&str; 14] =
    ["<-->", "<->", "-->", "<--", "---", "--", "->", "=>", "<-", "↔", "→", "←", "–", "—"];

/// What ends a word.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// `None` stands for any of [`SEPARATORS`].
    separator: Option<char>,
    spaces: bool,
    /// Whether a dash does so even between letters.
    dashes: bool,
    /// Whether lines are such as `1: 2 3`.
    colons: bool,
}

impl Style {
    pub const LOOSE: Style = Style { separator: None, spaces: true, dashes: false, colons: false };

    /// The style of most of these lines, or in a tie, of the last.
    pub fn of<'a>(lines: &[Line<'a>]) -> Self {
        // The start of a line is enough, and a matrix may have very long ones.
        let start = |&line: &Line<'a>| {
            let end = line.text.char_indices().nth(1000).map_or(line.text.len(), |(at, _)| at);
            Line { text: &line.text[..end], ..line }
        };
        let lines = lines.iter().map(start).collect_vec();
        let most = |test: &dyn Fn(Line) -> bool| {
            let last = lines.last().is_some_and(|&line| test(line));
            2 * lines.iter().filter(|&&line| test(line)).count() + usize::from(last) > lines.len()
        };
        let tight = |separator| Style { separator: Some(separator), spaces: false, ..Style::LOOSE };
        let mut style = Style::LOOSE;
        style.colons = most(&|line| Style { colons: true, ..tight('\t') }.cut(line).is_list);
        let splits = |&separator: &char| {
            most(&|line| {
                let record = tight(separator).cut(line);
                record.is_split && record.links.first() != Some(&1)
            })
        };
        style.separator = SEPARATORS.into_iter().find(splits);
        let whole = Style { spaces: false, ..style };
        let first =
            |line: Line| whole.cut(line).words.first().map_or(String::new(), Cow::to_string);
        let has_spaced_name = |&line: &Line| {
            let record = whole.cut(line);
            record.links.first() == Some(&1) && record.words[0].contains(' ')
        };
        style.spaces = match style.separator {
            Some(_) => {
                most(&|line| first(line).split(' ').take(2).all(|word| value(word).is_some()))
            }
            None => {
                !most(&|line| !whole.cut(line).links.is_empty())
                    || !lines.iter().any(has_spaced_name)
            }
        };
        style.dashes = most(&|line| {
            let words = style.cut(line).words;
            words.first().is_some_and(|word| word.trim_matches('-').contains('-'))
                && words.get(1).is_none_or(|word| value(word).is_some())
        });
        style
    }

    /// The words of `line`. One that does not keep to the style may still hold numbers.
    pub fn record(self, line: Line) -> Record {
        let mut record = self.cut(line);
        if let [first, link, _, ..] = &record.words[..]
            && matches!(&**link, "to" | ">" | "<")
            && !record.is_split
            && !first.eq_ignore_ascii_case("from")
        {
            record.words.remove(1);
            (record.links, record.is_directed) = (vec![1], true);
        }
        if record.words.len() > 1 || record.is_list {
            return record;
        }
        let loose = Style::LOOSE.cut(Line { text: line.text.trim_matches(['"', '\'']), ..line });
        if loose.has_numbers() { loose } else { record }
    }

    /// Whether spaces end a word.
    pub fn has_spaces(self) -> bool {
        self.spaces
    }

    fn is_separator(self, c: char) -> bool {
        self.separator.map_or(SEPARATORS.contains(&c), |separator| c == separator)
    }

    /// The link that `text` begins with.
    fn link(self, text: &str, before: &str) -> Option<&'static str> {
        if !text.starts_with(['<', '-', '=', '↔', '→', '←', '–', '—']) {
            return None;
        }
        // Between separators, a name may hold any sign.
        let is_free = self.spaces || self.separator.is_none();
        if let Some(link) = LINKS.into_iter().find(|link| text.starts_with(link)) {
            return (is_free || self.dashes).then_some(link);
        }
        let after = text.strip_prefix('-')?;
        let stands_alone = after.starts_with(' ') && (before.is_empty() || before.ends_with(' '));
        // Outside a list of numbers, `2024-01-02` is a date.
        let goes_on = |c: char| c.is_alphabetic() || c == '-' && !is_free;
        let joins_numbers = before.parse::<u32>().is_ok()
            && !after.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(goes_on);
        (is_free && stands_alone || joins_numbers || self.dashes && !before.is_empty())
            .then_some("-")
    }

    fn cut(self, line: Line) -> Record {
        let mut record = Record {
            line,
            words: vec![],
            links: vec![],
            is_directed: false,
            is_list: false,
            has_gap: false,
            is_split: false,
            remark: "",
        };
        let (mut rest, mut is_open, mut is_cell_empty) =
            (line.text, false, !line.text.starts_with('|'));
        while let Some(c) = rest.chars().next() {
            let count = record.words.len();
            let mut len = c.len_utf8();
            let is_comment = (rest.starts_with(['#', '%']) || rest.starts_with("//"))
                && count > 0
                && !rest.split([',', ';', ' ', '\t']).next().is_some_and(is_damaged_cell);
            if is_comment || count > 1 && !record.is_list && "{([".contains(c) {
                record.remark = rest;
                break;
            } else if self.is_separator(c) {
                record.has_gap |= is_cell_empty && count < 2 && c != '|';
                is_cell_empty = true;
            } else if c == ':' && count > 0 {
                record.is_list |= count == 1;
            } else if "([{".contains(c) && (count == 0 || record.is_list) {
                is_open = true;
            } else if c.is_whitespace() || is_open && ")]}".contains(c) {
            } else if let Some(link) = self.link(rest, "") {
                record.link(link);
                len = link.len();
            } else {
                let (word, tail) =
                    quoted_word(rest).unwrap_or_else(|| self.bare_word(rest, is_open, count));
                let link = self.link(tail, &word);
                record.is_split |= count > 0 && is_cell_empty;
                record.words.push(with_plain_spaces(word));
                link.inspect(|link| record.link(link));
                (len, is_cell_empty) = (rest.len() - tail.len() + link.map_or(0, str::len), false);
            }
            rest = &rest[len..];
        }
        record
    }

    fn bare_word(self, text: &str, is_open: bool, count: usize) -> (Cow<'_, str>, &str) {
        let is_end = |&(at, c): &(usize, char)| {
            let (before, rest) = text.split_at(at);
            self.is_separator(c)
                || c.is_whitespace() && (self.spaces || rest.starts_with(" # "))
                || rest == ";"
                || (c == '#' || rest.starts_with(": ")) && before.parse::<u32>().is_ok()
                || c == '{' && count > 0
                || c == ':' && self.colons && count == 0
                || is_open && ")]}".contains(c)
                || self.link(rest, before).is_some()
        };
        let mut signs = text.char_indices().skip(1).filter(|(_, c)| !c.is_ascii_alphanumeric());
        let end = signs.find(is_end).map_or(text.len(), |(at, _)| at);
        (text[..end].trim_end().into(), if &text[end..] == ";" { "" } else { &text[end..] })
    }
}

/// A pasted name may have no-break spaces, which look like any other.
fn with_plain_spaces(word: Cow<str>) -> Cow<str> {
    let is_odd = |c: char| c.is_whitespace() && !c.is_ascii();
    if word.contains(is_odd) { word.replace(is_odd, " ").into() } else { word }
}

/// The word in quotes that `text` begins with, and the rest. A quote within it is `""` or `\"`.
fn quoted_word(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let pairs = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    let (inside, close) =
        pairs.into_iter().find_map(|(open, close)| Some((text.strip_prefix(open)?, close)))?;
    let (mut word, mut chars) = (String::new(), inside.chars());
    loop {
        let c = chars.next()?;
        if (c == close || c == '\\') && chars.as_str().starts_with(close) {
            word.extend(chars.next());
        } else if c == close {
            return Some((word.trim().to_owned().into(), chars.as_str()));
        } else {
            word.push(c);
        }
    }
}

pub(super) struct Record<'a> {
    pub line: Line<'a>,
    pub words: Vec<Cow<'a, str>>,
    /// The words that a link such as `--` joins to the one before.
    pub links: Vec<usize>,
    /// Whether one of the links is an arrow.
    pub is_directed: bool,
    /// Whether a colon follows the first word.
    pub is_list: bool,
    /// Whether an empty cell comes before the second word.
    pub has_gap: bool,
    /// Whether a separator stands before a word other than the first.
    is_split: bool,
    /// A comment or a bracket after the words.
    pub remark: &'a str,
}

impl Record<'_> {
    fn link(&mut self, link: &str) {
        self.links.push(self.words.len());
        self.is_directed |= link.contains(['>', '→']) != link.contains(['<', '←']);
    }

    /// The first two words.
    pub fn ends(&self) -> Option<(&str, &str)> {
        self.words.iter().map(|word| &**word).next_tuple()
    }

    pub fn has_numbers(&self) -> bool {
        self.ends().is_some_and(|(a, b)| value(a).is_some() && value(b).is_some())
    }
}
