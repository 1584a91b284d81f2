//! Native algorithms for tours of at least two places.

pub(crate) mod auto;
pub(crate) mod construct;
pub(crate) mod frontier;
mod local;
pub(crate) mod magic;
mod portfolio;
mod problem;
mod quotient;
pub(crate) mod refute;
pub(crate) mod search;
mod side_constraints;
pub(crate) mod walk;
