//! Reading and checking DRAT proofs.

pub(crate) mod drat;
mod reader;
