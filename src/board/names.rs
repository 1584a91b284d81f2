//! The names of vertices: their order, and their spelling where a space or a comma would end one.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::limits::MAX_NAME_CHARS;

/// What certificates call the extra vertex of an open tour.
pub(crate) const HUB: &str = "hub";

pub(crate) fn is_valid(name: &str) -> bool {
    (1..=MAX_NAME_CHARS).contains(&name.chars().count()) && !name.contains(char::is_control)
}

/// Names are in alphabetical order, except that `v9` comes before `v10`.
pub(crate) fn order(name: &str) -> (&str, usize, &str) {
    (name.trim_end_matches(|c: char| c.is_ascii_digit()), name.len(), name)
}

/// A name as stored files hold it: percent-encoded, so that it is one word, and neither a number
/// nor [`HUB`].
pub(crate) fn to_word(name: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_');
    let word = utf8_percent_encode(name, ESCAPED).to_string();
    match word == HUB || word.starts_with(|c: char| c.is_ascii_digit()) {
        true => format!("%{:02X}{}", word.as_bytes()[0], &word[1..]),
        false => word,
    }
}

/// The name that [`to_word`] made `word` from.
pub(crate) fn from_word(word: &str) -> Cow<'_, str> {
    percent_decode_str(word).decode_utf8_lossy()
}
