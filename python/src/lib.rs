//! `puzzlelab._native`: the library, as the Python package calls it.
//!
//! The package beside this crate has the public names, defaults and docstrings. Reports reach it as
//! the JSON and HTML that the command writes.

mod check;
mod command;
mod compare;
mod engine;
mod error;
mod formula;
mod head_start;
mod limits;
mod listing;
mod puzzle;
mod search;
mod solution;
mod trace;
mod words;
mod worker;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::check::{audit, verify};
    #[pymodule_export]
    use crate::command::main;
    #[pymodule_export]
    use crate::compare::compare;
    #[pymodule_export]
    use crate::engine::Engine;
    #[pymodule_export]
    use crate::formula::{Decoder, encode};
    #[pymodule_export]
    use crate::limits::Limits;
    #[pymodule_export]
    use crate::listing::Listing;
    #[pymodule_export]
    use crate::puzzle::{Puzzle, puzzles};
    #[pymodule_export]
    use crate::search::{count, solve};
    #[pymodule_export]
    use crate::solution::Found;
    #[pymodule_export]
    use crate::trace::trace;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
