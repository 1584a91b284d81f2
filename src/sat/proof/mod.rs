//! Certificates: a formula and a DRAT refutation of it, which the lab checks from the files.

mod certify;
mod drat;
mod reader;
mod recheck;

pub use certify::{Certified, certify};
pub use recheck::{Certificate, recheck};

/// The name of a certificate's formula.
const FORMULA: &str = "formula.cnf";
/// The name of its refutation.
const PROOF: &str = "proof.drat";

impl Certificate {
    /// The names of the files in a certificate's folder.
    pub const FILES: [&str; 2] = [FORMULA, PROOF];
}
