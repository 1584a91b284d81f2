//! Is someone's own CNF an exact encoding of a puzzle?
//!
//! It is *sound* if every model spells a solution, and *complete* if every solution has a model.
//! Each "no" comes with a witness.
//!
//! ```
//! use puzzlelab::lab::audit::{Auditor, Status};
//! use puzzlelab::puzzle::Budget;
//!
//! let (puzzle, budget) = (puzzlelab::families::parse("queens 2")?, Budget::default());
//! let rows_and_columns = "p cnf 4 4\n1 2 0\n3 4 0\n-1 -3 0\n-2 -4 0\n";
//! let audit = Auditor::new(&*puzzle, None, &budget)?.audit(rows_and_columns, &budget)?;
//! assert_eq!((audit.status, audit.sound), (Status::Wrong, Some(false)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod auditor;
mod case;
mod completeness;
mod decide;
mod error;
mod infer;
mod propagator;
mod remarks;
mod report;
mod rule_book;
mod soundness;
mod witness;

pub use auditor::Auditor;
pub use error::Error;
pub use report::{Allowed, Audit, Lost, Status};
