//! Puzzles as propositional formulas: encodings, solvers, DIMACS and checked proofs.
//!
//! The `sat` [engine](crate::engine::Engine::Sat) solves, lists and counts with a [`Config`]. This
//! module also lets formulas leave the lab and answers come back: [`encode`] writes one, [`Export`]
//! reads it and decodes a solver's models, and [`certify`] proves that there are no more solutions.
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

mod adder;
mod answer;
mod cardinality;
mod cnf;
mod comment;
mod config;
mod cube;
mod decode;
mod dimacs;
mod encoding;
mod error;
mod lemma;
mod proof;
mod queens;
mod scheme;
mod search;
mod size;
mod solver;
mod tour;

pub use answer::Claim;
pub use config::Config;
pub use decode::ModelVisitor;
pub(crate) use decode::spelt;
pub use dimacs::{Export, FORMAT_VERSION, encode};
pub use encoding::Encoding;
pub use error::Error;
pub use proof::{Certificate, Certified, certify, recheck};
pub(crate) use search::search;
pub use size::MAX_CLAUSES;
