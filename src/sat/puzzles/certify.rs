//! Proving that a puzzle has no solutions but some known ones, which may be none.
//!
//! The search runs with the known solutions blocked. If it finds no other, its final formula is
//! written out, and a fresh solver refutes that. The files are checked as drafts, and only then
//! reach their folder or their writers.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use super::additions::Additions;
use super::encodings::scheme;
use super::export::{self, ParsePuzzle};
use super::recheck::{Certificate, FORMULA, LRAT, PROOF, check_folder, check_readers};
use super::solve::enumerator;
use crate::families;
use crate::instance::{AsInstance, Instance};
use crate::os::TempFolder;
use crate::puzzle::Puzzle;
use crate::run::{Budget, Stats};
use crate::sat::cnf::{Formula, Sink};
use crate::sat::config::{Config, Setup};
use crate::sat::dimacs::write::write_clause;
use crate::sat::error::{Error, Result};
use crate::sat::proof::drat::Lrat;
use crate::sat::search::enumerator::Beyond;
use crate::sat::search::scheme::Scheme;
use crate::sat::solver::interface::SolveResult;

/// The end of an attempt at a certificate.
#[derive(Clone, Debug)]
pub enum Certified {
    /// There is no other solution. The files are written, and were checked.
    Proved(Certificate),
    /// This one is not among the known solutions. It has yet to be checked, and nothing is written.
    Missing(Vec<u32>),
}

/// What proves that there is no other solution, or else one that is not among the known ones.
type OrMissing<T> = std::result::Result<T, Vec<u32>>;

/// Proves that `puzzle` has no solutions but the `known` ones, or finds another.
///
/// `formula.cnf`, `proof.drat` and `proof.lrat` go into `folder`, which is created if need be. The
/// known solutions must be valid; they may repeat, and a circuit may start anywhere and run either way.
pub fn certify(
    puzzle: &Puzzle,
    config: &Config,
    known: impl IntoIterator<Item: AsRef<[u32]>>,
    folder: &Path,
    budget: &Budget,
    stats: &mut Stats,
) -> Result<Certified> {
    let (puzzle, setup) = (puzzle.instance(), &config.into());
    let proved = certify_in(puzzle, setup, known, folder, str::parse, budget, stats)?;
    Ok(proved.map_or_else(Certified::Missing, Certified::Proved))
}

/// As [`certify`], for a puzzle of any family.
pub(crate) fn certify_in<P: AsInstance>(
    puzzle: &dyn Instance,
    setup: &Setup,
    known: impl IntoIterator<Item: AsRef<[u32]>>,
    folder: &Path,
    parse: ParsePuzzle<P>,
    budget: &Budget,
    stats: &mut Stats,
) -> Result<OrMissing<Certificate<P>>> {
    let writing = || Error::io(format!("cannot write a certificate to {}", folder.display()));
    let scheme = scheme(puzzle, setup.encoding_for(puzzle), budget)?;
    // A bad folder should cost no search, and a puzzle with a solution should leave no folder.
    let drafts = TempFolder::near(folder).map_err(writing())?;
    let additions = match exhaust(puzzle, setup, &*scheme, known, budget, stats)? {
        Ok(additions) => additions,
        Err(missing) => return Ok(Err(missing)),
    };
    let create = |name| drafts.create(name).map_err(writing());
    let (mut formula, mut proof) = (create(FORMULA)?, create(PROOF)?);
    write(additions, setup, &mut formula, &mut proof, budget)?;
    for mut file in [formula, proof] {
        file.flush().map_err(writing())?;
    }
    let mut lrat = create(LRAT)?;
    let hinted = Lrat { out: &mut lrat, scratch: drafts.path() };
    let certificate = check_folder(drafts.path(), parse, Some(hinted), budget)?;
    lrat.into_inner().map_err(io::Error::from).map_err(writing())?;
    // An earlier LRAT proof goes first, so that it never lies beside the new formula.
    match fs::remove_file(folder.join(LRAT)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(writing()(error)),
        _ => {}
    }
    drafts.move_files(&[FORMULA, PROOF, LRAT], folder).map_err(writing())?;
    Ok(Ok(Certificate { folder: folder.to_owned(), ..certificate }))
}

