//! Tours of boards and graphs.

pub(crate) mod files;
pub(crate) mod leaper;
pub(crate) mod names;
pub(crate) mod native;
pub(crate) mod network;
pub(crate) mod puzzle;
pub(crate) mod reduction;
pub(crate) mod rules;
