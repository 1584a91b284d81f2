//! DPLL and CDCL as they are taught, short enough to read in class.
//!
//! Read `trail`, `watches` and `dpll` first, and then `analyze`, `activity` and `cdcl`. A trace is
//! the same search with an observer.

mod activity;
mod analyze;
mod cdcl;
mod dpll;
mod state;
mod step;
mod trail;
mod watches;

pub(crate) use cdcl::Cdcl;
pub(crate) use dpll::Dpll;
pub(crate) use step::{SolverObserver, SolverStep, Source};
