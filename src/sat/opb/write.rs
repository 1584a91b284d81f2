//! Writing linear constraints as OPB.
//!
//! It keeps to what every solver reads: `>=` and `=`, no `~`, and each variable once in a constraint.

use std::fmt::Display;
use std::io::{self, Write};

use crate::sat::cnf::{LinearSink, Lit, Relation, Sink, Term};
use crate::sat::dimacs::comment::{Mark, write_comment};
use crate::sat::dimacs::write::WRITING;
use crate::sat::error::{Error, Result};

/// Streams constraints and comments to a file.
pub(crate) struct Writer<'a> {
    out: &'a mut dyn Write,
    /// The index and the coefficient of each variable of the constraint being written.
    sum: Vec<(usize, i64)>,
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Writer { out, sum: Vec::new() }
    }

    /// Writes the line that must come first.
    pub fn header(&mut self, variables: usize, constraints: u64) -> Result {
        self.comment(&format_args!("#variable= {variables} #constraint= {constraints}"))
    }

    fn constraint(
        &mut self,
        terms: impl Iterator<Item = Term>,
        relation: Relation,
        mut bound: i64,
    ) -> io::Result<()> {
        self.sum.clear();
        for (weight, lit) in terms {
            // "Not x" is 1 - x.
            bound -= if lit.is_positive() { 0 } else { weight };
            self.sum.push((lit.index(), if lit.is_positive() { weight } else { -weight }));
        }
        self.sum.sort_unstable();
        let mut digits = itoa::Buffer::new();
        for same in self.sum.chunk_by(|a, b| a.0 == b.0) {
            let coefficient: i64 = same.iter().map(|term| term.1).sum();
            self.out.write_all(if coefficient < 0 { b"-" } else { b"+" })?;
            self.out.write_all(digits.format(coefficient.abs()).as_bytes())?;
            self.out.write_all(b" x")?;
            self.out.write_all(digits.format(same[0].0 + 1).as_bytes())?;
            self.out.write_all(b" ")?;
        }
        self.out.write_all(if relation == Relation::Equal { b"= " } else { b">= " })?;
        self.out.write_all(digits.format(bound).as_bytes())?;
        self.out.write_all(b" ;\n")
    }
}

impl Sink for Writer<'_> {
    fn add(&mut self, clause: &[Lit]) -> Result {
        let terms = clause.iter().map(|&lit| (1, lit));
        self.constraint(terms, Relation::AtLeast, 1).map_err(Error::io(WRITING))
    }

    fn comment(&mut self, text: &dyn Display) -> Result {
        write_comment(self.out, Mark::Opb, &text.to_string()).map_err(Error::io(WRITING))
    }

    fn linear(&mut self) -> Option<&mut dyn LinearSink> {
        Some(self)
    }
}

impl LinearSink for Writer<'_> {
    fn add_linear(&mut self, terms: &[Term], relation: Relation, bound: i64) -> Result {
        self.constraint(terms.iter().copied(), relation, bound).map_err(Error::io(WRITING))
    }
}

/// The sink of a dry run for an OPB file.
pub(crate) struct DryRun;

impl Sink for DryRun {
    fn add(&mut self, _clause: &[Lit]) -> Result {
        Ok(())
    }

    fn linear(&mut self) -> Option<&mut dyn LinearSink> {
        Some(self)
    }
}

impl LinearSink for DryRun {
    fn add_linear(&mut self, _terms: &[Term], _relation: Relation, _bound: i64) -> Result {
        Ok(())
    }
}
