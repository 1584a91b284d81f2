//! Queens as a formula.

mod encodings;
mod scheme;
