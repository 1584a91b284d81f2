//! The steps of one search or of two, and the page that plays them.

use std::ops::ControlFlow;

use itertools::Itertools;
use puzzlelab::format::Record;
use puzzlelab::lab::trace::{conclusion_of, trace_of};
use puzzlelab::puzzle::{Outcome, Stop};
use puzzlelab::report::Player;
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::error::{require, written};
use crate::limits::Limits;
use crate::puzzle::Puzzle;
use crate::worker;

/// A search's steps as a JSON array, its result as JSON, and its last line.
type Search = (String, String, String);

/// The searches, and their page or else why there is none.
#[pyfunction]
pub fn trace(
    py: Python,
    puzzle: Puzzle,
    engines: Vec<Engine>,
    limit: Option<u64>,
    limits: Limits,
) -> PyResult<(Vec<Search>, Option<String>, Option<&'static str>)> {
    require(matches!(engines.len(), 1 | 2), "give one engine or two, such as textbook,cdcl")?;
    worker::run(py, move |leader| {
        let (puzzle, mut searches, mut played) = (&*puzzle.instance, Vec::new(), Vec::new());
        let mut obstacle = None;
        for Engine(engine) in engines {
            let (mut player, mut steps) = (Player::of(puzzle), Vec::new());
            let answer = trace_of(puzzle, engine, limit, &limits.watched(leader), &mut |entry| {
                player.iter_mut().for_each(|player| player.record_entry(&entry));
                steps.push(serde_json::to_string(&entry));
                ControlFlow::Continue(())
            })?;
            let ending = match &answer.outcome {
                Outcome::Stopped(Stop::GaveUp(at_step_limit)) => {
                    format!("stopped: {at_step_limit}")
                }
                Outcome::Stopped(stop) => return Err(stop.clone().into()),
                _ => conclusion_of(puzzle, &answer).unwrap_or_default(),
            };
            let steps = steps.into_iter().process_results(|mut steps| steps.join(","))?;
            let result = serde_json::to_string(&Record::of(puzzle, &answer))?;
            searches.push((format!("[{steps}]"), result, ending));
            match player {
                Ok(player) => played.push((player, answer)),
                Err(why) => obstacle = Some(why),
            }
        }
        let page = played.first().map(|(player, answer)| {
            written(|out| match played.get(1) {
                Some((rival, rivals_answer)) => {
                    player.write_race(out, answer, (rival, rivals_answer))
                }
                None => player.write(out, answer),
            })
        });
        Ok((searches, page.transpose()?, obstacle))
    })
}
