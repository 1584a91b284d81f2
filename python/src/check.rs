//! The verdicts on a user's own formula and solutions.

use std::path::PathBuf;

use puzzlelab::format::{MAX_FILE, decode_text};
use puzzlelab::lab::audit::{Auditor, Status};
use puzzlelab::lab::numbering::Variables;
use puzzlelab::lab::verify::{Missing, Options, Pattern, Verdict, Verifier};
use puzzlelab::puzzle::Budget;
use puzzlelab::report::{write_audit, write_audit_page, write_verdict};
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::error::{Failure, Result, require, unreadable, written};
use crate::limits::Limits;
use crate::puzzle::Puzzle;
use crate::words::read_file;
use crate::{head_start, worker};

/// A `str` is the text itself, and any other path names its file.
#[derive(FromPyObject)]
pub enum Source {
    Text(String),
    File(PathBuf),
}

impl Source {
    fn is_short(&self) -> bool {
        matches!(self, Source::Text(text) if text.len() < 4096)
    }

    /// The file's name, and the text.
    fn read(&self) -> Result<(Option<String>, String)> {
        Ok(match self {
            Source::Text(text) => (None, decode_text(text.as_bytes().to_vec())?),
            Source::File(path) => (Some(path.display().to_string()), read_file(path, MAX_FILE)?),
        })
    }
}

/// The keywords `variables` and `map`.
#[derive(FromPyObject)]
pub struct Numbering(Option<String>, Option<Source>);

impl Numbering {
    fn read(&self) -> Result<Option<Variables>> {
        require(self.0.is_none() || self.1.is_none(), "give variables or map, but not both")?;
        Ok(match self {
            Numbering(Some(formula), _) => {
                Some(Variables::formula(formula).map_err(unreadable("variables", formula))?)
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
    let Question { complete, unique, base, pattern, certificate } = question;
    let may_be_brief = puzzle.is_small
        && solutions.is_short()
        && numbering.1.iter().all(Source::is_short)
        && certificate.is_none()
        && !complete.iter().any(Engine::starts_programs);
    let options = Options { base, unique, complete: complete.map(|engine| engine.0), certificate };
    let parse = |text: String| text.parse().map_err(unreadable("pattern", &text));
    let pattern: Option<Pattern> = pattern.map(parse).transpose()?;
    let work = move |budget: &Budget| {
        let (variables, (file, text)) = (numbering.read()?, solutions.read()?);
        let verifier = Verifier::new(&*puzzle.instance, &options).pattern(pattern.as_ref());
        let mut verdict = verifier.variables(variables.as_ref()).verify(&text, budget)?;
        verdict.file = file;
        Ok(verdict)
    };
    let verdict = head_start::run(py, may_be_brief, limits, is_late, work)?;
    let json = serde_json::to_string(&verdict).map_err(Failure::from)?;
    Ok((json, written(|out| write_verdict(out, &verdict, ""))?))
}

/// Whether a deadline kept the verdict from counting or naming the missing solutions.
fn is_late(verdict: &Verdict) -> bool {
    let is_whole = |Missing { count, exact, first }: &Missing| {
        *exact && (first.len() == Missing::FEW || *count == first.len().to_string())
    };
    verdict.stop.is_some() || !verdict.missing.iter().all(is_whole)
}
