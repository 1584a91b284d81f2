//! Both questions about one formula, which take turns so that a hard one does not hide an easy "no".

use std::time::Duration;

use web_time::Instant;

use super::case::Case;
use super::completeness::lost_solution;
use super::error::Error;
use super::report::Audit;
use super::soundness::bad_model;
use super::{remarks, witness};
use crate::run::{Budget, Stop};

/// The first turn. Each round's turns are four times as long, as a turn starts over.
const FIRST_TURN: Duration = Duration::from_secs(2);
/// How long the other question gets once the formula is known to be wrong.
const PATIENCE: Duration = Duration::from_secs(10);
const COUNTING: Duration = Duration::from_millis(500);

/// `budget`, but for at most `time`.
pub(super) fn within(budget: &Budget, time: Duration) -> Budget {
    let mut short = budget.clone().with_timeout(time);
    short.deadline = short.deadline.into_iter().chain(budget.deadline).min();
    short
}

/// Fills in whether the formula is sound and complete, with the witnesses.
pub(super) fn decide(case: &Case, audit: &mut Audit, budget: &Budget) -> Result<(), Error> {
    for round in 0.. {
        let asks_soundness = round % 2 == 0;
        let (this, other) = if asks_soundness {
            (audit.sound, audit.complete)
        } else {
            (audit.complete, audit.sound)
        };
        if this.is_some() && other.is_some() {
            break;
        } else if this.is_some() {
            continue;
        }
        let time = match (other, budget.deadline) {
            (Some(false), None) => PATIENCE,
            (Some(_), _) => Duration::MAX,
            (None, deadline) => {
                let left = deadline.map_or(Duration::MAX, |deadline| {
                    deadline.saturating_duration_since(Instant::now())
                });
                FIRST_TURN.saturating_mul(4u32.saturating_pow(round / 2)).min(if round == 0 {
                    left / 2
                } else {
                    left
                })
            }
        };
        match ask(case, asks_soundness, audit, &within(budget, time)) {
            Err(Error::Stopped(Stop::Timeout)) if other.is_none() && budget.check().is_ok() => {}
            Err(Error::Stopped(stop)) => {
                audit.stop = Some(stop);
                break;
            }
            asked => asked?,
        }
    }
    Ok(())
}

fn ask(case: &Case, asks_soundness: bool, audit: &mut Audit, budget: &Budget) -> Result<(), Error> {
    if asks_soundness {
        audit.allows =
            bad_model(case, budget)?.map(|bad| witness::allowed(case, bad)).transpose()?;
        audit.sound = Some(audit.allows.is_none());
    } else {
        audit.loses = lost_solution(case, budget)?
            .map(|lost| witness::lost(case, &lost, budget))
            .transpose()?;
        audit.complete = Some(audit.loses.is_none());
    }
    Ok(())
}

/// Adds the counts that can be had at once.
pub(super) fn count(case: &Case, audit: &mut Audit, budget: &Budget) {
    let counts = audit.sound.and_then(|sound| {
        remarks::counts(case, sound, audit.complete == Some(true), &within(budget, COUNTING))
    });
    if let Some((solutions, models)) = counts {
        if let Some(models) = models.as_ref().filter(|&models| *models > solutions) {
            audit.notes.push(format!("free auxiliary variables make {models} models of {solutions} assignments of the puzzle variables, which is no fault"));
        }
        (audit.solutions, audit.models) =
            (Some(solutions.to_string()), models.map(|models| models.to_string()));
    }
}
