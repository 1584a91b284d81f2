//! Seeded random puzzles, as files that record how they were made.
//!
//! ```
//! use puzzlelab::lab::generate::{Model, Origin};
//!
//! let kind = puzzlelab::families::kind("queens").unwrap();
//! let text = Model::new(kind, "18", "diagonals", 0)?.text(16, 1)?;
//! assert_eq!(Origin::of(&text).unwrap().value, 16);
//! assert_eq!(puzzlelab::format::read_queens(&text)?.size(), 18);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod model;
mod origin;
mod set;

pub use error::GenerateError;
pub use model::Model;
pub use origin::Origin;
pub use set::Set;
