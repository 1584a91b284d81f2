//! From a user's words to a puzzle: the one way in, for the command line, stored files and other front ends.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use super::interface::Instance;
use crate::board::{PuzzleError, Square};
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Noted;

/// A kind of puzzle: the first of its words, with all that a front end needs to offer it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Kind {
    /// The word, such as `queens`.
    pub name: &'static str,
    /// One line of help.
    pub about: &'static str,
    /// How to write a size, such as `N for queens`. A kind without sizes takes only files.
    pub size_help: Option<&'static str>,
    /// The options. Kinds may share one, and then agree on its form.
    pub options: &'static [PuzzleOption],
    /// Small puzzles of this kind, as [`families::parse`](crate::families::parse) reads them.
    pub examples: &'static [&'static str],
    /// The name and one line of help of each encoding that is no [`Encoding`](crate::sat::Encoding).
    pub own_encodings: &'static [(&'static str, &'static str)],
    /// Whether the items of a solution may be names that a file gave.
    pub(crate) has_names: bool,
    pub(crate) is_size: fn(&str) -> bool,
    pub(crate) read: fn(&mut Words) -> Result<Arc<dyn Instance>, BuildError>,
}

/// An option of a [`Kind`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PuzzleOption {
    /// Its name, without dashes.
    pub name: &'static str,
    /// What help calls its value, or `None` for a flag.
    pub value: Option<&'static str>,
    /// Whether it is a list that may be given in several parts, and that a file may add to.
    pub is_list: bool,
    /// The heading under which help shows it.
    pub heading: &'static str,
    /// One line of help.
    pub help: &'static str,
}

/// The files that a front end can read. The library opens none by itself.
pub trait Files {
    /// The front end's own error.
    type Error: From<BuildError>;

    /// Whether there is a file at `path`.
    fn exists(&self, path: &str) -> bool;

    /// What messages call the file.
    fn name(&self, path: &str) -> String;

    /// Its text, up to [`MAX_PUZZLE_FILE`](crate::format::MAX_PUZZLE_FILE).
    fn read(&mut self, path: &str) -> Result<String, Self::Error>;

    /// Tells the user about a part of the file that was passed over.
    fn note(&mut self, path: &str, note: &str);
}

