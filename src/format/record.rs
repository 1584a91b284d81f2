//! The JSON result: one record for every command that reports on a run.

use std::io::{self, Write};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Value, from_value};

use super::spelling::{Spelling, Word};
use crate::board::Square;
use crate::families;
use crate::instance::Instance;
use crate::puzzle::Puzzle;
use crate::run::{Answer, Outcome, Stats};

/// A result as JSON holds it. Fields that do not apply are left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub struct Record {
    /// The version of this format.
    pub schema: u32,
    /// The puzzle, in the words of the command line.
    pub puzzle: String,
    /// The engine that answered.
    pub engine: String,
    /// The verdict.
    pub status: Status,
    /// A solution, unless it is in `names` or `literals`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Items>,
    /// A solution in a graph that names its vertices, or the rows of a tiling. In JSON, this too is called `solution`.
    #[serde(rename = "solution", skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub names: Option<Vec<String>>,
    /// A model of a formula, if it has a false variable. In JSON, this too is called `solution`.
    #[serde(rename = "solution", skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub literals: Option<Vec<i32>>,
    /// The number of solutions, in decimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<String>,
    /// Whether the count takes only one solution of each class.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unique: bool,
    /// Why there is no solution, or why the run stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The work done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Record::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Parts {
            #[serde(default)]
            solution: Value,
            #[serde(flatten, with = "Record")]
            record: Record,
        }
        let Parts { solution, mut record } = Parts::deserialize(deserializer)?;
        // A name may look like a square, so only the puzzle tells which it is.
        let has_names = families::kind_of(&record.puzzle).is_ok_and(|kind| kind.has_names);
        let is_negative = |item: &Value| item.as_i64().is_some_and(|number| number < 0);
        if has_names && solution[0].is_string() {
            record.names = from_value(solution).map_err(de::Error::custom)?;
        } else if solution.as_array().is_some_and(|items| items.iter().any(is_negative)) {
            record.literals = from_value(solution).map_err(de::Error::custom)?;
        } else {
            record.solution = from_value(solution).map_err(de::Error::custom)?;
        }
        Ok(record)
    }
}

/// The verdict of a [`Record`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There is a solution.
    Solved,
    /// There is none.
    Impossible,
    /// The answer is unknown.
    Stopped,
}

/// A solution as the items of its `line`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Items {
    /// Columns from 1, or a graph's vertex numbers.
    Numbers(Vec<u32>),
    /// The squares of a tour.
    Squares(Vec<Square>),
}

impl Items {
    /// The items of a valid solution of `puzzle`. Named vertices give their labels: see [`Record::names`].
    pub fn new(puzzle: &Puzzle, solution: &[u32]) -> Self {
        Items::spelt(puzzle.instance().spelling(), solution)
    }

    fn spelt(spelling: Spelling, solution: &[u32]) -> Self {
        let words = spelling.words(solution);
        match spelling {
            Spelling::Squares(..) => Items::Squares(words.filter_map(Word::square).collect()),
            Spelling::Names(_) => Items::spelt(Spelling::From(1), solution),
            _ => Items::Numbers(words.filter_map(Word::number).collect()),
        }
    }
}

impl Record {
    /// The version of the format that this release writes.
    pub const SCHEMA: u32 = 1;

    /// A record with nothing but its verdict.
    pub fn bare(puzzle: &Puzzle, engine: &str, outcome: &Outcome) -> Self {
        Record::bare_of(puzzle.instance(), engine, outcome)
    }

    /// As [`Record::bare`], for a puzzle of any family.
    pub fn bare_of(puzzle: &dyn Instance, engine: &str, outcome: &Outcome) -> Self {
        let (status, reason) = match outcome {
            Outcome::Solved => (Status::Solved, None),
            Outcome::Impossible(reason) => (Status::Impossible, Some(reason.clone())),
            Outcome::Stopped(stop) => (Status::Stopped, Some(stop.to_string())),
        };
        Record {
            schema: Record::SCHEMA,
            puzzle: puzzle.to_string(),
            engine: engine.to_owned(),
            status,
            solution: None,
            names: None,
            literals: None,
            count: None,
            unique: false,
            reason,
            stats: None,
        }
    }

    /// The record of an engine's answer.
    pub fn new(puzzle: &Puzzle, answer: &Answer) -> Self {
        Record::of(puzzle.instance(), answer)
    }

    /// As [`Record::new`], for a puzzle of any family.
    pub fn of(puzzle: &dyn Instance, answer: &Answer) -> Self {
        let mut record = Record {
            count: answer.count.as_ref().map(ToString::to_string),
            stats: Some(answer.stats.clone()),
            ..Record::bare_of(puzzle, &answer.engine, &answer.outcome)
        };
        record.set_solution(puzzle, answer.solution.as_deref());
        record
    }

    pub(crate) fn set_solution(&mut self, puzzle: &dyn Instance, solution: Option<&[u32]>) {
        (self.solution, self.names, self.literals) = (None, None, None);
        let (Some(items), spelling) = (solution, puzzle.spelling()) else { return };
        let listed = || spelling.listed(items).into();
        match spelling {
            Spelling::Names(_) | Spelling::Rows(..) => self.names = from_value(listed()).ok(),
            Spelling::Literals(_) => match from_value(listed()) {
                Ok(numbers) => self.solution = Some(Items::Numbers(numbers)),
                Err(_) => self.literals = from_value(listed()).ok(),
            },
            _ => self.solution = Some(Items::spelt(spelling, items)),
        }
    }

    /// Writes the record as one line.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }
}
