//! Picking one reading for a whole file: the most valid solutions, then the fewest faults.
//!
//! A base is not picked that way, or a wrong set could talk itself right. It goes by majority.

use std::cmp::Reverse;

use super::error::Error;
use super::survey::{Extent, Survey, Surveyor};
use crate::format::solutions::{Entry, Reading};

const LONG: usize = 1000;

/// The survey of the whole file under its best reading. Of equals, that is the plainest.
pub(super) fn best<'a>(surveyor: &'a Surveyor, extent: Extent) -> Result<Survey<'a>, Error> {
    let mut trials = Vec::new();
    for reading in surveyor.reader.readings() {
        let survey = with_bases(surveyor, reading, Extent::Sample)?;
        let trial = Trial::of(&survey);
        // A long solution with only a few faults is no chance, and each further reading would take long.
        let is_near = surveyor.puzzle.solution_len() >= LONG && trial.damage < Entry::MOST_DEFECTS;
        if (trial.damage == 0 || is_near) && survey.forms.len() == 1 {
            return finish(surveyor, survey, extent);
        }
        trials.push((trial, survey.forms));
    }
    let (mut best, forms) =
        trials.into_iter().min_by_key(|(trial, _)| trial.rank()).expect("every file has a reading");
    // Other axes than the usual ones need a reason: the file shows its solutions in two forms.
    for reading in best.reading.turns(if forms.len() > 1 { &forms } else { &[] }) {
        let trial = Trial::of(&with_bases(surveyor, reading, Extent::Sample)?);
        // Among few solutions, a list may match a turned board by chance.
        let least =
            if reading.has_turned_pairs() || surveyor.puzzle.solution_len() > 4 { 1 } else { 2 };
        if trial.echoes >= least.max(best.echoes + 1) && trial.rank() < best.rank() {
            best = trial;
        }
    }
    with_bases(surveyor, best.reading, extent)
}

fn finish<'a>(
    surveyor: &'a Surveyor,
    sample: Survey<'a>,
    extent: Extent,
) -> Result<Survey<'a>, Error> {
    if sample.is_whole && extent == Extent::Whole {
        return Ok(sample);
    }
    let reading = sample.reading;
    drop(sample);
    with_bases(surveyor, reading, extent)
}

/// How a reading fares.
#[derive(Clone, Copy)]
struct Trial {
    reading: Reading,
    valid: u64,
    echoes: u64,
    damage: usize,
}

impl Trial {
    fn of(survey: &Survey) -> Self {
        let Survey { reading, echoes, damage, ref verdict, .. } = *survey;
        Trial { reading, valid: verdict.valid + verdict.repeated + echoes, echoes, damage }
    }

    fn rank(&self) -> impl Ord + use<> {
        (Reverse(self.valid), Reverse(self.echoes), self.damage)
    }
}

/// Surveys the file, and again for each kind of number whose majority wants another base.
fn with_bases<'a>(
    surveyor: &'a Surveyor,
    mut reading: Reading,
    extent: Extent,
) -> Result<Survey<'a>, Error> {
    if let Some(base) = surveyor.options.base {
        reading.bases = [Some(base); 2];
        return surveyor.survey(reading, extent);
    }
    let mut survey = surveyor.survey(reading, extent)?;
    for kind in 0..2 {
        let (first, mut other) = (Trial::of(&survey), survey.reading);
        let base = other.bases[kind].unwrap_or(1);
        other.bases[kind] = Some(1 - base);
        let majority = survey.votes[kind].majority();
        if first.damage == 0 || majority == Some(base) || !survey.has_base(kind) {
            continue;
        }
        drop(survey);
        survey = surveyor.survey(other, extent)?;
        if majority.is_none() && Trial::of(&survey).rank() >= first.rank() {
            drop(survey);
            survey = surveyor.survey(first.reading, extent)?;
        }
    }
    Ok(survey)
}
