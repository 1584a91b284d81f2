//! Solving, counting and listing. Each solution goes to the page as soon as it is found.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;
use puzzlelab::engine::Run;
use puzzlelab::format::{Format, Record};
use puzzlelab::instance::Instance;
use puzzlelab::puzzle::Answer;
use puzzlelab::report::BoardView;
use serde::Deserialize;
use serde_json::{Value, json};
use web_time::Instant;

use crate::host::{budget, tell};
use crate::puzzle::Setup;

/// A list ends after so many solutions, or with the first that comes this long after the one asked for.
const BATCH: u64 = 50;
const BATCH_TIME: Duration = Duration::from_millis(200);

#[derive(Deserialize)]
pub struct Search {
    puzzle: Setup,
    engine: String,
    unique: bool,
    numbers: bool,
}

#[derive(Deserialize)]
pub struct List {
    #[serde(flatten)]
    search: Search,
    /// The number of the first solution that is wanted, from 1.
    from: u64,
}

/// Sends a solution to the page, with its picture if there can be one.
pub fn show(puzzle: &dyn Instance, number: u64, solution: &[u32], numbers: bool) {
    let numbers = numbers && Format::Svg.numbers_obstacle_for(puzzle).is_none();
    let markup = BoardView::of(puzzle).ok().map(|board| board.solved(solution, numbers));
    tell(json!({"solution": {"number": number, "line": puzzle.line(solution), "markup": markup}}));
}

impl Search {
    fn run<'a>(&self, puzzle: &'a dyn Instance) -> Result<Run<'a>> {
        Ok(Run::of(puzzle, self.engine.parse()?).unique(self.unique))
    }

    fn result(&self, puzzle: &dyn Instance, answer: &Answer) -> Value {
        json!({"record": Record::of(puzzle, answer), "counted": puzzle.counted(self.unique)})
    }

    pub fn solve(self) -> Result<Value> {
        let puzzle = &*self.puzzle.build()?;
        let mut answer = self.run(puzzle)?.solve(&budget())?;
        answer.solution.take().inspect(|solution| show(puzzle, 1, solution, self.numbers));
        Ok(self.result(puzzle, &answer))
    }

    pub fn count(self) -> Result<Value> {
        let puzzle = &*self.puzzle.build()?;
        Ok(self.result(puzzle, &self.run(puzzle)?.count(&budget())?))
    }
}

impl List {
    /// An engine's order is fixed, so a later batch starts the search again and skips what came before.
    pub fn run(self) -> Result<Value> {
        let List { search, from } = self;
        let puzzle = &*search.puzzle.build()?;
        let (mut number, mut first) = (0, None);
        let answer = search.run(puzzle)?.list(&budget(), &mut |solution| {
            number += 1;
            if number < from {
                return ControlFlow::Continue(());
            }
            show(puzzle, number, solution, search.numbers);
            let is_late = first.get_or_insert_with(Instant::now).elapsed() > BATCH_TIME;
            match is_late || number + 1 - from == BATCH {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })?;
        Ok(search.result(puzzle, &answer))
    }
}
