//! Writing plain DIMACS CNF.

use std::fmt::Display;
use std::io::{self, Write};

use super::comment::{Mark, write_comment};
use crate::sat::cnf::{Lit, Sink};
use crate::sat::error::{Error, Result};

pub(crate) const WRITING: &str = "cannot write the formula";

/// Streams clauses and comments to a file.
pub(crate) struct Writer<'a>(pub &'a mut dyn Write);

impl Writer<'_> {
    pub fn header(&mut self, variables: usize, clauses: u64) -> Result {
        write_header(self.0, variables, clauses).map_err(Error::io(WRITING))
    }
}

impl Sink for Writer<'_> {
    fn add(&mut self, clause: &[Lit]) -> Result {
        write_clause(self.0, clause).map_err(Error::io(WRITING))
    }

    fn comment(&mut self, text: &dyn Display) -> Result {
        write_comment(self.0, Mark::Dimacs, &text.to_string()).map_err(Error::io(WRITING))
    }
}

/// Writes the literals of a clause, then `0` and the end of the line.
pub(crate) fn write_clause(out: &mut dyn Write, clause: &[Lit]) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for lit in clause {
        out.write_all(digits.format(lit.to_dimacs()).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(b"0\n")
}

/// Writes the `p cnf` line.
pub(crate) fn write_header(out: &mut dyn Write, variables: usize, clauses: u64) -> io::Result<()> {
    writeln!(out, "p cnf {variables} {clauses}")
}
