//! A kind of puzzle, which builds puzzles from words.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::error::BuildError;
use super::given::{File, Words};
use super::option::PuzzleOption;
use super::range::{MOST_PUZZLES, SizeRange};
use crate::board::{PuzzleError, quoted};
use crate::instance::interface::Instance;
use crate::instance::random::Generator;

/// A kind of puzzle: the first of its words, with all that a front end needs to offer it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Kind {
    /// The word, such as `queens`.
    pub name: &'static str,
    /// Another spelling of that word.
    pub alias: Option<&'static str>,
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
    /// Its models of random puzzles.
    pub generators: &'static [Generator],
    /// Whether JSON may give a solution as strings that are no squares.
    pub(crate) has_names: bool,
    /// Whether a word is a size, and so names no file.
    pub(crate) is_size: fn(&str) -> bool,
    pub(crate) read: Read,
}

type Read = fn(&mut Words) -> Result<Arc<dyn Instance>, BuildError>;

/// The puzzles of a range, each after the side that varies.
pub(crate) type Terms = Vec<(u32, Arc<dyn Instance>)>;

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

impl Kind {
    /// A kind that takes only files, and has no options and no examples yet.
    pub(crate) const fn new(name: &'static str, about: &'static str, read: Read) -> Self {
        Kind {
            name,
            alias: None,
            about,
            size_help: None,
            options: &[],
            examples: &[],
            own_encodings: &[],
            generators: &[],
            has_names: false,
            is_size: |_| false,
            read,
        }
    }

    /// The puzzle with the size, or from the file, that `spec` names.
    ///
    /// `options` are names without dashes, each with its value, which is empty for a flag.
    pub fn build<F: Files>(
        &self,
        spec: &str,
        options: &[(&str, &str)],
        files: &mut F,
    ) -> Result<Arc<dyn Instance>, F::Error> {
        let all = self.build_all(spec, options, files)?;
        let several = |count| BuildError::Several { name: files.name(spec), count };
        Ok(all.into_iter().exactly_one().map_err(|all| several(all.len()))?)
    }

    /// As [`Kind::build`], where a file may hold several puzzles. There is at least one.
    pub fn build_all<F: Files>(
        &self,
        spec: &str,
        options: &[(&str, &str)],
        files: &mut F,
    ) -> Result<Vec<Arc<dyn Instance>>, F::Error> {
        if matches!(self.range(spec, files), Ok(Some(_))) && !files.exists(spec) {
            return Err(BuildError::OneSize(quoted(spec)).into());
        }
        let mut words = self.words(spec, options)?;
        words.files = self.load(self.is_file(spec, files).then_some(spec), options, files)?;
        let first = (self.read)(&mut words);
        words.notes.iter().for_each(|(path, note)| files.note(path, note));
        let mut all = vec![first?];
        all.append(&mut words.further);
        if words.options.iter().any(|option| option.0 == PuzzleOption::NTH.name) {
            let nth = words.number(PuzzleOption::NTH.name, 1..=all.len() as u32);
            all = vec![all.swap_remove(nth.map_err(BuildError::from)? as usize - 1)];
        }
        Ok(all)
    }

    /// The puzzle of each size, after the side that varies, if `spec` is a range such as `3x10..3x40`.
    pub(crate) fn build_range<F: Files>(
        &self,
        spec: &str,
        options: &[(&str, &str)],
        files: &mut F,
    ) -> Result<Option<Terms>, F::Error> {
        let Some(range) = self.range(spec, files)? else { return Ok(None) };
        if range.sides.size_hint().0 > MOST_PUZZLES {
            return Err(BuildError::TooMany { spec: quoted(spec), limit: MOST_PUZZLES }.into());
        }
        let (loaded, mut terms) = (self.load(None, options, files)?, Vec::new());
        for side in range.sides.clone() {
            let size = range.size(side);
            let mut words = Words { files: loaded.clone(), ..self.words(&size, options)? };
            let puzzle = (self.read)(&mut words);
            if terms.is_empty() {
                words.notes.iter().for_each(|(path, note)| files.note(path, note));
            }
            let in_range = |error| BuildError::InRange {
                size: size.clone(),
                range: spec.to_owned(),
                source: Box::new(error),
            };
            terms.push((side, puzzle.map_err(in_range)?));
        }
        Ok(Some(terms))
    }

    /// The sizes of `spec`, if it is a range. One that is mistyped is an error, unless a file has that name.
    fn range(&self, spec: &str, files: &impl Files) -> Result<Option<SizeRange>, BuildError> {
        if self.size_help.is_none() || !SizeRange::is_attempt(spec) || (self.is_size)(spec) {
            return Ok(None);
        }
        match SizeRange::parse(spec) {
            None if spec.contains('/') || spec != ".." && files.exists(spec) => Ok(None),
            None => Err(BuildError::Range(quoted(spec))),
            range => Ok(range),
        }
    }

    /// Reads the puzzle's own file, if it has one, and those that its options name.
    fn load<'a, F: Files>(
        &self,
        own: Option<&'a str>,
        options: &[(&'a str, &'a str)],
        files: &mut F,
    ) -> Result<Vec<File<'a>>, F::Error> {
        let mut paths = Vec::from_iter(own);
        for &(name, value) in options {
            let Some(option) = self.option(name).filter(|option| option.is_file(value)) else {
                continue;
            };
            if !files.exists(value) {
                let (keywords, path) = (option.keywords.join(", "), quoted(value));
                return Err(BuildError::Keyword { option: option.name, keywords, path }.into());
            }
            paths.push(value);
        }
        let read = |path| Ok(File { path, name: files.name(path), text: files.read(path)? });
        paths.into_iter().map(read).collect()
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
        Ok(Words { spec, options: options.to_vec(), ..Words::default() })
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
            let is_new = |name: &&str| words.options.iter().all(|option| option.0 != *name);
            let name = word.strip_prefix("--").filter(is_new);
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
