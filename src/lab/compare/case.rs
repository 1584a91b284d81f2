//! The puzzles of a comparison, from sizes, ranges and files.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::board::quoted;
use crate::instance::{AsInstance, BuildError, Files, Instance, Kind};
use crate::puzzle::Puzzle;

/// The most puzzles in a comparison.
const MOST_CASES: usize = 10_000;

/// A puzzle of a comparison.
#[derive(Clone, Debug)]
pub struct Case<P = Puzzle> {
    /// The puzzle.
    pub puzzle: P,
    /// The file that it came from, and its number where that holds several: `hard.txt #3`.
    pub file: Option<String>,
    /// A number that the sizes of one range share. They come in rising order.
    pub range: Option<usize>,
}

impl Case {
    /// A puzzle that is from no file and in no range.
    pub fn new(puzzle: Puzzle) -> Self {
        Case { puzzle, file: None, range: None }
    }

    /// Its [heading](Case::heading).
    pub fn label(&self) -> String {
        self.heading()
    }
}

impl<P: AsInstance> Case<P> {
    /// Its kind with its size or file, such as `tour 6x6`: what sets it apart from the other cases.
    pub fn heading(&self) -> String {
        let puzzle = self.puzzle.instance();
        format!("{} {}", puzzle.kind(), self.file.clone().unwrap_or_else(|| puzzle.size_label()))
    }
}

/// The puzzles that `specs` name: sizes, ranges such as `4..12`, and files.
///
/// The other arguments are those of [`Kind::build`]. A fault in any puzzle is found before the first run.
pub fn cases<F: Files>(
    kind: &Kind,
    specs: &[&str],
    options: &[(&str, &str)],
    files: &mut F,
) -> Result<Vec<Case<Arc<dyn Instance>>>, F::Error> {
    let mut cases = Vec::new();
    for (index, &spec) in specs.iter().enumerate() {
        let may_be_range = kind.size_help.is_some() && !(kind.is_size)(spec);
        let sizes = if may_be_range { range(spec, files)? } else { None };
        let too_many = || BuildError::TooMany { spec: quoted(spec), limit: MOST_CASES };
        let Some(sizes) = sizes else {
            let file = kind.is_file(spec, files).then(|| files.name(spec));
            let puzzles = kind.build_all(spec, options, files)?;
            let count = puzzles.len();
            if cases.len() + count > MOST_CASES {
                return Err(too_many().into());
            }
            cases.extend((1..).zip(puzzles).map(|(nth, puzzle)| {
                let part = |file: String| if count > 1 { format!("{file} #{nth}") } else { file };
                Case { puzzle, file: file.clone().map(part), range: None }
            }));
            continue;
        };
        if cases.len() + sizes.size_hint().0 > MOST_CASES {
            return Err(too_many().into());
        }
        for size in sizes {
            let puzzle = kind.of_size(&size.to_string(), options).map_err(|error| {
                BuildError::InRange { size, range: spec.to_owned(), source: Box::new(error) }
            })?;
            cases.push(Case { puzzle, file: None, range: Some(index) });
        }
    }
    Ok(cases)
}

/// The sizes of `spec`, if it is a range. One that is mistyped is an error, unless a file has that name.
fn range(spec: &str, files: &impl Files) -> Result<Option<RangeInclusive<u32>>, BuildError> {
    let Some((first, last)) = spec.split_once("..") else { return Ok(None) };
    match (first.parse(), last.strip_prefix('=').unwrap_or(last).parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(Some(first..=last)),
        _ if spec.contains('/') || spec != ".." && files.exists(spec) => Ok(None),
        _ => Err(BuildError::Range(quoted(spec))),
    }
}
