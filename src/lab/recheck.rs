//! Checking all of a certificate: its formula, its proof, and the solutions that it names.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use crate::families;
use crate::instance::Instance;
use crate::instance::checker::Checker;
use crate::run::Budget;
use crate::sat::proof::drat::Lrat;
use crate::sat::puzzles::recheck::{check_folder, check_readers};
use crate::sat::{Certificate, Error};

type Rechecked = Result<Certificate<Arc<dyn Instance>>, Error>;

/// Checks the certificate in `folder`. If it holds, its puzzle has exactly the solutions that it
/// names. If it does not, the error is [`Error::Rejected`].
pub fn recheck(folder: &Path, budget: &Budget) -> Rechecked {
    check_solutions(check_folder(folder, families::parse, None, budget)?)
}

/// As [`recheck`], and writes the proof to `lrat` as text LRAT. After an error, discard what was written.
pub fn recheck_to_lrat(folder: &Path, lrat: &mut dyn Write, budget: &Budget) -> Rechecked {
    let lrat = Lrat { out: lrat, scratch: &std::env::temp_dir() };
    check_solutions(check_folder(folder, families::parse, Some(lrat), budget)?)
}

/// As [`recheck`], from readers of the certificate's two files.
pub fn recheck_from(formula: impl Read, proof: impl Read, budget: &Budget) -> Rechecked {
    check_solutions(check_readers(formula, proof, families::parse, budget)?)
}

fn check_solutions(certificate: Certificate<Arc<dyn Instance>>) -> Rechecked {
    let mut checker = Checker::of(&*certificate.puzzle);
    for solution in &certificate.solutions {
        let wrong = |fault| Error::Rejected(format!("it names a wrong solution: {fault}"));
        checker.check(solution).map_err(wrong)?;
    }
    Ok(certificate)
}
