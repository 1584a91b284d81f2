//! From a line of words to puzzles: as typed on the command line, or else as stored.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use puzzlelab::cli::PuzzleWords;
use puzzlelab::families;
use puzzlelab::format::{MAX_PUZZLE_FILE, ReadError, read_text};
use puzzlelab::instance::{Files, Instance};
use puzzlelab::lab::compare::{self, Case, Origins};
use puzzlelab::puzzle::{ByteSize, PuzzleError, quoted};

use crate::error::{Failure, Result, require};

pub type AnyPuzzle = Arc<dyn Instance>;

/// Puzzle files, and what their readers have passed over.
#[derive(Default)]
pub struct Disk {
    pub notes: Vec<String>,
}

impl Files for Disk {
    type Error = Failure;

    fn exists(&self, path: &str) -> bool {
        at_home(path).exists()
    }

    fn name(&self, path: &str) -> String {
        path.replace(char::is_control, "\u{fffd}")
    }

    fn read(&mut self, path: &str) -> Result<String> {
        read_file(&at_home(path), MAX_PUZZLE_FILE)
    }

    fn note(&mut self, path: &str, note: &str) {
        self.notes.push(format!("{}: {note}", self.name(path)));
    }
}

/// The text of a regular file. Nothing could interrupt the wait for a pipe.
pub fn read_file(path: &Path, limit: ByteSize) -> Result<String> {
    let read = || -> std::result::Result<_, ReadError> {
        let meta = fs::metadata(path)?;
        if !meta.is_file() {
            return Err(ReadError::NotText("a folder, a pipe or a device"));
        }
        read_text(File::open(path)?, Some(meta.len()), limit)
    };
    read().map_err(|cause| Failure::Bad(format!("cannot read {}: {cause}", path.display())))
}

/// The path, with a leading `~` read as a shell reads it.
fn at_home(path: &str) -> PathBuf {
    let expanded = path.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    expanded.unwrap_or_else(|| path.into())
}

/// The one puzzle that `line` names.
pub fn one(line: &str, disk: &mut Disk) -> Result<AnyPuzzle> {
    let typed = split(line).and_then(|words| match &words.specs[..] {
        [spec] => words.kind.build(spec, &words.options(), disk),
        _ => Err(Failure::Bad(format!(
            "unexpected word {}: give one size or file, and put a path with spaces in quotes",
            quoted(&words.specs[1])
        ))),
    });
    typed.or_else(|failure| stored(line, failure))
}

/// The puzzles that `line` names, by sizes, ranges, files and patterns of files.
pub fn several(line: &str, disk: &mut Disk, origins: &mut Origins) -> Result<Vec<Case<AnyPuzzle>>> {
    let typed = split(line).and_then(|words| {
        let specs = words.specs.iter().flat_map(|spec| matching(spec)).collect_vec();
        let specs = specs.iter().map(String::as_str).collect_vec();
        let options = words.options();
        compare::cases(
            words.kind,
            &specs,
            &options,
            &mut origins.noting(disk, words.kind, &options),
        )
    });
    let case = |puzzle| vec![Case { puzzle, file: None, range: None }];
    typed.or_else(|failure| stored(line, failure).map(case))
}

fn split(line: &str) -> Result<PuzzleWords> {
    // On Windows a backslash is part of a path, and escapes nothing.
    let words = shlex::split(&line.replace('\\', if cfg!(windows) { r"\\" } else { r"\" }));
    let words = words.ok_or_else(|| Failure::Bad(format!("{} has an open quote", quoted(line))))?;
    require(!words.is_empty(), "the puzzle is empty: give its words, such as 'queens 8'")?;
    PuzzleWords::read(&words).map_err(Failure::Bad)
}

/// The files that fit a pattern. As in a shell, a word that fits none stays as it is.
fn matching(spec: &str) -> Vec<String> {
    let path = at_home(spec);
    let is_pattern = spec.contains(['*', '?', '[']) && !path.exists();
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..Default::default() };
    let paths = is_pattern.then(|| glob::glob_with(&path.to_string_lossy(), options).ok());
    let paths = paths.flatten().into_iter().flatten().flatten();
    let found = paths.map(|path| path.to_string_lossy().into_owned()).collect_vec();
    if found.is_empty() { vec![spec.to_owned()] } else { found }
}

/// The puzzle, if `line` has a file's content in that file's place, as `to_text` writes it.
///
/// The name of a missing file would pass for a graph of one vertex, or a cover of one item. So
/// unless a word is plainly content, `failure` stands.
fn stored(line: &str, failure: Failure) -> Result<AnyPuzzle> {
    let mut words = line.split_whitespace();
    let (kind, spec) = (words.next().and_then(families::kind), words.next().unwrap_or_default());
    let has_sizes = kind.is_some_and(|kind| kind.size_help.is_some());
    let is_numbers = spec.split("..").all(|end| end.parse::<u32>().is_ok());
    let is_list = spec.contains(',') && !spec.replace("..", "").contains(['.', '/']);
    let is_content = line.contains(';') || !has_sizes && (is_numbers || is_list);
    match families::parse(line) {
        Ok(puzzle) if is_content || has_sizes && puzzle.to_text() == line.trim() => Ok(puzzle),
        Err(PuzzleError::Text(word)) if word.starts_with("--") => Err(failure),
        Err(error) if is_content && kind.is_some() => Err(error.into()),
        _ => Err(failure),
    }
}
