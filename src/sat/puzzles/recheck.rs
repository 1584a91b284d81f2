//! Checking a certificate from its two files alone.
//!
//! The formula is built again from the puzzle and from the lemmas and solutions that its comments
//! name, and must be the file's, clause for clause. Then the proof must refute the file's clauses.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use super::additions::Additions;
use super::encodings::{parse_name, scheme};
use super::export::{Export, ParsePuzzle};
use crate::format::archive::{self, Packing};
use crate::format::text::{MAX_FILE, read_text};
use crate::instance::AsInstance;
use crate::puzzle::Puzzle;
use crate::run::Budget;
use crate::sat::cnf::{Cnf, Formula};
use crate::sat::error::{Error, Result};
use crate::sat::proof::drat::{self, Lrat};

/// The name of a certificate's formula.
pub(super) const FORMULA: &str = "formula.cnf";
/// The name of its refutation.
pub(super) const PROOF: &str = "proof.drat";
/// The name of the same refutation with hints, which the lab writes but does not read.
pub(super) const LRAT: &str = "proof.lrat";
/// The bytes of a proof that are read at a time. The first of them tell text from binary.
const PROOF_BUFFER: usize = 1 << 20;

/// A certificate that holds: the puzzle has no solutions but those that it blocks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Certificate<P = Puzzle> {
    /// Where its files are. The path is empty if they came from readers or went to writers.
    pub folder: PathBuf,
    /// The puzzle.
    pub puzzle: P,
    /// The solutions that the formula blocks. The refutation does not show that they are solutions.
    pub solutions: Vec<Vec<u32>>,
    /// The clauses of the formula.
    pub clauses: u64,
    /// The cuts, colourings and other lemmas among them, each of which was derived again.
    pub lemmas: u64,
    /// The clauses that the refutation adds.
    pub steps: u64,
    /// The names of the formula and of the proof that were checked.
    pub(super) names: Box<[String; 2]>,
}

impl Certificate {
    /// The names of the files that a certificate's folder must have.
    pub const FILES: [&str; 2] = [FORMULA, PROOF];
    /// The name of the LRAT proof that the lab writes beside them, for verified checkers.
    pub const LRAT_FILE: &str = LRAT;
}

impl<P> fmt::Display for Certificate<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [formula, proof] = self.names.each_ref().map(|name| self.folder.join(name));
        write!(f, "proved and checked: {} refutes {} ", proof.display(), formula.display())?;
        write!(f, "(clauses {}, lemmas {}, proof steps {})", self.clauses, self.lemmas, self.steps)
    }
}

/// Checks the certificate in `folder`.
///
/// [`lab::recheck`](crate::lab::recheck) also checks the solutions that it names.
pub fn recheck(folder: &Path, budget: &Budget) -> Result<Certificate> {
    check_folder(folder, str::parse, None, budget)
}

/// The names that a certificate's file may have. The first that exists is read.
pub(crate) fn names_of(plain: &str) -> impl Iterator<Item = String> + use<> {
    let packed = Packing::ALL.map(|packing| format!("{plain}.{}", packing.extension()));
    [plain.to_owned()].into_iter().chain(packed)
}

/// Checks the certificate in `folder`. If it holds, `lrat` gets its proof as LRAT.
pub(crate) fn check_folder<P: AsInstance>(
    folder: &Path,
    parse: ParsePuzzle<P>,
    lrat: Option<Lrat>,
    budget: &Budget,
) -> Result<Certificate<P>> {
    let names = Certificate::FILES.map(|plain| {
        names_of(plain).find(|name| folder.join(name).exists()).unwrap_or_else(|| plain.to_owned())
    });
    let [formula, proof] = names.each_ref().map(|name| File::open(folder.join(name)));
    check(folder, names, formula, proof, parse, lrat, budget)
}

/// Checks a certificate that is in no folder.
pub(crate) fn check_readers<P: AsInstance>(
    formula: impl Read,
    proof: impl Read,
    parse: ParsePuzzle<P>,
    budget: &Budget,
) -> Result<Certificate<P>> {
    let names = Certificate::FILES.map(str::to_owned);
    check(Path::new(""), names, Ok(formula), Ok(proof), parse, None, budget)
}

/// Checks a certificate's two files, which messages place in `folder`. A proof that could not be
/// opened matters only if the formula is right.
fn check<P: AsInstance>(
    folder: &Path,
    names: [String; 2],
    formula: io::Result<impl Read>,
    proof: io::Result<impl Read>,
    parse: ParsePuzzle<P>,
    lrat: Option<Lrat>,
    budget: &Budget,
) -> Result<Certificate<P>> {
    let [reading_formula, reading_proof] =
        names.each_ref().map(|name| format!("cannot read {}", folder.join(name).display()));
    let unreadable =
        |problem: &dyn fmt::Display| Error::Unusable(format!("{reading_formula}: {problem}"));
    let formula = formula.map_err(Error::io(&reading_formula))?;
    let text = read_text(formula, None, MAX_FILE).map_err(|error| unreadable(&error))?;
    let export = Export::read(&text, parse, parse_name, budget).map_err(|error| match error {
        Error::Stopped(_) => error,
        _ => unreadable(&error),
    })?;
    let scheme = scheme(export.instance(), export.encoding_name(), budget)?;
    let mut additions = Additions::parse(&text, export.instance(), &*scheme)?;

    let mut derived = Cnf::default();
    let mut formula = Formula::new(scheme.own().len(), &mut derived, budget);
    additions.build(&mut formula)?;
    let variables = formula.variables;
    if derived != export.cnf {
        let same = derived.iter().zip(export.cnf.iter()).take_while(|(a, b)| a == b).count();
        return Err(Error::Rejected(format!(
            "clause {} of the formula is not the one that the rules and its comments give",
            same + 1
        )));
    }

    let steps = read_proof(proof, &reading_proof, budget, |proof| {
        drat::check(&export.cnf, variables, proof, lrat, budget)
    })?;
    let solutions = additions.blocked.iter().flat_map(|choice| scheme.solutions(choice)).collect();
    let lemmas = additions.lemmas.as_ref().map_or(0, |lemmas| lemmas.count() as u64);
    let (folder, clauses) = (folder.to_owned(), derived.len() as u64);
    drop(additions);
    drop(scheme);
    Ok(Certificate {
        folder,
        puzzle: export.puzzle,
        solutions,
        clauses,
        lemmas,
        steps,
        names: names.into(),
    })
}

/// Lets `check` read a proof, which may be an archive. `reading` begins the message of a failure.
fn read_proof(
    proof: io::Result<impl Read>,
    reading: &str,
    budget: &Budget,
    check: impl FnOnce(BufReader<&mut dyn Read>) -> Result<u64>,
) -> Result<u64> {
    let (mut proof, is_archive) = proof.and_then(archive::contents).map_err(Error::io(reading))?;
    let mut head = Vec::new();
    proof.by_ref().take(PROOF_BUFFER as u64).read_to_end(&mut head).map_err(Error::io(reading))?;
    let mut proof = Cursor::new(head).chain(proof);
    let verdict = check(BufReader::with_capacity(PROOF_BUFFER, &mut proof));
    // The check may end early, but only the end of an archive shows that it is whole.
    if is_archive && matches!(verdict, Ok(_) | Err(Error::Rejected(_))) {
        let mut piece = vec![0; PROOF_BUFFER];
        while proof.read(&mut piece).map_err(Error::io(reading))? > 0 {
            budget.check()?;
        }
    }
    verdict
}
