//! Reading and checking DRAT proofs, and writing them as LRAT.

pub(crate) mod drat;
mod hints;
mod lrat;
mod reader;
