//! The puzzles of a comparison, from sizes, ranges and files.

use std::sync::Arc;

use crate::board::quoted;
use crate::instance::words::MOST_PUZZLES;
use crate::instance::{AsInstance, BuildError, Files, Instance, Kind};
use crate::puzzle::Puzzle;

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

/// The puzzles that `specs` name: sizes, ranges such as `4..12` or `3x10..3x40`, and files.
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
        if let Some(terms) = kind.build_range(spec, options, files)? {
            let case = |(_, puzzle)| Case { puzzle, file: None, range: Some(index) };
            cases.extend(terms.into_iter().map(case));
        } else {
            let file = kind.is_file(spec, files).then(|| files.name(spec));
            let puzzles = kind.build_all(spec, options, files)?;
            let count = puzzles.len();
            cases.extend((1..).zip(puzzles).map(|(nth, puzzle)| {
                let part = |file: String| if count > 1 { format!("{file} #{nth}") } else { file };
                Case { puzzle, file: file.clone().map(part), range: None }
            }));
        }
        if cases.len() > MOST_PUZZLES {
            return Err(BuildError::TooMany { spec: quoted(spec), limit: MOST_PUZZLES }.into());
        }
    }
    Ok(cases)
}
