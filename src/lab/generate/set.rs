//! Many random puzzles, written to a folder all together or not at all.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::path::Path;
use std::{fs, io};

use itertools::Itertools;

use super::error::GenerateError;
use super::model::Model;
use crate::board::quoted;
use crate::instance::words::{MOST_PUZZLES, ends};
use crate::os::TempFolder;
use crate::run::Budget;

/// The greatest number that a file's name has room for.
const LAST_NUMBER: u32 = 999_999;
/// The most squares, queens, diagonals, edges or clauses in all the files: a few gigabytes.
const MOST_IN_ALL: u64 = 200_000_000;

/// The puzzles of a model with each of some numbers, for each of some values of K.
#[derive(Clone, Debug)]
pub struct Set {
    model: Model,
    values: Vec<u64>,
    numbers: RangeInclusive<u32>,
}

impl Set {
    /// `values` is one K or a range such as `6..22`, of which every `step`-th is taken.
    pub fn new(
        model: Model,
        values: &str,
        step: NonZeroU32,
        numbers: RangeInclusive<u32>,
    ) -> Result<Self, GenerateError> {
        let (first, last) = ends(values).unwrap_or((values, values));
        let range = first.parse::<u64>().ok().zip(last.parse::<u64>().ok());
        let Some((first, last)) = range.filter(|(first, last)| first <= last) else {
            let parameter = model.generator.parameter;
            return Err(GenerateError::Values { parameter, text: quoted(values) });
        };
        model.allow(last - (last - first) % u64::from(step.get()))?;
        let values = (first..=last).step_by(step.get() as usize).collect_vec();
        let within = |amount: u64, things: &str, limit: u64| match amount <= limit {
            true => Ok(()),
            false => Err(GenerateError::TooMany { things: things.to_owned(), limit }),
        };
        let count = numbers.size_hint().0 as u64;
        within(count * values.len() as u64, "files", MOST_PUZZLES as u64)?;
        within((*numbers.end()).into(), "for the number of the last puzzle", LAST_NUMBER.into())?;
        let bulk = values.iter().map(|&value| value.max(model.extent.area.into())).sum::<u64>();
        within(count * bulk, "squares, edges or clauses in all the files", MOST_IN_ALL)?;
        Ok(Set { model, values, numbers })
    }

    /// The K and the number of each puzzle, in the order of their files' names.
    pub fn members(&self) -> Vec<(u64, u32)> {
        self.values.iter().copied().cartesian_product(self.numbers.clone()).collect()
    }

    /// Writes the files that `folder` lacks, and returns how many those are. The folder is made if need be.
    ///
    /// If a puzzle cannot be made, or its name is that of a file with other content, nothing is written.
    pub fn save(&self, folder: &Path, budget: &Budget) -> Result<usize, GenerateError> {
        let failure = |source| GenerateError::Write { path: folder.to_owned(), source };
        if folder.ancestors().any(Path::is_file) {
            return Err(failure(io::Error::other("it must be a folder, and a file is in its way")));
        }
        let (drafts, members) = (TempFolder::near(folder).map_err(failure)?, self.members());
        let mut names = Vec::new();
        budget.progress.begin(members.len() as u64);
        // The greatest K comes first, as it is the likeliest to fail.
        for &(value, number) in members.iter().rev() {
            budget.check()?;
            let (name, text) =
                (self.model.file_name(value, number), self.model.text(value, number)?);
            let path = folder.join(&name);
            if path.symlink_metadata().is_err() {
                fs::write(drafts.join(&name), text).map_err(failure)?;
                names.push(name);
            } else if !holds(&path, &text) {
                return Err(GenerateError::Exists(path));
            }
            budget.progress.advance(1);
        }
        fs::create_dir_all(folder).map_err(failure)?;
        for (moved, name) in names.iter().enumerate() {
            if let Err(error) = fs::rename(drafts.join(name), folder.join(name)) {
                names[..moved].iter().for_each(|name| drop(fs::remove_file(folder.join(name))));
                return Err(failure(error));
            }
        }
        Ok(names.len())
    }
}

/// Whether `path` is a plain file with just this text.
fn holds(path: &Path, text: &str) -> bool {
    path.metadata().is_ok_and(|meta| meta.is_file() && meta.len() == text.len() as u64)
        && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}
