//! Recording searches for the player.

use std::ops::ControlFlow;

use anyhow::{Error, Result};
use puzzlelab::lab::trace::trace_of;
use puzzlelab::report::Player;
use serde::Deserialize;

use crate::host::budget;
use crate::puzzle::Setup;

#[derive(Deserialize)]
pub struct Watch {
    puzzle: Setup,
    engines: Vec<String>,
}

impl Watch {
    pub fn run(self) -> Result<String> {
        let puzzle = &*self.puzzle.build()?;
        let record = |engine: &String| {
            let mut player = Player::of(puzzle).map_err(Error::msg)?;
            let limit = Some(Player::MOST_STEPS as u64);
            let answer = trace_of(puzzle, engine.parse()?, limit, &budget(), &mut |entry| {
                player.record_entry(&entry);
                ControlFlow::Continue(())
            })?;
            Ok((player, answer))
        };
        Ok(Player::recording(&self.engines.iter().map(record).collect::<Result<Vec<_>>>()?)?)
    }
}
