//! The installed solvers that the lab knows by name, and how each one is called.

use std::path::Path;

use super::interface::Capabilities;

/// The name or path of an installed solver.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Program<'a>(pub &'a str);

impl<'a> Program<'a> {
    pub fn capabilities(self) -> Capabilities {
        // Their builds have names such as `minisat_static` and `glucose-4.2`.
        let name = self.stem().to_ascii_lowercase();
        Capabilities {
            lists_models: self.listing_options().is_some(),
            result_file: name.starts_with("minisat") || name.starts_with("glucose"),
            ..Capabilities::default()
        }
    }

    /// The options with which it gives one model.
    pub fn solving_options(self) -> &'static [&'static str] {
        // Parallel Glucose leaves its result file empty, but prints a model if asked to.
        if Path::new(self.0).ends_with("glucose-syrup") { &["-model"] } else { &[] }
    }

    /// The options with which it prints every model, if it can.
    pub fn listing_options(self) -> Option<&'static [&'static str]> {
        match self.stem() {
            "clasp" => Some(&["-n", "0"]),
            "picosat" => Some(&["--all"]),
            "cryptominisat5" => Some(&["--verb", "0", "--maxsol", "4000000000"]),
            _ => None,
        }
    }

    fn stem(self) -> &'a str {
        Path::new(self.0).file_stem().and_then(|stem| stem.to_str()).unwrap_or(self.0)
    }
}
