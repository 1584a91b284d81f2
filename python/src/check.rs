//! The verdicts on a user's own formula and solutions.

use std::path::PathBuf;

use puzzlelab::format::{MAX_FILE, decode_text};
use puzzlelab::lab::audit::{Auditor, Status};
use puzzlelab::lab::numbering::Variables;
use puzzlelab::lab::verify::{Options, Pattern, Verifier};
use puzzlelab::report::{write_audit, write_audit_page, write_verdict};
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::error::{Failure, Result, require, unreadable, written};
use crate::limits::Limits;
use crate::puzzle::Puzzle;
use crate::words::read_file;
use crate::worker;

/// A `str` is the text itself, and any other path names its file.
#[derive(FromPyObject)]
pub enum Source {
    Text(String),
    File(PathBuf),
}

impl Source {
    /// The file's name, and the text.
    fn read(self) -> Result<(Option<String>, String)> {
        Ok(match self {
            Source::Text(text) => (None, decode_text(text.into_bytes())?),
            Source::File(path) => (Some(path.display().to_string()), read_file(&path, MAX_FILE)?),
        })
    }
}

/// The keywords `variables` and `map`.
#[derive(FromPyObject)]
pub struct Numbering(Option<String>, Option<Source>);

impl Numbering {
    fn read(self) -> Result<Option<Variables>> {
        require(self.0.is_none() || self.1.is_none(), "give variables or map, but not both")?;
        Ok(match self {
            Numbering(Some(formula), _) => {
                Some(Variables::formula(&formula).map_err(unreadable("variables", &formula))?)
            }
            Numbering(_, Some(map)) => Some(Variables::map(&map.read()?.1)?),
            _ => None,
        })
    }
}

/// The audit as JSON, as text and as a page. A formula that `is_listed` was given as a list of
/// clauses, and has one on each line and no header.
#[pyfunction]
pub fn audit(
    py: Python,
    puzzle: Puzzle,
    formula: Source,
    is_listed: bool,
    numbering: Numbering,
    limits: Limits,
) -> PyResult<(String, String, String)> {
    worker::run(py, move |leader| {
        let (variables, (file, text)) = (numbering.read()?, formula.read()?);
        let budget = limits.watched(leader);
        let mut audit =
            Auditor::new(&*puzzle.instance, variables.as_ref(), &budget)?.audit(&text, &budget)?;
        if audit.status == Status::Unreadable {
            let name = file.as_deref().unwrap_or("the formula");
            return Err(Failure::Bad(format!("cannot audit {name}: {}", audit.reason)));
        }
        audit.file = file;
        audit.notes.retain(|note| !(is_listed && note.starts_with("it lacks the header")));
        let (json, text) =
            (serde_json::to_string(&audit)?, written(|out| write_audit(out, &audit, ""))?);
        Ok((json, text, written(|out| write_audit_page(out, &puzzle.instance.title(), &[audit]))?))
    })
}

/// What `verify` asks of the solutions.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Question {
    complete: Option<Engine>,
    unique: bool,
    base: Option<u32>,
    pattern: Option<String>,
    certificate: Option<PathBuf>,
}

/// The verdict as JSON and as text.
#[pyfunction]
pub fn verify(
    py: Python,
    puzzle: Puzzle,
    solutions: Source,
    question: Question,
    numbering: Numbering,
    limits: Limits,
) -> PyResult<(String, String)> {
    worker::run(py, move |leader| {
        let Question { complete, unique, base, pattern, certificate } = question;
        let options =
            Options { base, unique, complete: complete.map(|engine| engine.0), certificate };
        let pattern: Option<Pattern> =
            pattern.map(|text| text.parse().map_err(unreadable("pattern", &text))).transpose()?;
        let (variables, (file, text)) = (numbering.read()?, solutions.read()?);
        let verifier = Verifier::new(&*puzzle.instance, &options)
            .pattern(pattern.as_ref())
            .variables(variables.as_ref());
        let mut verdict = verifier.verify(&text, &limits.watched(leader))?;
        verdict.file = file;
        Ok((serde_json::to_string(&verdict)?, written(|out| write_verdict(out, &verdict, ""))?))
    })
}