/// As [`certify`], for a puzzle of any family, and with writers in place of a folder.
///
/// The inner error is a solution that is not among the `known` ones, and has yet to be checked.
/// The certificate is held in memory until it has passed its check, and only then written.
pub fn certify_to(
    puzzle: &dyn Instance,
    setup: &Setup,
    known: impl IntoIterator<Item: AsRef<[u32]>>,
    formula: &mut dyn Write,
    proof: &mut dyn Write,
    budget: &Budget,
    stats: &mut Stats,
) -> Result<OrMissing<Certificate<Arc<dyn Instance>>>> {
    let scheme = scheme(puzzle, setup.encoding_for(puzzle), budget)?;
    let additions = match exhaust(puzzle, setup, &*scheme, known, budget, stats)? {
        Ok(additions) => additions,
        Err(missing) => return Ok(Err(missing)),
    };
    let (mut cnf, mut drat) = (Vec::new(), Vec::new());
    write(additions, setup, &mut cnf, &mut drat, budget)?;
    let certificate = check_readers(&*cnf, &*drat, families::parse, budget)?;
    formula.write_all(&cnf).map_err(Error::io("cannot write the formula"))?;
    proof.write_all(&drat).map_err(Error::io("cannot write the proof"))?;
    Ok(Ok(certificate))
}

/// Searches with the `known` solutions blocked, until the additions leave the formula no model.
fn exhaust<'a>(
    puzzle: &'a dyn Instance,
    setup: &'a Setup,
    scheme: &'a dyn Scheme,
    known: impl IntoIterator<Item: AsRef<[u32]>>,
    budget: &'a Budget,
    stats: &mut Stats,
) -> Result<OrMissing<Additions<'a>>> {
    if setup.breaks_symmetry {
        return Err(Error::Refused(
            "a certificate takes no --break-symmetry, as it could not prove those clauses"
                .to_owned(),
        ));
    }
    let printed = |solution: &[u32]| {
        let mut solution = solution.to_vec();
        puzzle.normalise(&mut solution);
        solution
    };
    let known =
        known.into_iter().map(|solution| budget.check().map(|()| printed(solution.as_ref())));
    let known = known.collect::<std::result::Result<BTreeSet<_>, _>>()?;
    let mut blocked = BTreeSet::new();
    for solution in &known {
        budget.check()?;
        let Some(choice) = scheme.choice(solution) else { continue };
        // One model may stand for several solutions, such as a tour and its reverse, and blocks all.
        let mut twins = scheme.solutions(&choice).into_iter().map(|twin| printed(&twin));
        if let Some(missing) = twins.find(|twin| !known.contains(twin)) {
            return Ok(Err(missing));
        }
        blocked.insert(choice);
    }
    Ok(match enumerator(puzzle, setup, scheme, budget, stats)?.find_beyond(blocked.clone())? {
        Beyond::Solution(missing) => Err(printed(&missing)),
        Beyond::Nothing(lemmas) => {
            Ok(Additions { puzzle, scheme, lemmas, blocked: blocked.into_iter().collect() })
        }
    })
}

/// Writes the formula with its additions, and a refutation of it.
fn write(
    mut additions: Additions,
    setup: &Setup,
    formula: &mut dyn Write,
    proof: &mut dyn Write,
    budget: &Budget,
) -> Result {
    let Additions { puzzle, scheme, .. } = additions;
    let encoding = setup.encoding_for(puzzle);
    export::write(formula, puzzle, encoding, scheme, budget, |formula| additions.build(formula))?;

    let load =
        |sink: &mut dyn Sink| additions.build(&mut Formula::new(scheme.own().len(), sink, budget));
    if !matches!(setup.backend().prove(budget, load, proof)?, SolveResult::Unsatisfiable) {
        return Err(Error::Solver {
            solver: setup.backend().name().to_owned(),
            problem: "said unsatisfiable, but the formula has a model".to_owned(),
        });
    }
    write_clause(proof, &[]).map_err(Error::io("cannot write the proof"))
}
