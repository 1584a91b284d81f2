//! The installed solvers that the lab knows by name, and how each one is called.

use std::ffi::OsString;
use std::path::Path;

use super::interface::Capabilities;
use super::named::{CNF, RESULT, SEED};
use crate::os::Template;

/// An installed solver.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Program<'a> {
    /// Its name or path, or the name of its `command`.
    pub name: &'a str,
    pub command: Option<&'a Template>,
}

impl<'a> Program<'a> {
    pub fn capabilities(self) -> Capabilities {
        // Their builds have names such as `minisat_static` and `glucose-4.2`.
        let name = self.stem().to_ascii_lowercase();
        let is_minisat = name.starts_with("minisat") || name.starts_with("glucose");
        Capabilities {
            lists_models: self.listing_options().is_some(),
            result_file: is_minisat || self.has(RESULT),
            ..Capabilities::default()
        }
    }

    /// The file that is run.
    pub fn path(self) -> &'a str {
        self.command.map_or(self.name, |command| &command.words()[0])
    }

    /// The program and its arguments. A file that it needs and that its command does not place comes last.
    pub fn words(self, options: &[&str], cnf: &Path, result: &Path, seed: u64) -> Vec<OsString> {
        let values = [(CNF, cnf.into()), (RESULT, result.into()), (SEED, seed.to_string().into())];
        let mut words = self.command.map_or(vec![self.name.into()], |c| c.fill(&values));
        words.splice(1..1, options.iter().map(Into::into));
        words.extend((!self.has(CNF)).then(|| cnf.into()));
        words.extend((self.capabilities().result_file && !self.has(RESULT)).then(|| result.into()));
        words
    }

    /// The options with which it gives one model.
    pub fn solving_options(self) -> &'static [&'static str] {
        // Parallel Glucose leaves its result file empty, but prints a model if asked to.
        if Path::new(self.path()).ends_with("glucose-syrup") { &["-model"] } else { &[] }
    }

    /// The options with which it prints every model, if it can. They might contradict a command's own.
    pub fn listing_options(self) -> Option<&'static [&'static str]> {
        match self.stem() {
            _ if self.command.is_some() => None,
            "clasp" => Some(&["-n", "0"]),
            "picosat" => Some(&["--all"]),
            "cryptominisat5" => Some(&["--verb", "0", "--maxsol", "4000000000"]),
            _ => None,
        }
    }

    fn has(self, placeholder: &str) -> bool {
        self.command.is_some_and(|command| command.has(placeholder))
    }

    fn stem(self) -> &'a str {
        let path = self.path();
        Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or(path)
    }
}
