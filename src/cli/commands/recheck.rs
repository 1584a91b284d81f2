//! `recheck`: does a certificate that was written earlier, or elsewhere, hold?

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;

use crate::cli::claims;
use crate::cli::exit::Exit;
use crate::cli::output::OutputArgs;
use crate::cli::session::LimitArgs;
use crate::instance::Instance;
use crate::lab;
use crate::sat::{self, Certificate};

const EXAMPLES: &str = "\
Examples:
  puzzlelab solve tour 11x11 --piece giraffe --engine sat --certificate giraffe
  puzzlelab recheck giraffe";

/// Check a certificate again, from its two files alone
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Recheck {
    /// The folder with formula.cnf and proof.drat, which may be text or binary
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Recheck {
    pub fn run(self) -> Result<Exit> {
        Certificate::FILES.iter().try_for_each(|name| claims::input(&self.folder.join(name)))?;
        let mut output = self.output.open()?;
        let mut session = self.limits.start();
        let (verdict, exit) = match lab::recheck(&self.folder, &session.budget) {
            Ok(certificate) => (claim(&certificate), Exit::Done),
            Err(error @ sat::Error::Rejected(_)) => (error.to_string(), Exit::No),
            Err(error) => return Err(error.into()),
        };
        session.hide_progress();
        output.write(|out| writeln!(out, "{verdict}"))?;
        output.finish()?;
        Ok(exit)
    }
}

/// What a certificate that holds shows.
fn claim(certificate: &Certificate<Arc<dyn Instance>>) -> String {
    let puzzle = &certificate.puzzle;
    match certificate.solutions.len() {
        0 => format!("{puzzle} has no solution\n{certificate}"),
        count => format!(
            "{puzzle} has no solutions but the {count} that the formula names\n{certificate}"
        ),
    }
}
