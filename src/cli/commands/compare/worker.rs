//! `worker`: the hidden command that a child process of `compare` runs.
//!
//! Standard input brings two lines: the trial as JSON, and the puzzle's text form. It then stays
//! open for as long as the parent lives, so a worker whose parent is killed stops too.
//! Standard output takes the finding as JSON.

use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::session::LimitArgs;
use crate::families;
use crate::lab::compare::Trial;
use crate::os::{peak_memory, peak_of_children};
use crate::puzzle::Stop;

/// Carry out one run of a comparison
#[derive(Args)]
pub struct Worker {
    #[command(flatten)]
    limits: LimitArgs,
}

impl Worker {
    pub fn run(self) -> Result<Exit> {
        let line = || io::stdin().lines().next().context("the worker got no trial and puzzle");
        let trial: Trial = serde_json::from_str(&line()??)?;
        let puzzle = families::parse(&line()??)?;
        let session = self.limits.start();
        let budget = session.budget.clone();
        std::thread::spawn(move || {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            budget.halt(Stop::Interrupted);
        });

        let mut finding = trial.perform_on(&*puzzle, &session.budget);
        // For an outside program, this process holds only what it takes to check the output.
        let own = peak_memory().map(|own| if trial.is_for_program() { 0 } else { own });
        let peak = own.map(|own| own.max(peak_of_children()));
        finding.stats.peak_memory = peak.filter(|&bytes| bytes > 0);
        io::stdout().write_all(&serde_json::to_vec(&finding)?)?;
        io::stdout().flush()?;
        Ok(Exit::Done)
    }
}
