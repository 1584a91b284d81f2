//! N-queens.

pub(crate) mod native;
