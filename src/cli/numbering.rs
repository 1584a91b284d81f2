//! The options that say how someone's formula numbers its variables.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::input;
use crate::format::MAX_PUZZLE_FILE;
use crate::lab::numbering::Variables;

/// Without either option, the numbering is inferred.
#[derive(Args, Clone, Debug)]
pub struct NumberingArgs {
    /// The number of each puzzle variable, such as '10*row+col' [default: inferred]
    #[arg(long, value_name = "FORMULA", value_parser = Variables::formula, allow_hyphen_values = true)]
    variables: Option<Variables>,
    /// A file with a line for each puzzle variable, such as '17 queen(a6)'
    #[arg(long, value_name = "FILE", conflicts_with = "variables")]
    map: Option<PathBuf>,
}

impl NumberingArgs {
    pub fn read(&self) -> Result<Option<Variables>> {
        let Some(path) = &self.map else { return Ok(self.variables.clone()) };
        let map = Variables::map(&input::read(path, MAX_PUZZLE_FILE)?);
        Ok(Some(map.with_context(|| format!("cannot read {}", input::name(path)))?))
    }
}
