//! The verdict on a formula, which is also its JSON report.

use std::fmt;

use serde::Serialize;

use crate::format::Record;
use crate::instance::Instance;
use crate::run::Stop;

/// What auditing a formula found. Fields that are not known are left out of the JSON.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The version of the JSON format.
    pub schema: u32,
    /// The puzzle, in the words of the command line.
    pub puzzle: String,
    /// The file, which the caller names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The verdict in a word.
    pub status: Status,
    /// The verdict in a sentence.
    pub reason: String,
    /// Which variable says what.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbering: Option<String>,
    /// Whether every model spells a solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sound: Option<bool>,
    /// Whether every solution has a model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// A model that is no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allows: Option<Allowed>,
    /// A solution that has no model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loses: Option<Lost>,
    /// How many values of the puzzle variables have a model, in decimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<String>,
    /// How many models there are over all variables, in decimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub models: Option<String>,
    /// Whatever else the author should know.
    pub notes: Vec<String>,
    /// Why something was left undecided.
    #[serde(skip)]
    pub stop: Option<Stop>,
}

/// The verdict in a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The formula is sound and complete.
    Exact,
    /// It is unsound or incomplete.
    Wrong,
    /// The file is no formula, or its numbering is not known.
    #[default]
    Unreadable,
    /// No fault was found, but a limit left the rest unknown.
    Stopped,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// A model that is no solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Allowed {
    /// Its true puzzle variables, by the file's numbers.
    pub variables: Vec<u64>,
    /// The same, as `encode` names them.
    pub names: Vec<String>,
    /// The rule that it breaks.
    pub reason: String,
    /// What the formula lacks, where that can be said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lacks: Option<String>,
    /// What it puts on each square, by rows from the top. Empty for a graph or a large board.
    #[serde(skip)]
    pub board: Vec<Vec<String>>,
    /// Whether its rows and columns count from the top left, and are no ranks and files.
    #[serde(skip)]
    pub(crate) is_numbered: bool,
}

/// A solution that has no model.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lost {
    pub(super) solution: Vec<serde_json::Value>,
    /// The solution in the `line` format.
    #[serde(skip)]
    pub line: String,
    /// Where the clauses of a minimal set that rules it out begin.
    pub lines: Vec<usize>,
    /// Those clauses, with their puzzle variables by name.
    pub clauses: Vec<String>,
    /// The solution as [`Allowed::board`] shows a model.
    #[serde(skip)]
    pub board: Vec<Vec<String>>,
    /// Whether its rows and columns count from the top left, and are no ranks and files.
    #[serde(skip)]
    pub(crate) is_numbered: bool,
}

impl Audit {
    /// The audit of a file that cannot be read, for this `reason`.
    pub fn unreadable(puzzle: &dyn Instance, reason: impl ToString) -> Self {
        Audit {
            schema: Record::SCHEMA,
            puzzle: puzzle.to_string(),
            reason: reason.to_string(),
            ..Audit::default()
        }
    }

    /// The audit of a file that a limit kept from being looked at.
    pub fn stopped(puzzle: &dyn Instance, stop: Stop) -> Self {
        Audit { stop: Some(stop), ..Audit::unreadable(puzzle, "") }.concluded()
    }

    /// Sets the status and the reason from everything else.
    pub(super) fn concluded(mut self) -> Self {
        let stop = self.stop.as_ref().map_or(String::new(), Stop::to_string);
        (self.status, self.reason) = match (self.sound, self.complete) {
            (Some(true), Some(true)) => (
                Status::Exact,
                "every model spells a solution, and every solution has a model".to_owned(),
            ),
            (Some(false), Some(false)) => {
                (Status::Wrong, "it is neither sound nor complete".to_owned())
            }
            (Some(false), Some(true)) => {
                (Status::Wrong, "it is complete, but not sound".to_owned())
            }
            (Some(true), Some(false)) => {
                (Status::Wrong, "it is sound, but not complete".to_owned())
            }
            (Some(false), None) => (
                Status::Wrong,
                format!("it is not sound; whether it is complete is unknown: {stop}"),
            ),
            (None, Some(false)) => (
                Status::Wrong,
                format!("it is not complete; whether it is sound is unknown: {stop}"),
            ),
            (Some(true), None) => {
                (Status::Stopped, format!("it is sound; whether it is complete is unknown: {stop}"))
            }
            (None, Some(true)) => {
                (Status::Stopped, format!("it is complete; whether it is sound is unknown: {stop}"))
            }
            (None, None) => {
                (Status::Stopped, format!("whether it is sound or complete is unknown: {stop}"))
            }
        };
        self
    }
}
