//! The part of `sat` that takes a puzzle: exports, their models, and certificates.

pub(crate) mod certify;
pub(crate) mod decode;
pub(crate) mod export;
pub(crate) mod recheck;
pub(crate) mod size;
