//! Checking a certificate from its two files alone.
//!
//! The formula is built again from the puzzle and from the lemmas and solutions that its comments
//! name, and must be the file's, clause for clause. Then the proof must refute the file's clauses.

use std::fmt;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::export::Export;
use crate::families::tour::sat::LemmaWriter;
use crate::families::tour::sat::edges::lemma::Lemma;
use crate::format::{MAX_FILE, read_text};
use crate::puzzle::{Budget, Puzzle};
use crate::sat::cnf::{Cnf, Formula};
use crate::sat::dimacs::comment::comments;
use crate::sat::error::{Error, Result};
use crate::sat::proof::drat;
use crate::sat::search::scheme::{Choice, Scheme, scheme};

/// The name of a certificate's formula.
pub(super) const FORMULA: &str = "formula.cnf";
/// The name of its refutation.
pub(super) const PROOF: &str = "proof.drat";
/// The keyword of the comment that names a solution, ahead of the clause that blocks it.
const BLOCKED: &str = "solution";
/// The bytes of a proof that are read at a time. The first of them tell text from binary.
const PROOF_BUFFER: usize = 1 << 20;

/// A certificate that holds: the puzzle has no solutions but those that it blocks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Certificate {
    /// Where its files are.
    pub folder: PathBuf,
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The solutions that the formula blocks. The refutation does not show that they are solutions.
    pub solutions: Vec<Vec<u32>>,
    /// The clauses of the formula.
    pub clauses: u64,
    /// The cuts, colourings and other lemmas among them, each of which was derived again.
    pub lemmas: u64,
    /// The clauses that the refutation adds.
    pub steps: u64,
}

impl Certificate {
    /// The names of the files in a certificate's folder.
    pub const FILES: [&str; 2] = [FORMULA, PROOF];
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (formula, proof) = (self.folder.join(FORMULA), self.folder.join(PROOF));
        write!(f, "proved and checked: {} refutes {} ", proof.display(), formula.display())?;
        write!(f, "(clauses {}, lemmas {}, proof steps {})", self.clauses, self.lemmas, self.steps)
    }
}

/// What a certificate's formula adds to the encoding.
#[derive(Default)]
pub(super) struct Additions {
    pub lemmas: Vec<Lemma>,
    pub blocked: Vec<Choice>,
}

impl Additions {
    /// Writes the whole formula, each addition after a comment that names it.
    pub fn build(&self, puzzle: &Puzzle, scheme: &dyn Scheme, formula: &mut Formula) -> Result {
        scheme.constrain(formula)?;
        if let Some(edges) = scheme.lazy() {
            let mut writer = LemmaWriter::new(edges);
            for lemma in &self.lemmas {
                formula.comment(lemma.to_text(|v| edges.name_of(v)))?;
                writer.write(formula, lemma)?;
            }
        }
        for choice in &self.blocked {
            for solution in scheme.solutions(choice).iter().take(1) {
                formula.comment(format_args!("{BLOCKED} {}", solution_text(puzzle, solution)))?;
            }
            formula.clause(choice.iter().map(|&lit| !lit))?;
        }
        Ok(())
    }

    fn parse(text: &str, puzzle: &Puzzle, scheme: &dyn Scheme) -> Result<Self> {
        let mut additions = Additions::default();
        for (line, keyword, rest) in comments(text) {
            let unsound =
                || Error::Rejected(format!("line {line} of the formula names no valid {keyword}"));
            if keyword == BLOCKED {
                let choice = parse_solution(puzzle, &rest).and_then(|found| scheme.choice(&found));
                additions
                    .blocked
                    .push(choice.filter(|c| !scheme.solutions(c).is_empty()).ok_or_else(unsound)?);
            } else if Lemma::KEYWORDS.contains(&keyword) {
                let lemma = scheme.lazy().and_then(|edges| {
                    Lemma::parse(keyword, &rest, edges.order(), |name| edges.vertex(name))
                });
                additions.lemmas.push(lemma.ok_or_else(unsound)?);
            }
        }
        Ok(additions)
    }
}

fn solution_text(puzzle: &Puzzle, solution: &[u32]) -> String {
    match puzzle {
        Puzzle::Queens(_) => solution.iter().map(|column| column + 1).join(" "),
        Puzzle::Tour(tour) => solution.iter().map(|&place| tour.ground().word(place)).join(" "),
    }
}

fn parse_solution(puzzle: &Puzzle, text: &str) -> Option<Vec<u32>> {
    let item = |word: &str| match puzzle {
        Puzzle::Queens(_) => word.parse::<u32>().ok()?.checked_sub(1),
        Puzzle::Tour(tour) => tour.ground().parse_word(word).ok(),
    };
    let solution = text.split_whitespace().map(item).collect::<Option<Vec<_>>>()?;
    is_permutation(puzzle, &solution).then_some(solution)
}

/// Whether `solution` holds every column, or every place, once.
pub(super) fn is_permutation(puzzle: &Puzzle, solution: &[u32]) -> bool {
    let items = solution.iter().copied().sorted_unstable();
    match puzzle {
        Puzzle::Tour(tour) if tour.board().is_some() => {
            items.eq(tour.board().iter().flat_map(|board| board.cells()))
        }
        _ => items.eq(0..puzzle.solution_len() as u32),
    }
}

/// Checks the certificate in `folder`.
pub fn recheck(folder: &Path, budget: &Budget) -> Result<Certificate> {
    let reading = |name| format!("cannot read {}", folder.join(name).display());
    let open = |name| File::open(folder.join(name)).map_err(Error::io(reading(name)));
    let unreadable =
        |problem: &dyn fmt::Display| Error::Unusable(format!("{}: {problem}", reading(FORMULA)));
    let text = read_text(open(FORMULA)?, None, MAX_FILE).map_err(|error| unreadable(&error))?;
    let export = Export::parse(&text, budget).map_err(|error| match error {
        Error::Stopped(_) => error,
        _ => unreadable(&error),
    })?;
    let puzzle = export.puzzle();
    let scheme = scheme(puzzle, export.encoding(), budget)?;
    let additions = Additions::parse(&text, puzzle, &*scheme)?;

    let mut derived = Cnf::default();
    let mut formula = Formula::new(scheme.own().len(), &mut derived, budget);
    additions.build(puzzle, &*scheme, &mut formula)?;
    let variables = formula.variables;
    if derived != export.cnf {
        let same = derived.iter().zip(export.cnf.iter()).take_while(|(a, b)| a == b).count();
        return Err(Error::Rejected(format!(
            "clause {} of the formula is not the one that the rules and its comments give",
            same + 1
        )));
    }

    let proof = BufReader::with_capacity(PROOF_BUFFER, open(PROOF)?);
    Ok(Certificate {
        steps: drat::check(&export.cnf, variables, proof, budget)?,
        folder: folder.to_owned(),
        puzzle: puzzle.clone(),
        solutions: additions.blocked.iter().flat_map(|choice| scheme.solutions(choice)).collect(),
        clauses: derived.len() as u64,
        lemmas: additions.lemmas.len() as u64,
    })
}
