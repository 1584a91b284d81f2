//! The options of a kind of puzzle.

/// An option of a [`Kind`](super::Kind).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PuzzleOption {
    /// Its name, without dashes.
    pub name: &'static str,
    /// Another spelling of its name.
    pub alias: Option<&'static str>,
    /// What help calls its value, or `None` for a flag.
    pub value: Option<&'static str>,
    /// Whether it is a list that may be given in several parts, and that a file may add to.
    pub is_list: bool,
    /// If there are any, its value is one of these, in any letter case, or else names a file.
    pub keywords: &'static [&'static str],
    /// The heading under which help shows it.
    pub heading: &'static str,
    /// One line of help.
    pub help: &'static str,
}

impl PuzzleOption {
    /// The option of a kind whose files may hold several puzzles.
    pub(crate) const NTH: Self =
        PuzzleOption::flag("Files", "nth", "Take only the K-th puzzle of a file").taking("K");

    pub(crate) const fn flag(
        heading: &'static str,
        name: &'static str,
        help: &'static str,
    ) -> Self {
        PuzzleOption {
            name,
            alias: None,
            value: None,
            is_list: false,
            keywords: &[],
            heading,
            help,
        }
    }

    /// The same option with a value.
    pub(crate) const fn taking(self, value: &'static str) -> Self {
        PuzzleOption { value: Some(value), ..self }
    }

    /// The same option with a list of squares.
    pub(crate) const fn taking_squares(self) -> Self {
        PuzzleOption { is_list: true, ..self.taking("SQ,…") }
    }

    /// Whether `value` names a file.
    pub(super) fn is_file(&self, value: &str) -> bool {
        let is_keyword = self.keywords.iter().any(|word| word.eq_ignore_ascii_case(value));
        !self.keywords.is_empty() && !is_keyword
    }
}
