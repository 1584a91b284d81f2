//! Queens as a formula.

pub(crate) mod scheme;
