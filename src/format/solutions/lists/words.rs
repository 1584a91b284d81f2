//! What the words of a line are, whatever the puzzle.

use crate::format::solutions::item::is_separator;
use crate::format::solutions::row::is_among;

/// The marks of an empty square.
pub(super) const EMPTY: [&str; 6] = [".", "0", "_", "-", "·", "□"];

pub(super) fn words(text: &str) -> Vec<&str> {
    text.split(is_separator).filter(|word| !word.is_empty()).collect()
}

/// Each character of a word.
pub(super) fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

pub(super) fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_single(word: &str) -> bool {
    word.chars().count() == 1
}

/// Whether a word stands for a value that a program has not found.
pub(super) fn is_placeholder(word: &str) -> bool {
    is_among(word, "none null nil nan undefined ? _ . -1")
}

/// The truth value that a word stands for.
pub(super) fn truth(word: &str) -> Option<bool> {
    is_among(word, "1 true t").then_some(true).or(is_among(word, "0 false f").then_some(false))
}

/// The label that a line begins with, such as `Solution 2:` or `3.`, and what follows it.
pub(super) fn split_label(line: &str) -> (&str, &str) {
    let (head, _) = line.split_once(['[', '(', '{']).unwrap_or((line, ""));
    let marked = head.rfind([':', '=']).map(|at| (&line[..at], &line[at + 1..]));
    let worded = (head.len() < line.len() && head.contains(char::is_alphabetic))
        .then(|| line.split_at(head.len()));
    let numbered = line.split_once(". ").or(line.split_once(") "));
    let numbered = numbered.filter(|(head, rest)| is_integer(head) && !rest.contains('.'));
    // What has many digits is a list with a remark after it.
    let is_label = |(head, _): &(&str, &str)| {
        head.matches(|c: char| c.is_ascii_digit()).count() < 8
            && words(head).iter().filter(|word| is_integer(word)).count() < 3
    };
    marked.or(worded).or(numbered).filter(is_label).unwrap_or(("", line))
}

/// What a line may say of an option, with or without a label. Knuth's programs add `(1 of 2)`.
pub(super) fn option_text(line: &str) -> impl Iterator<Item = &str> {
    let text = line.split(" (").next().unwrap_or(line);
    [text, split_label(text).1].into_iter()
}

/// The letters of a label, which lines of one kind share.
pub(super) fn stem(label: &str) -> String {
    label.matches(char::is_alphabetic).collect()
}
