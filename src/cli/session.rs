//! The options that limit a run, and the budget and progress bar that they set up.

use std::fmt::Display;
use std::time::Duration;

use clap::Args;

use super::exit::tell;
use super::progress::ProgressDisplay;
use super::watch;
use crate::puzzle::{Budget, ByteSize};

const MAX_THREADS: i64 = 1024;

/// The limits of a run.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Stop after this many seconds, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// Stop at this much memory, such as 2G [default: 3/4 of what is free]
    #[arg(long, value_name = "SIZE")]
    pub max_memory: Option<ByteSize>,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
    /// The seed of every random choice
    #[arg(long, value_name = "S", default_value_t)]
    pub seed: u64,
    /// Show no summary, statistics or progress
    #[arg(long, short)]
    pub quiet: bool,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds.is_finite());
    let duration = seconds.map(|s| Duration::try_from_secs_f64(s).unwrap_or(Duration::MAX));
    duration.ok_or_else(|| "use a number of seconds above 0, such as 10 or 0.5".to_owned())
}

impl LimitArgs {
    /// Starts the clock, and takes over Ctrl-C: from now on it halts the budget.
    pub fn start(&self) -> Session {
        let mut budget = Budget::default().with_timeout(self.timeout.unwrap_or(Duration::MAX));
        budget.memory = watch::memory_limit();
        budget.threads = self.threads.map_or(budget.threads, usize::from);
        budget.seed = self.seed;
        watch::guard(&budget);
        let progress = (!self.quiet).then(|| ProgressDisplay::show(budget.clone()));
        Session { budget, quiet: self.quiet, progress }
    }
}

/// A run in progress.
pub struct Session {
    pub budget: Budget,
    quiet: bool,
    progress: Option<ProgressDisplay>,
}

impl Session {
    /// Takes the progress bar away for good. Call it before writing to the terminal.
    pub fn hide_progress(&mut self) {
        self.progress = None;
    }

    /// Writes a line of the summary to standard error, unless `--quiet` was given.
    pub fn note(&mut self, line: impl Display) {
        if !self.quiet {
            self.hide_progress();
            tell(line);
        }
    }
}
