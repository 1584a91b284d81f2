//! A user's own description of a layout: `at {row},{col} on move {step}`.

use std::ops::Range;
use std::str::FromStr;

use itertools::Itertools;
use regex_lite::{Regex, escape};

use super::lex::Lexer;
use crate::board::quoted;
use crate::format::solutions::row::{Kind, Row};

/// A fraction matches, so that it is reported and not cut short.
const NUMBER: &str = r"-?\d+(?:\.\d+)?";
/// Each field and what it matches, in the order that a tuple has.
const FIELDS: [(&str, &str); 5] = [
    ("step", NUMBER),
    ("row", NUMBER),
    ("col", NUMBER),
    ("square", r"[a-z]+\d+"),
    ("vertex", r"\w+"),
];

/// The text around each item of a solution, with a field for each of its values.
///
/// The fields are `{row}`, `{col}`, `{square}`, `{vertex}` and `{step}`, and `{}` skips a word. A
/// pattern that names two places describes a move. Letter case and the width of spaces are ignored.
#[derive(Clone, Debug)]
pub struct Pattern {
    regex: Regex,
    /// The groups of `regex`, in the order of a tuple.
    groups: Vec<usize>,
    /// The longest word. A line with it and a digit was meant to match.
    word: String,
    pub(crate) has_step: bool,
}

/// Why a text is no [`Pattern`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0}: name one place or two, by {{row}} and {{col}}, {{col}}, {{square}} or {{vertex}}, and at most one {{step}}"
)]
pub struct PatternError(String);

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        let literal = |text: &str| text.split(char::is_whitespace).map(escape).join(r"\s*");
        let (mut source, mut fields, mut words, mut end) =
            ("(?i)".to_owned(), Vec::new(), String::new(), 0);
        for field in Regex::new(r"\{\w*\}").expect("this is a regex").find_iter(text) {
            let (before, name) =
                (&text[end..field.start()], field.as_str().trim_matches(['{', '}']));
            let known = FIELDS.iter().position(|field| field.0.eq_ignore_ascii_case(name));
            // Two fields that only spaces part must not split one number.
            let is_space = end > 0 && !before.is_empty() && before.trim().is_empty();
            source += &if is_space { r"\s+".to_owned() } else { literal(before) };
            source += &match known {
                Some(known) => format!("({})", FIELDS[known].1),
                None if name.is_empty() => r"\S+".to_owned(),
                None => {
                    return Err(PatternError(format!("unknown field {}", quoted(field.as_str()))));
                }
            };
            fields.extend(known);
            (words, end) = (words + before + " ", field.end());
        }
        let count = |field: usize| fields.iter().filter(|&&other| other == field).count();
        let [steps, rows, columns, squares, vertices] = [0, 1, 2, 3, 4].map(count);
        let is_place = matches!(
            (rows, columns, squares, vertices),
            (0 | 1, 1, 0, 0) | (2, 2, 0, 0) | (0, 0, 1 | 2, 0) | (0, 0, 0, 1 | 2)
        );
        if !is_place || steps > 1 {
            return Err(PatternError("the fields do not fit together".to_owned()));
        }
        let place = |at: usize| fields[..at].iter().filter(|&&other| other == fields[at]).count();
        let groups = (0..fields.len())
            .sorted_by_key(|&at| (place(at), fields[at]))
            .map(|at| at + 1)
            .collect();
        let regex = Regex::new(&(source + &literal(&text[end..])))
            .map_err(|error| PatternError(error.to_string()))?;
        let words = (words + &text[end..]).to_lowercase();
        let word = words.split(|c: char| !c.is_alphabetic()).max_by_key(|word| word.len());
        Ok(Pattern { regex, groups, word: word.unwrap_or("").to_owned(), has_step: steps > 0 })
    }
}

impl Pattern {
    pub(crate) fn arity(&self) -> usize {
        self.groups.len()
    }

    /// The values of every match on a line, if it has any.
    pub(super) fn read(
        &self,
        lexer: &mut Lexer,
        range: Range<usize>,
    ) -> Result<Option<Row>, String> {
        let (line, mut items) = (&lexer.text[range.clone()], Vec::new());
        for found in self.regex.captures_iter(line) {
            for field in self.groups.iter().filter_map(|&group| found.get(group)) {
                lexer.read(range.start + field.start()..range.start + field.end())?;
                items.extend(lexer.items.first());
            }
        }
        let rest = self.regex.replace_all(line, " ").to_lowercase();
        let has_word = rest.split(|c: char| !c.is_alphabetic()).any(|word| word == self.word);
        if has_word && !self.word.is_empty() && rest.contains(char::is_numeric) {
            return Err("it nearly matches the pattern".to_owned());
        }
        Ok((!items.is_empty()).then(|| Row::new(Kind::Tuples(self.arity()), items)))
    }
}
