//! The `puzzlelab` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(puzzlelab::cli::main(std::env::args_os().collect(), None))
}
