//! A file of several puzzles: a line of output for each.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::exit::{Exit, tell};
use super::output::Output;
use super::session::Session;
use crate::instance::Instance;
use crate::puzzle::{Answer, Budget, Outcome};

/// Answers the puzzles in order, until one is stopped. `unsolvable` is the exit for one without a solution.
pub fn run(
    puzzles: &[Arc<dyn Instance>],
    mut output: Output,
    mut session: Session,
    unsolvable: Exit,
    answer: impl Fn(&dyn Instance, &Budget) -> Result<Answer>,
    write: impl Fn(&mut dyn Write, &dyn Instance, &Answer) -> io::Result<()>,
) -> Result<Exit> {
    let (began, total, mut solved) = (Instant::now(), puzzles.len(), 0);
    if output.is_terminal() {
        session.hide_progress();
    }
    for (number, puzzle) in (1..).zip(puzzles) {
        let answer = answer(&**puzzle, &session.budget)?;
        output.write(|out| write(out, &**puzzle, &answer))?;
        match &answer.outcome {
            Outcome::Solved => solved += 1,
            Outcome::Impossible(reason) => {
                session.note(format_args!("puzzle {number}: no solution: {reason}"))
            }
            Outcome::Stopped(stop) => {
                session.hide_progress();
                output.abandon()?;
                tell(format_args!("stopped at puzzle {number} of {total}: {stop}"));
                return Ok(stop.into());
            }
        }
    }
    output.finish()?;
    let seconds = began.elapsed().as_secs_f64();
    session.note(format_args!("{solved} of {total} puzzles have a solution: {seconds:.3} s"));
    Ok(if solved < total { unsolvable } else { Exit::Done })
}
