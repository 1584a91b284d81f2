//! Exit codes, and the one line that explains a failure.

use std::fmt::Display;
use std::io::{self, Write};

use clap::error::ErrorKind;
use itertools::Itertools;

use crate::puzzle::{Outcome, Stop};

/// How the process ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// No solution, a wrong answer, or a disagreement.
    No = 1,
    /// Bad usage, unreadable input, or a failed solver.
    Failed = 2,
    /// A limit was reached, so the answer is unknown.
    Stopped = 3,
    /// The shell's code for Ctrl-C.
    Interrupted = 130,
}

impl From<&Stop> for Exit {
    fn from(stop: &Stop) -> Self {
        if *stop == Stop::Interrupted { Exit::Interrupted } else { Exit::Stopped }
    }
}

impl From<&Outcome> for Exit {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Solved => Exit::Done,
            Outcome::Impossible(_) => Exit::No,
            Outcome::Stopped(stop) => stop.into(),
        }
    }
}

impl Exit {
    /// The exit of a command that has one for each of its files.
    pub fn gravest(exits: impl IntoIterator<Item = Exit>) -> Exit {
        let order = [Exit::Done, Exit::Stopped, Exit::No, Exit::Failed, Exit::Interrupted];
        exits
            .into_iter()
            .max_by_key(|exit| order.iter().position(|other| other == exit))
            .unwrap_or(Exit::Done)
    }

    /// This exit, unless writing the verdicts failed. A closed pipe must not turn a wrong answer into exit code 0.
    pub fn unless_failed(self, written: anyhow::Result<()>) -> Exit {
        match written.map_err(|error| Exit::after_error(&error)) {
            Ok(()) | Err(Exit::Done) => self,
            Err(failure) => failure,
        }
    }

    /// Reports an error. A reader that has closed the pipe, as `head` does, is none.
    pub fn after_error(error: &anyhow::Error) -> Exit {
        let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if io_errors.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::Done;
        }
        if let Some(stop) = error.chain().find_map(|cause| cause.downcast_ref::<Stop>()) {
            tell(format_args!("stopped: {stop}"));
            return stop.into();
        }
        tell(format_args!("error: {error:#}"));
        Exit::Failed
    }

    /// Shows the help that was asked for, or clap's complaint as one line.
    pub fn after_usage(error: &clap::Error) -> Exit {
        if !error.use_stderr()
            || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
        {
            let _ = error.print();
            return if error.use_stderr() { Exit::Failed } else { Exit::Done };
        }
        tell(complaint(error));
        Exit::Failed
    }
}

/// What clap says is wrong, on one line.
pub fn complaint(error: &clap::Error) -> String {
    let is_complaint = |line: &&str| !line.starts_with("Usage:") && !line.starts_with("For more");
    let text = error.render().to_string();
    text.lines()
        .take_while(is_complaint)
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("tip: to pass"))
        .join(" ")
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
