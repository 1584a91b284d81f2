//! Counts varisat's conflicts and stops it, by standing in as the writer of its proof.
//!
//! varisat has no callback, but it writes its proof every few kilobytes, and gives up as soon as a
//! write fails. So the monitor counts the learnt clauses in the proof, and fails a write once the
//! budget or the conflicts run out. It can also pass the proof on as DRAT.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use varisat_internal_proof::ProofStep;
use varisat_internal_proof::binary_format::Parser;

use super::skim;
use crate::run::Budget;
use crate::sat::dimacs::write::write_clause;

/// What the monitor and its owner share.
#[derive(Default)]
pub(super) struct Status {
    pub conflicts: u64,
    /// Set when the solver is dropped. The part of the proof that it then flushes is not parsed.
    pub is_dropped: bool,
}

pub(super) struct Monitor<'a> {
    pub status: Rc<RefCell<Status>>,
    budget: &'a Budget,
    conflict_limit: u64,
    drat: Option<&'a mut dyn Write>,
    parser: Parser,
    /// The bytes that are not yet parsed, which end in the middle of a step.
    pending: Vec<u8>,
    /// Parsing resumes at this many bytes, so that a long step is not read over and over.
    resume_at: usize,
}

impl<'a> Monitor<'a> {
    pub fn new(budget: &'a Budget, conflict_limit: u64, drat: Option<&'a mut dyn Write>) -> Self {
        let (status, parser, pending) = Default::default();
        Monitor { status, budget, conflict_limit, drat, parser, pending, resume_at: 0 }
    }

    fn parse(&mut self) -> io::Result<()> {
        let mut rest = self.pending.as_slice();
        let (mut ahead, mut conflicts) = (rest, 0);
        while let Some(is_conflict) = skim::is_conflict(&mut ahead) {
            conflicts += u64::from(is_conflict);
            if let Some(drat) = &mut self.drat {
                write_drat(drat, &self.parser.parse_step(&mut rest).map_err(io::Error::other)?)?;
            }
            rest = ahead;
        }
        self.status.borrow_mut().conflicts += conflicts;
        let parsed = self.pending.len() - rest.len();
        self.pending.drain(..parsed);
        self.resume_at = 2 * self.pending.len();
        Ok(())
    }
}

impl Write for Monitor<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (conflicts, is_dropped) =
            { (self.status.borrow().conflicts, self.status.borrow().is_dropped) };
        if is_dropped {
            return Ok(bytes.len());
        }
        if conflicts >= self.conflict_limit || self.budget.check().is_err() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.pending.extend_from_slice(bytes);
        if self.pending.len() >= self.resume_at {
            self.parse()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.parse()
    }
}

fn write_drat(out: &mut dyn Write, step: &ProofStep) -> io::Result<()> {
    match *step {
        ProofStep::AtClause { clause: [], .. } => Ok(()),
        ProofStep::AtClause { clause, .. } => write_clause(out, clause),
        ProofStep::UnitClauses { units } => {
            units.iter().try_for_each(|&(unit, _)| write_clause(out, &[unit]))
        }
        ProofStep::DeleteClause { clause, .. } => {
            out.write_all(b"d ")?;
            write_clause(out, clause)
        }
        _ => Ok(()),
    }
}
