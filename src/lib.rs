//! N-queens, leaper tours and exact covers such as Sudoku, solved by native search and by SAT.
//!
//! Describe a [`Puzzle`](puzzle::Puzzle), pick an [`Engine`](engine::Engine), and run it within a
//! [`Budget`](puzzle::Budget). Every solution has passed [`check`] by the time you see it.
//!
//! ```
//! use puzzlelab::engine::Run;
//! use puzzlelab::puzzle::{Budget, Puzzle};
//!
//! let puzzle: Puzzle = "queens 8".parse()?;
//! let answer = Run::new(&puzzle, "textbook".parse()?).count(&Budget::default())?;
//! assert_eq!(answer.count, Some(92u32.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library never prints or exits.

mod board;
pub mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod cover;
pub mod engine;
pub mod families;
pub mod format;
mod graph;
pub mod instance;
pub mod lab;
#[doc(hidden)]
pub mod os;
pub mod puzzle;
pub mod report;
mod run;
pub mod sat;
