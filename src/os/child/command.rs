//! A command that a user defines as `NAME=COMMAND`: words with placeholders, run without a shell.

use std::ffi::OsString;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Why a definition `NAME=COMMAND` cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum CommandError {
    #[error("the command has no name: put one before it, as in 'mine=COMMAND'")]
    NoName,
    #[error("the name {0}")]
    BadName(&'static str),
    #[error("there is no command after the '='")]
    Empty,
    #[error("the command has a quote that is not closed, or ends in a backslash")]
    Unclosed,
    #[error("{found} is no placeholder: use {known}")]
    UnknownPlaceholder { found: String, known: String },
}

/// A program and its arguments. There is at least one word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Template(Vec<String>);

impl Template {
    const LONGEST_NAME: usize = 100;

    /// The name and the command of `NAME=COMMAND`, which may hold the placeholders in `known`.
    pub fn define(text: &str, known: &[&str]) -> Result<(String, Self), CommandError> {
        let (name, command) = text.split_once('=').ok_or(CommandError::NoName)?;
        let name = name.trim();
        // In `prog --size=8` the '=' belongs to an option.
        if name.is_empty() || name.contains(" --") {
            return Err(CommandError::NoName);
        } else if name.contains(char::is_control) {
            return Err(CommandError::BadName("has a control character"));
        } else if name.chars().count() > Self::LONGEST_NAME {
            return Err(CommandError::BadName("is longer than 100 characters"));
        }
        let words = shlex::split(command).ok_or(CommandError::Unclosed)?;
        if words.first().is_none_or(String::is_empty) {
            return Err(CommandError::Empty);
        }
        // Braces within a word may be a script's own, but a whole word such as `{size}` is a slip.
        let is_slip = |word: &&String| {
            let inside = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
            inside.is_some_and(|name| !name.is_empty() && name.chars().all(char::is_alphabetic))
                && !known.contains(&word.as_str())
        };
        match words.iter().find(is_slip) {
            Some(found) => Err(CommandError::UnknownPlaceholder {
                found: found.clone(),
                known: known.iter().join(", "),
            }),
            None => Ok((name.to_owned(), Template(words))),
        }
    }

    /// The program, and then its arguments, with their placeholders.
    pub fn words(&self) -> &[String] {
        &self.0
    }

    /// Whether any word holds `placeholder`, such as `{n}`.
    pub fn has(&self, placeholder: &str) -> bool {
        self.fill(&[(placeholder, OsString::new())]) != self.fill(&[])
    }

    /// The words with each placeholder replaced by its value, which is never split or read again.
    ///
    /// `${n}` is left alone, as it belongs to a shell.
    pub fn fill(&self, values: &[(&str, OsString)]) -> Vec<OsString> {
        let fill = |word: &String| {
            let (mut filled, mut done) = (OsString::new(), 0);
            for (at, _) in word.match_indices('{').filter(|&(at, _)| !word[..at].ends_with('$')) {
                if let Some((name, value)) = values.iter().find(|v| word[at..].starts_with(v.0)) {
                    filled.push(&word[done..at]);
                    filled.push(value);
                    done = at + name.len();
                }
            }
            filled.push(&word[done..]);
            filled
        };
        self.0.iter().map(fill).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_stays_one_word_and_is_not_filled_in_again() {
        let text = "a b = run --in={file} '{n} x {n}' ${n} {{n}} 'f({k})'";
        let (name, command) = Template::define(text, &["{n}", "{file}"]).unwrap();
        let words = command.fill(&[("{file}", "my {n}; x".into()), ("{n}", "8".into())]);
        assert_eq!(name, "a b");
        assert_eq!(words, ["run", "--in=my {n}; x", "8 x 8", "${n}", "{8}", "f({k})"]);
        assert!(command.has("{file}") && !command.has("{w}"));
    }
}
