//! A tap on varisat's proof stream, which is the only way to watch a solve or to stop it.
//!
//! varisat hands over its proof every few kilobytes, and gives up as soon as a write fails. The tap
//! counts the learnt clauses, fails once the budget or the conflicts run out, and can pass the
//! proof on as DRAT.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use varisat_internal_proof::ProofStep;
use varisat_internal_proof::binary_format::Parser;

use crate::puzzle::Budget;
use crate::sat::puzzles::export::write_clause;

/// What the tap and its owner share.
#[derive(Default)]
pub(super) struct Meter {
    pub conflicts: u64,
    /// Set when the solver is done with, so that its last words cost nothing.
    pub closed: bool,
}

pub(super) struct Tap<'a> {
    pub meter: Rc<RefCell<Meter>>,
    budget: &'a Budget,
    patience: u64,
    drat: Option<&'a mut dyn Write>,
    parser: Parser,
    /// The bytes that are not yet parsed, which end in the middle of a step.
    pending: Vec<u8>,
    /// Parsing resumes at this many bytes, so that a long step is not read over and over.
    resume_at: usize,
}

impl<'a> Tap<'a> {
    pub fn new(budget: &'a Budget, patience: u64, drat: Option<&'a mut dyn Write>) -> Self {
        let (meter, parser, pending) = Default::default();
        Tap { meter, budget, patience, drat, parser, pending, resume_at: 0 }
    }

    fn parse(&mut self) -> io::Result<()> {
        let mut rest = self.pending.as_slice();
        while !rest.is_empty() {
            let mut ahead = rest;
            let Ok(step) = self.parser.parse_step(&mut ahead) else { break };
            rest = ahead;
            // A clause that is merely shortened follows from one other; a learnt one takes more.
            if matches!(step, ProofStep::AtClause { propagation_hashes: [_, _, ..], .. }) {
                self.meter.borrow_mut().conflicts += 1;
            }
            if let Some(drat) = &mut self.drat {
                write_drat(drat, &step)?;
            }
        }
        let parsed = self.pending.len() - rest.len();
        self.pending.drain(..parsed);
        self.resume_at = 2 * self.pending.len();
        Ok(())
    }
}

impl Write for Tap<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (conflicts, closed) = { (self.meter.borrow().conflicts, self.meter.borrow().closed) };
        if closed {
            return Ok(bytes.len());
        }
        if conflicts >= self.patience || self.budget.check().is_err() {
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
