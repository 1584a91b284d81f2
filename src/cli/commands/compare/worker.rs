//! `worker`: the hidden command that a child process of `compare` runs.
//!
//! For each run, standard input brings two lines: the trial as JSON, and the puzzle's text form. It
//! stays open for as long as the parent lives, so a worker whose parent is killed stops too.
//! Standard output takes a line of JSON for each run.

use std::io::{self, Write};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::cli::exit::Exit;
use crate::cli::session::LimitArgs;
use crate::families;
use crate::lab::compare::{Finding, Trial};
use crate::os::{peak_memory, peak_of_children, reset_peak_memory, resident_memory};
use crate::puzzle::Stop;

/// The seconds of a run beside which the start of a new process is too small to matter.
const TINY: f64 = 0.1;
/// How many bytes, code included, earlier runs may have left in a worker that stays.
const MOST_GROWTH: u64 = 8 << 20;

/// Carry out runs of a comparison
#[derive(Args)]
pub struct Worker {
    /// Take another run after one that was tiny
    #[arg(long)]
    may_stay: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub finding: Finding,
    /// Whether the worker waits for another run. If not, it exits.
    pub stays: bool,
}

impl Worker {
    pub fn run(self) -> Result<Exit> {
        let timeout = self.limits.timeout.unwrap_or(Duration::MAX);
        let budget = LimitArgs { timeout: None, ..self.limits }.start().budget;
        let (sender, lines) = mpsc::channel();
        let orphaned = budget.clone();
        std::thread::spawn(move || {
            let _ =
                io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
            orphaned.halt(Stop::Interrupted);
        });

        let fresh = resident_memory();
        for (trial, words) in lines.iter().tuples() {
            let (trial, puzzle): (Trial, _) =
                (serde_json::from_str(&trial)?, families::parse(&words)?);
            drop(words);
            let mut finding = trial.perform_on(&*puzzle, &budget.clone().with_timeout(timeout));
            // For an outside program, this process holds only what it takes to check the output.
            let own = peak_memory().map(|own| if trial.is_for_program() { 0 } else { own });
            let peak = own.map(|own| own.max(peak_of_children()));
            finding.stats.peak_memory = peak.filter(|&bytes| bytes > 0);

            let is_tiny = finding.ending.is_finished() && finding.stats.seconds < Some(TINY);
            let is_alone = !trial.is_for_program() && !trial.engine.contains('@');
            let is_clean = || budget.check().is_ok() && resident_memory() <= fresh + MOST_GROWTH;
            let stays = self.may_stay && is_tiny && is_alone && is_clean();
            let mut reply = serde_json::to_vec(&Reply { finding, stays })?;
            reply.push(b'\n');
            io::stdout().write_all(&reply)?;
            if !stays {
                break;
            }
            drop(puzzle);
            reset_peak_memory();
        }
        Ok(Exit::Done)
    }
}
