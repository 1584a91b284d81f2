//! The functions for a study of `Puzzle`s. Each forwards to its twin for puzzles of any family.
//!
//! They keep their own names because making them generic would break their callers' type inference.

use std::io::{self, Write};

use super::export::{Export, Exporter};
use super::study::Study;
use super::verdict::Remark;
use crate::lab::compare::{Comparison, CrossCheck, Row};

impl Study<'_> {
    /// See [`Study::all_rows`].
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.all_rows()
    }

    /// See [`Study::was_interrupted`].
    pub fn is_interrupted(&self) -> bool {
        self.was_interrupted()
    }

    /// See [`Study::cross_check`].
    pub fn check(&self) -> &CrossCheck {
        self.cross_check()
    }

    /// See [`Study::verdict`].
    pub fn remarks(&self) -> Vec<Remark> {
        self.verdict()
    }

    /// See [`Study::write_page`].
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_page(out)
    }
}

impl Exporter {
    /// See [`Exporter::write_head`].
    pub fn begin(out: &mut dyn Write, format: Export, study: &Study) -> io::Result<Self> {
        Exporter::write_head(out, format, study)
    }

    /// See [`Exporter::write_rows`].
    pub fn add(&self, out: &mut dyn Write, study: &Study, result: &Comparison) -> io::Result<()> {
        self.write_rows(out, study, result)
    }

    /// See [`Exporter::write_foot`].
    pub fn end(self, out: &mut dyn Write, study: &Study) -> io::Result<()> {
        self.write_foot(out, study)
    }
}
