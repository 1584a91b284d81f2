//! The counts of a range of sizes: the lines `n count` of an OEIS b-file.

use std::time::Instant;

use anyhow::Result;

use crate::cli::exit::{Exit, tell};
use crate::cli::output::Output;
use crate::cli::session::Session;
use crate::engine::{Engine, Run};
use crate::format::Record;
use crate::instance::words::Terms;
use crate::puzzle::Outcome;

/// What to count for each size, and how to show it.
pub struct Sequence {
    pub engine: Engine,
    pub unique: bool,
    pub is_json: bool,
}

impl Sequence {
    /// Counts the puzzles in order, each of which comes after its n, until one is stopped or fails.
    pub fn run(&self, terms: Terms, mut output: Output, session: &mut Session) -> Result<Exit> {
        let (began, mut counted) = (Instant::now(), String::new());
        if output.is_terminal() {
            session.hide_progress();
        }
        for (n, puzzle) in terms {
            let place = || format!("{} {}", puzzle.kind(), puzzle.size_label());
            let run = Run::of(&*puzzle, self.engine.clone()).unique(self.unique);
            let answer = match run.count(&session.budget) {
                Ok(answer) => answer,
                Err(error) => {
                    session.hide_progress();
                    output.abandon()?;
                    return Err(anyhow::Error::new(error).context(place()));
                }
            };
            let mut record = Record::of(&*puzzle, &answer);
            record.unique = self.unique;
            output.write(|out| match self.is_json {
                true => record.write(out),
                false => record.count.iter().try_for_each(|count| writeln!(out, "{n} {count}")),
            })?;
            output.flush()?;
            if let Outcome::Stopped(stop) = &answer.outcome {
                session.hide_progress();
                output.abandon()?;
                tell(format_args!("stopped at {}: {stop}", place()));
                return Ok(stop.into());
            }
            counted = puzzle.counted(self.unique);
        }
        output.finish()?;
        let seconds = began.elapsed().as_secs_f64();
        session.note(format_args!("counted each size, up to the {counted}: {seconds:.3} s"));
        Ok(Exit::Done)
    }
}
