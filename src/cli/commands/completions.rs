//! `completions`: a script that lets a shell complete commands and options.

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::cli::exit::Exit;
use crate::cli::output::OutputArgs;

const EXAMPLES: &str = "\
Examples:
  source <(puzzlelab completions bash)
  puzzlelab completions fish -o ~/.config/fish/completions/puzzlelab.fish";

/// Write a shell's completion script
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell
    shell: Shell,
    #[command(flatten)]
    output: OutputArgs,
}

impl Completions {
    pub fn run(self, mut command: Command) -> Result<Exit> {
        // The generator panics if its writer fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "puzzlelab", &mut script);
        let mut output = self.output.open()?;
        output.write(|out| out.write_all(&script))?;
        output.finish()?;
        Ok(Exit::Done)
    }
}
