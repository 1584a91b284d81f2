//! Counting one shard, with or without a checkpoint.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::checkpoint::Checkpoint;
use super::stamp::Stamp;
use super::{Error, Shard};
use crate::engine::{Engine, Task};
use crate::format::Record;
use crate::puzzle::{Answer, Budget, Outcome, Puzzle, Stats, Stop};

/// The most finished work that a killed process loses.
const SAVE_EVERY: Duration = Duration::from_millis(250);

/// The JSON result of a shard: a [`Record`] whose count is the shard's, and a stamp that names the shard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardResult {
    #[serde(flatten)]
    pub(super) record: Record,
    pub(super) shard: Stamp,
}

impl ShardResult {
    /// Writes the result as one line.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }
}

/// Counts one shard of plain queens, resuming from `checkpoint` and keeping it up to date.
///
/// The answer's count is that of the shard. It is `Solved` when the shard is done, even with a count of 0.
pub fn count(
    puzzle: &Puzzle,
    engine: &Engine,
    shard: Shard,
    checkpoint: Option<&Path>,
    budget: &Budget,
) -> Result<(Answer, ShardResult), Error> {
    let began = Instant::now();
    let (n, engine, method) = engine.split(puzzle).ok_or(Error::NotSplittable)?;
    engine.supports(puzzle, Task::Count, false)?;
    let units: Vec<usize> = shard.units(method.units(n)).collect();
    let (name, split) = (puzzle.to_text(), method.split_name());
    let mut tally =
        Checkpoint { puzzle: name.clone(), split, shard, done: vec![false; units.len()], sum: 0 };
    if let Some(path) = checkpoint {
        tally.resume(path)?;
    }
    let left: Vec<usize> =
        units.iter().zip(&tally.done).filter(|(_, done)| !**done).map(|(&u, _)| u).collect();

    let mut keeper = Keeper { tally, checkpoint, saved: Instant::now(), failure: None };
    keeper.save();
    let mut stats = Stats::default();
    let mut ended = Ok(());
    if keeper.failure.is_none() {
        let keeper = Mutex::new(&mut keeper);
        ended = method.count_units(n, &left, budget, &mut stats, &|unit, count| {
            let mut keeper = keeper.lock().unwrap_or_else(PoisonError::into_inner);
            keeper.add(unit / shard.of as usize, count);
            if keeper.failure.is_some() {
                budget.halt(Stop::GaveUp("the checkpoint cannot be saved".to_owned()));
            }
        });
    }
    keeper.save();
    if let Some(failure) = keeper.failure {
        return Err(failure);
    }

    stats.seconds = Some(began.elapsed().as_secs_f64());
    let count = ended.is_ok().then(|| keeper.tally.sum.into());
    let outcome = ended.map_or_else(Outcome::Stopped, |()| Outcome::Solved);
    let answer = Answer { engine: engine.to_string(), outcome, solution: None, count, stats };
    let record = Record::new(puzzle, &answer);
    let stamp = Stamp::new(&name, split, shard, record.count.as_deref().unwrap_or(""));
    Ok((answer, ShardResult { record, shard: stamp }))
}

/// Adds up finished units, and saves them now and then.
struct Keeper<'a> {
    tally: Checkpoint,
    checkpoint: Option<&'a Path>,
    saved: Instant,
    failure: Option<Error>,
}

impl Keeper<'_> {
    fn add(&mut self, position: usize, count: u128) {
        self.tally.done[position] = true;
        self.tally.sum += count;
        if self.saved.elapsed() >= SAVE_EVERY {
            self.save();
        }
    }

    fn save(&mut self) {
        if let (Some(path), None) = (self.checkpoint, &self.failure) {
            self.failure = self.tally.save(path).err();
            self.saved = Instant::now();
        }
    }
}
