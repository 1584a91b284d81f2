//! Puzzles as propositional formulas: encodings, solvers, DIMACS, OPB and checked proofs.
//!
//! The `sat` [engine](crate::engine::Engine::Sat) solves, lists and counts with a [`Config`]. This
//! module also lets formulas leave the lab and answers come back: [`encode`] writes one, [`Export`]
//! reads it and decodes a solver's models, and [`certify`] proves that there are no more solutions.
//! The solutions that come back have yet to be checked: [`lab::decode`](crate::lab::decode) and
//! [`lab::recheck`](crate::lab::recheck) do that too.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use puzzlelab::puzzle::Budget;
//! use puzzlelab::sat::{self, Encoding, Export};
//!
//! let (budget, mut file) = (Budget::default(), Vec::new());
//! sat::encode(&"queens 4".parse()?, Encoding::Pairwise, &mut file, &budget)?;
//!
//! let export = Export::parse(std::str::from_utf8(&file)?, &budget)?;
//! let mut solutions = Vec::new();
//! export.decode("s SATISFIABLE\nv 2 8 9 15 0", &budget, &mut |solution, _line| {
//!     solutions.push(solution.to_vec());
//!     ControlFlow::Continue(())
//! })?;
//! assert_eq!(solutions, [[1, 3, 0, 2]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here uses the native engines or the checker, so their agreement with it is evidence.

pub(crate) mod cnf;
pub(crate) mod config;
pub(crate) mod dimacs;
pub(crate) mod encoding;
pub(crate) mod error;
mod opb;
pub(crate) mod proof;
pub(crate) mod puzzles;
pub(crate) mod search;
pub(crate) mod solver;

pub use config::{Config, Setup};
pub use dimacs::answer::Claim;
pub use encoding::Encoding;
pub use error::Error;
pub use puzzles::certify::{Certified, certify, certify_to};
pub use puzzles::decode::ModelVisitor;

pub use puzzles::export::{
    Export, FORMAT_VERSION, encode, encode_instance, encode_opb, export_encodings,
};
pub use puzzles::recheck::{Certificate, recheck};
pub use puzzles::size::MAX_CLAUSES;
pub use solver::interface::Capabilities;
pub use solver::named::NamedSolver;

pub use crate::os::CommandError;
