//! The options of `--format svg`.

use anyhow::{Result, bail};
use clap::Args;

use super::exit::tell;
use crate::format::{Format, SolutionWriter};
use crate::instance::Instance;

/// What a picture shows beside the solution.
#[derive(Args, Clone, Debug, Default)]
pub struct PictureArgs {
    /// With --format svg, write the move numbers on a tour
    #[arg(long)]
    pub numbers: bool,
}

impl PictureArgs {
    /// The format that the user chose, or else `default`, if it can show `puzzle` with these options.
    pub fn format(
        &self,
        chosen: Option<Format>,
        default: Format,
        puzzle: &dyn Instance,
    ) -> Result<Format> {
        let format = chosen.unwrap_or(default);
        if let Some(obstacle) = format.obstacle_for(puzzle) {
            bail!(obstacle);
        }
        match format.numbers_obstacle_for(puzzle) {
            Some(obstacle) if self.numbers => bail!("--numbers {obstacle}"),
            _ => Ok(format),
        }
    }
}

/// Says so if solutions were left out of a sheet.
pub fn mention_overflow(writer: &SolutionWriter) {
    if writer.overflowed() {
        tell(format_args!(
            "the sheet is full at {}, and there are more solutions: --format line lists them all",
            writer.written()
        ));
    }
}
