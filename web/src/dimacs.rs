//! Exports, their clauses, and a solver's answer to one.

use std::io;
use std::ops::ControlFlow;

use anyhow::{Context, Result};
use puzzlelab::format::Record;
use puzzlelab::lab;
use puzzlelab::report::ClauseMap;
use puzzlelab::sat::{Export, encode_instance};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::host::budget;
use crate::puzzle::{Setup, plain};
use crate::solve::show;

/// The most clauses at which one can point.
const MOST_MAPPED: u64 = 500_000;
/// The most models of an answer that are drawn. All are checked.
const MOST_SHOWN: u64 = 1000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Formula {
    puzzle: Setup,
    encoding: String,
    breaks_symmetry: bool,
}

#[derive(Deserialize)]
pub struct Decode {
    #[serde(flatten)]
    formula: Formula,
    answer: String,
}

impl Formula {
    pub fn export(&self) -> Result<String> {
        let (puzzle, mut file) = (&*self.puzzle.build()?, Vec::new());
        encode_instance(puzzle, Some(&self.encoding), self.breaks_symmetry, &mut file, &budget())?;
        Ok(String::from_utf8(file)?)
    }

    /// The size of the formula, and its map unless it is too large.
    pub fn map(&self) -> Result<String> {
        let (puzzle, encoding) = (&*self.puzzle.build()?, Some(&*self.encoding));
        let (breaks, budget) = (self.breaks_symmetry, budget());
        let (_, size) = encode_instance(puzzle, encoding, breaks, &mut io::sink(), &budget)?;
        let map = (size.clauses <= Some(MOST_MAPPED))
            .then(|| ClauseMap::of(puzzle, encoding, breaks, &budget));
        Ok(serde_json::to_string(&(size, map.transpose()?))?)
    }
}

impl Decode {
    pub fn run(self) -> Result<Value> {
        let budget = budget();
        let export = Export::parse_any(&self.formula.export()?, &budget)?;
        let (puzzle, mut number) = (export.instance(), 0);
        let decoded = lab::decode(&export, &plain(self.answer)?, &budget, &mut |solution| {
            number += 1;
            if number <= MOST_SHOWN {
                show(puzzle, number, solution, false);
            }
            ControlFlow::Continue(())
        })
        .context("cannot decode the answer")?;
        Ok(json!({
            "record": Record::bare_of(puzzle, export.encoding_name(), &decoded.outcome),
            "solutions": decoded.solutions,
            "repeats": decoded.repeats,
        }))
    }
}
