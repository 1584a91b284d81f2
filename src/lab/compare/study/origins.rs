//! How the files of a comparison were generated, as the files themselves say.

use std::collections::HashMap;

use crate::instance::{Files, Kind};
use crate::lab::compare::case::Case;
use crate::lab::generate::Origin;

/// The [`Origin`] of each generated file, by the file's name.
#[derive(Clone, Debug, Default)]
pub struct Origins(HashMap<String, Origin>);

impl Origins {
    /// `files`, but noting the origin of each one that is read.
    ///
    /// The model is named for `kind`, as a random graph may serve for a colouring. Where one of the
    /// puzzle's `options` is the parameter, as `--diagonals` may be, its value holds.
    pub fn noting<F: Files>(
        &mut self,
        files: &mut F,
        kind: &Kind,
        options: &[(&str, &str)],
    ) -> impl Files<Error = F::Error> {
        Noting { origins: self, files, kind: kind.name, options }
    }

    /// How the puzzle's file was generated, if it was.
    pub fn of<P>(&self, case: &Case<P>) -> Option<&Origin> {
        self.0.get(case.file.as_ref()?)
    }
}

struct Noting<'a, 'b, 'c, F> {
    origins: &'a mut Origins,
    files: &'b mut F,
    kind: &'static str,
    options: &'c [(&'c str, &'c str)],
}

impl<F: Files> Files for Noting<'_, '_, '_, F> {
    type Error = F::Error;

    fn exists(&self, path: &str) -> bool {
        self.files.exists(path)
    }

    fn name(&self, path: &str) -> String {
        self.files.name(path)
    }

    fn read(&mut self, path: &str) -> Result<String, F::Error> {
        let text = self.files.read(path)?;
        if let Some(mut origin) = Origin::of(&text) {
            let size = origin.model.split_once(' ').map_or("", |(_, size)| size);
            origin.model = format!("{} {size}", self.kind);
            let given = self.options.iter().find(|(name, _)| *name == origin.parameter);
            origin.value = given.and_then(|(_, value)| value.parse().ok()).unwrap_or(origin.value);
            self.origins.0.insert(self.name(path), origin);
        }
        Ok(text)
    }

    fn note(&mut self, path: &str, note: &str) {
        self.files.note(path, note);
    }
}
