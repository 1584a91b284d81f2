//! Tours of boards and graphs.

pub(crate) mod native;