/// Why some words are not a puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum BuildError {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("cannot read {name}")]
    File { name: String, source: ReadError },
    #[error("--{option} does not go with {kind}, which takes {allowed}")]
    Stray { option: String, kind: &'static str, allowed: String },
    #[error("--{0} is given more than once")]
    Repeated(&'static str),
    #[error("bad range {0}: write two sides, the lesser first, such as 4..12")]
    Range(String),
    #[error("{spec} makes too many puzzles: the limit is {limit}")]
    TooMany { spec: String, limit: usize },
    #[error("size {size} of the range {range}")]
    InRange { size: u32, range: String, source: Box<BuildError> },
}

impl Kind {
    /// The puzzle with the size, or from the file, that `spec` names.
    ///
    /// `options` are names without dashes, each with its value, which is empty for a flag.
    pub fn build<F: Files>(
        &self,
        spec: &str,
        options: &[(&str, &str)],
        files: &mut F,
    ) -> Result<Arc<dyn Instance>, F::Error> {
        let mut words = self.words(spec, options)?;
        if self.is_file(spec, files) {
            words.file = Some((files.name(spec), files.read(spec)?));
        }
        let puzzle = (self.read)(&mut words);
        words.notes.iter().for_each(|note| files.note(spec, note));
        Ok(puzzle?)
    }

    /// As [`Kind::build`], for a front end that has no files.
    pub fn of_size(
        &self,
        size: &str,
        options: &[(&str, &str)],
    ) -> Result<Arc<dyn Instance>, BuildError> {
        (self.read)(&mut self.words(size, options)?)
    }

    /// Whether `spec` names a file. What is neither a size nor like a path is a mistyped size.
    pub(crate) fn is_file(&self, spec: &str, files: &impl Files) -> bool {
        let extension = Path::new(spec).extension().unwrap_or_default().as_encoded_bytes();
        let is_like_path = extension.iter().any(u8::is_ascii_alphabetic) || spec.contains('/');
        self.size_help.is_none() || !(self.is_size)(spec) && (is_like_path || files.exists(spec))
    }

    /// Fails on an option that belongs to another kind, or that is repeated and is no list.
    fn words<'a>(
        &self,
        spec: &'a str,
        options: &[(&'a str, &'a str)],
    ) -> Result<Words<'a>, BuildError> {
        if let Some((stray, _)) = options.iter().find(|(name, _)| self.option(name).is_none()) {
            let allowed = self.options.iter().map(|option| format!("--{}", option.name)).join(", ");
            let allowed = if allowed.is_empty() { "no options".to_owned() } else { allowed };
            return Err(BuildError::Stray {
                option: (*stray).to_owned(),
                kind: self.name,
                allowed,
            });
        }
        let mut singles =
            self.options.iter().filter(|option| !option.is_list).map(|option| option.name);
        let is_repeated =
            |name: &&str| options.iter().filter(|option| option.0 == *name).count() > 1;
        if let Some(name) = singles.find(is_repeated) {
            return Err(BuildError::Repeated(name));
        }
        Ok(Words { spec, file: None, options: options.to_vec(), notes: Vec::new() })
    }

    /// What `read` makes of the words that follow the kind's name in a stored puzzle.
    ///
    /// These name no file, and may have options that only stand for a file's content.
    pub(crate) fn parse<T>(
        &self,
        text: &str,
        read: impl FnOnce(&mut Words) -> Result<T, BuildError>,
    ) -> Result<T, PuzzleError> {
        let unreadable = |text: &str| PuzzleError::Text(text.to_owned());
        let mut rest = text.split_whitespace().skip(1);
        let mut words = self.words(rest.next().ok_or_else(|| unreadable(text))?, &[])?;
        while let Some(word) = rest.next() {
            let name = word.strip_prefix("--").filter(|name| !words.has(name));
            let name = name.ok_or_else(|| unreadable(word))?;
            let is_flag = self.option(name).is_some_and(|option| option.value.is_none());
            let value = if is_flag { Some("") } else { rest.next() };
            words.options.push((name, value.ok_or_else(|| unreadable(word))?));
        }
        let puzzle = read(&mut words)?;
        words.options.first().map_or(Ok(puzzle), |(name, _)| Err(unreadable(&format!("--{name}"))))
    }

    fn option(&self, name: &str) -> Option<&PuzzleOption> {
        self.options.iter().find(|option| option.name == name)
    }
}

impl From<BuildError> for PuzzleError {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Puzzle(error) => error,
            other => PuzzleError::Other(other.to_string()),
        }
    }
}

/// The words of one puzzle, as its family reads them.
pub(crate) struct Words<'a> {
    /// The word after the kind: a size, a file's path, or what a stored puzzle has in a file's place.
    pub spec: &'a str,
    /// The name and the text of the file, until it is read.
    file: Option<(String, String)>,
    /// The options that have not been taken yet.
    options: Vec<(&'a str, &'a str)>,
    notes: Vec<String>,
}

type Reader<T> = fn(&str) -> Result<Noted<T>, ReadError>;

impl<'a> Words<'a> {
    /// The name of the file and what `reader` finds in it, if the words name one.
    pub fn file<T>(&mut self, reader: Reader<T>) -> Result<Option<(String, T)>, BuildError> {
        let Some((name, text)) = self.file.take() else { return Ok(None) };
        match reader(&text) {
            Ok(Noted { value, notes }) => {
                self.notes = notes;
                Ok(Some((name, value)))
            }
            Err(source) => Err(BuildError::File { name, source }),
        }
    }

    /// What `reader` finds in the file, or else what the size gives.
    pub fn size_or_file<T>(&mut self, reader: Reader<T>) -> Result<T, BuildError>
    where
        T: FromStr<Err = PuzzleError>,
    {
        Ok(self.file(reader)?.map_or_else(|| self.spec.parse(), |(_, value)| Ok(value))?)
    }

    /// Takes the value of an option. That of a flag is empty.
    pub fn take(&mut self, name: &str) -> Option<&'a str> {
        let at = self.options.iter().position(|option| option.0 == name)?;
        Some(self.options.remove(at).1)
    }

    /// Takes all the parts of a list of squares.
    pub fn squares(&mut self, name: &str) -> Result<Vec<Square>, PuzzleError> {
        Square::parse_list(&std::iter::from_fn(|| self.take(name)).join(","))
    }

    fn has(&self, name: &str) -> bool {
        self.options.iter().any(|option| option.0 == name)
    }
}
