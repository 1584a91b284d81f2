//! A checked proof that a complete file is complete: the puzzle, less its solutions, is unsatisfiable.

use std::path::Path;

use super::error::Error;
use super::set::SolutionSet;
use super::verdict::Verdict;
use crate::engine::Engine;
use crate::instance::Instance;
use crate::instance::classes::Classes;
use crate::run::{Budget, Stats};
use crate::sat::puzzles::certify::certify_in;
use crate::{families, sat};

/// What an item of a solution takes in the copies that a certificate makes of it.
const BYTES_AN_ITEM: usize = 64;

/// Writes the certificate into `folder`, with the encoding of `engine` if that is SAT.
pub(super) fn certify(
    puzzle: &dyn Instance,
    engine: &Engine,
    known: &SolutionSet,
    folder: &Path,
    budget: &Budget,
    verdict: &mut Verdict,
) -> Result<(), Error> {
    let (setup, stats) = (engine.sat_setup().unwrap_or_default(), &mut Stats::default());
    let classes = verdict.unique.then(|| Classes::of_instance(puzzle));
    let all = known.iter().flat_map(|solution| match &classes {
        Some(classes) => classes.members(&solution),
        None => vec![solution],
    });
    // Renamed colours make classes of any size.
    let bytes = |solution: Vec<u32>| {
        classes.as_ref().map_or(0.0, |classes| {
            classes.size(&solution) * (BYTES_AN_ITEM * solution.len()) as f64
        })
    };
    let room = budget.afford(known.iter().map(bytes).sum::<f64>() as u64).map_err(Into::into);
    match room
        .and_then(|()| certify_in(puzzle, &setup, all, folder, families::parse, budget, stats))
    {
        Ok(Ok(certificate)) => verdict.certificate = Some(certificate.to_string()),
        Ok(Err(_)) => return Err(Error::Disagreement(setup.to_string())),
        Err(sat::Error::Stopped(stop)) => verdict.stop = Some(stop),
        Err(error) => return Err(error.into()),
    }
    Ok(())
}
