//! A verdict on someone's formula or solutions, with a picture of each fault.

use anyhow::{Context, Result};
use puzzlelab::engine::Engine;
use puzzlelab::lab::audit::Auditor;
use puzzlelab::lab::numbering::Variables;
use puzzlelab::lab::verify::{Options, Verifier};
use puzzlelab::report::BoardView;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::host::budget;
use crate::puzzle::{Setup, plain};

#[derive(Deserialize)]
pub struct Audit {
    puzzle: Setup,
    text: String,
    /// The formula for the numbers of the variables, or nothing.
    variables: String,
}

#[derive(Deserialize)]
pub struct Verify {
    puzzle: Setup,
    text: String,
    complete: bool,
    unique: bool,
}

impl Audit {
    pub fn run(self) -> Result<Value> {
        let (puzzle, budget) = (&*self.puzzle.build()?, budget());
        let formula = Some(self.variables.trim()).filter(|formula| !formula.is_empty());
        let variables = formula.map(Variables::formula).transpose()?;
        let auditor = Auditor::new(puzzle, variables.as_ref(), &budget)?;
        let audit = auditor.audit(&plain(self.text)?, &budget)?;
        let board = BoardView::of(puzzle).ok();
        let sketch = |rows: &[Vec<String>]| {
            board.as_ref().filter(|_| !rows.is_empty()).map(|board| board.sketch(rows))
        };
        Ok(json!({
            "allowed": audit.allows.as_ref().and_then(|allowed| sketch(&allowed.board)),
            "lost": audit.loses.as_ref().and_then(|lost| sketch(&lost.board)),
            "lostLine": audit.loses.as_ref().map(|lost| &lost.line),
            "audit": audit,
        }))
    }
}

impl Verify {
    pub fn run(self) -> Result<Value> {
        let puzzle = &*self.puzzle.build()?;
        let complete = self.complete.then_some(Engine::Auto);
        let options = Options { complete, unique: self.unique, ..Options::default() };
        let verdict = Verifier::new(puzzle, &options)
            .verify(&plain(self.text)?, &budget())
            .context("cannot verify the text")?;
        let board = BoardView::of(puzzle).ok();
        let draw = |(number, items): &(u64, Vec<u32>)| {
            Some((number.to_string(), board.as_ref()?.attempt(items).into()))
        };
        let attempts = Map::from_iter(verdict.attempts.iter().filter_map(draw));
        Ok(json!({"attempts": attempts, "verdict": verdict}))
    }
}
