//! Proving that a puzzle has no solutions but some known ones, which may be none.
//!
//! The search runs with the known solutions blocked. If it finds no other, its final formula is
//! written out, and a fresh varisat refutes that. The files are checked as drafts, and only then
//! take their names.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use super::export;
use super::recheck::{Additions, Certificate, is_permutation, recheck};
use super::recheck::{FORMULA, PROOF};
use crate::os::TempFolder;
use crate::puzzle::{Budget, Puzzle, Stats};
use crate::sat::cnf::Formula;
use crate::sat::config::Config;
use crate::sat::error::{Error, Result};
use crate::sat::search::enumerator::Search;
use crate::sat::search::scheme::{Scheme, scheme};
use crate::sat::solver::{Builtin, Solver, Verdict};

/// The end of an attempt at a certificate.
#[derive(Clone, Debug)]
pub enum Certified {
    /// There is no other solution. The files are written, and were checked.
    Proved(Certificate),
    /// This one is not among the known solutions. It has yet to be checked, and nothing is written.
    Missing(Vec<u32>),
}

/// Proves that `puzzle` has no solutions but the `known` ones, or finds another.
///
/// `formula.cnf` and `proof.drat` go into `folder`, which is created if need be. The known
/// solutions must be valid; they may repeat, and a circuit may start anywhere and run either way.
pub fn certify(
    puzzle: &Puzzle,
    config: &Config,
    known: impl IntoIterator<Item: AsRef<[u32]>>,
    folder: &Path,
    budget: &Budget,
    stats: &mut Stats,
) -> Result<Certified> {
    let writing = || Error::io(format!("cannot write a certificate to {}", folder.display()));
    let encoding = config.encoding_for(puzzle);
    let scheme = scheme(puzzle, encoding, budget)?;
    // A bad folder should cost no search, and a puzzle with a solution should leave no folder.
    let existing = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
    let drafts = TempFolder::new(".puzzlelab-", existing).map_err(writing())?;

    let printed = |solution: &[u32]| {
        let mut solution = solution.to_vec();
        if let Puzzle::Tour(tour) = puzzle {
            tour.normalise(&mut solution);
        }
        solution
    };
    let known: BTreeSet<_> = known.into_iter().map(|solution| printed(solution.as_ref())).collect();
    let mut blocked = BTreeSet::new();
    for solution in known.iter().filter(|solution| is_permutation(puzzle, solution)) {
        budget.check()?;
        let Some(choice) = scheme.choice(solution) else { continue };
        // One model may stand for a tour and its reverse, and blocks both.
        if let Some(twin) = scheme.solutions(&choice).iter().find(|s| !known.contains(&printed(s)))
        {
            return Ok(Certified::Missing(printed(twin)));
        }
        blocked.insert(choice);
    }

    let lemmas =
        match Search::new(puzzle, config, &*scheme, budget, stats)?.find_beyond(blocked.clone())? {
            Ok(missing) => return Ok(Certified::Missing(printed(&missing))),
            Err(lemmas) => lemmas,
        };
    let additions = Additions { lemmas, blocked: blocked.into_iter().collect() };
    let build = |formula: &mut Formula| additions.build(puzzle, &*scheme, formula);
    let create =
        |name| File::create(drafts.path().join(name)).map(BufWriter::new).map_err(writing());
    let (mut formula, mut proof) = (create(FORMULA)?, create(PROOF)?);
    export::write(&mut formula, puzzle, encoding, &*scheme, budget, build)?;
    refute(&*scheme, build, config, &mut proof, budget)?;
    for mut file in [formula, proof] {
        file.flush().and_then(|()| file.get_ref().sync_all()).map_err(writing())?;
    }

    let certificate = recheck(drafts.path(), budget)?;
    fs::create_dir_all(folder).map_err(writing())?;
    for name in [FORMULA, PROOF] {
        fs::rename(drafts.path().join(name), folder.join(name)).map_err(writing())?;
    }
    Ok(Certified::Proved(Certificate { folder: folder.to_owned(), ..certificate }))
}

/// Writes a refutation of the formula that `build` makes.
fn refute(
    scheme: &dyn Scheme,
    build: impl Fn(&mut Formula) -> Result,
    config: &Config,
    proof: &mut dyn Write,
    budget: &Budget,
) -> Result {
    let mut solver = Builtin::new(budget, u64::MAX, Some(proof));
    build(&mut Formula::new(scheme.own().len(), &mut solver, budget))?;
    if !matches!(solver.solve()?, Verdict::Unsatisfiable) {
        return Err(Error::Solver {
            solver: config.program.clone().unwrap_or_else(|| "varisat".to_owned()),
            problem: "said unsatisfiable, but the formula has a model".to_owned(),
        });
    }
    drop(solver);
    export::write_clause(proof, &[]).map_err(Error::io("cannot write the proof"))
}
