//! SAT solvers behind one interface: add clauses, and ask for a model.

pub(crate) mod backend;
pub(crate) mod builtin;
#[cfg(feature = "cadical")]
mod cadical;
pub(crate) mod interface;
mod monitor;
pub(crate) mod named;
mod outside;
pub(crate) mod program;
mod skim;
pub(crate) mod taught;
