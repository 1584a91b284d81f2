//! N-queens.

pub(crate) mod files;
pub(crate) mod native;
pub(crate) mod puzzle;
pub(crate) mod rules;
