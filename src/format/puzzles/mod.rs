//! What the readers of puzzle files share. The content tells the format, never the file's name.
//!
//! Every part of a file is used, or named in a note, or the cause of an error.

pub(crate) mod drawing;
pub(crate) mod graphs;
pub(crate) mod notes;
pub(crate) mod shape;
