//! The words of one puzzle, as its family reads them.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use super::error::BuildError;
use super::inline::unfold;
use crate::board::{PuzzleError, Square, number, quoted};
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Noted;
use crate::instance::interface::Instance;

#[derive(Default)]
pub(crate) struct Words<'a> {
    /// The word after the kind: a size, a file's path, or what a stored puzzle has in a file's place.
    pub spec: &'a str,
    /// The puzzles after the first, where a file holds several.
    pub further: Vec<Arc<dyn Instance>>,
    /// The files that have not been read yet.
    pub(super) files: Vec<File<'a>>,
    /// The options that have not been taken yet.
    pub(super) options: Vec<(&'a str, &'a str)>,
    /// What the readers passed over, each after its file's path.
    pub(super) notes: Vec<(&'a str, String)>,
}

#[derive(Clone)]
pub(super) struct File<'a> {
    pub path: &'a str,
    pub name: String,
    pub text: String,
}

type Reader<T> = fn(&str) -> Result<Noted<T>, ReadError>;

impl<'a> Words<'a> {
    /// The name of the file and what `reader` finds in it, if the words name one in place of a size.
    pub fn file<T>(&mut self, reader: Reader<T>) -> Result<Option<(String, T)>, BuildError> {
        self.file_at(self.spec, reader)
    }

    fn file_at<T>(
        &mut self,
        path: &str,
        reader: Reader<T>,
    ) -> Result<Option<(String, T)>, BuildError> {
        let Some(at) = self.files.iter().position(|file| file.path == path) else {
            return Ok(None);
        };
        let File { path, name, text } = self.files.remove(at);
        match reader(&text) {
            Ok(Noted { value, notes }) => {
                self.notes.extend(notes.into_iter().map(|note| (path, note)));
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

    /// What `reader` finds in the file that `word` names, after that file's name. In a stored
    /// puzzle the word is the text itself, [inline](super::inline()).
    pub fn document<T>(
        &mut self,
        word: &str,
        reader: Reader<T>,
    ) -> Result<(Option<String>, T), BuildError> {
        if let Some((name, value)) = self.file_at(word, reader)? {
            return Ok((Some(name), value));
        }
        let unreadable =
            |error| PuzzleError::Other(format!("cannot read {}: {error}", quoted(word)));
        Ok((None, reader(&unfold(word)).map_err(unreadable)?.value))
    }

    /// Tells the user something about the file.
    pub fn note(&mut self, note: String) {
        self.notes.push((self.spec, note));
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

    /// Takes an option that must be given, and be a number in `range`.
    pub fn number(&mut self, name: &str, range: RangeInclusive<u32>) -> Result<u32, PuzzleError> {
        let (least, most) = (range.start(), range.end());
        let missing = || {
            PuzzleError::Other(format!("--{name} is missing: give a number from {least} to {most}"))
        };
        bounded(self.take(name).ok_or_else(missing)?, &format!("--{name}"), &range)
    }

    /// The size, which must be a number in `range`.
    pub fn size(&self, range: RangeInclusive<u32>) -> Result<u32, PuzzleError> {
        bounded(self.spec, "size", &range)
    }
}

/// Reads `text`, which messages call `what`, as a number in `range`.
pub(crate) fn bounded(
    text: &str,
    what: &str,
    range: &RangeInclusive<u32>,
) -> Result<u32, PuzzleError> {
    number(text).filter(|number| range.contains(number)).ok_or_else(|| {
        let (text, least, most) = (quoted(text), range.start(), range.end());
        PuzzleError::Other(format!("bad {what} {text}: use a whole number from {least} to {most}"))
    })
}
