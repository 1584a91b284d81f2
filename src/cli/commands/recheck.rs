//! `recheck`: does a certificate that was written earlier, or elsewhere, hold?

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;

use crate::cli::claims;
use crate::cli::exit::Exit;
use crate::cli::output::{Output, OutputArgs};
use crate::cli::session::LimitArgs;
use crate::instance::Instance;
use crate::lab;
use crate::sat::puzzles::recheck::names_of;
use crate::sat::{self, Certificate};

const EXAMPLES: &str = "\
Examples:
  puzzlelab solve tour 11x11 --piece giraffe --engine sat --certificate giraffe
  puzzlelab recheck giraffe";

/// Check a certificate again, from its two files alone
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Recheck {
    /// The folder with formula.cnf and proof.drat, which may be text or binary; each may end in .gz or .xz
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// If the certificate holds, write its proof to this file as LRAT
    #[arg(long, value_name = "FILE")]
    lrat: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Recheck {
    pub fn run(self) -> Result<Exit> {
        let mut names = Certificate::FILES.into_iter().flat_map(names_of);
        names.try_for_each(|name| claims::input(&self.folder.join(name)))?;
        let mut output = self.output.open()?;
        let mut lrat = self.output.open_beside("--lrat", self.lrat.as_deref())?;
        let mut session = self.limits.start();
        let (folder, budget) = (&self.folder, &session.budget);
        let checked = match &mut lrat {
            Some(lrat) => lrat.write(|out| Ok(lab::recheck_to_lrat(folder, out, budget)))?,
            None => lab::recheck(folder, budget),
        };
        let (verdict, exit) = match checked {
            Ok(certificate) => {
                lrat.map_or(Ok(()), Output::finish)?;
                (claim(&certificate), Exit::Done)
            }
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
