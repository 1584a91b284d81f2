//! The verdict on a file, which is also its JSON report.

use serde::Serialize;

use crate::format::Record;
use crate::instance::Instance;
use crate::instance::marking::Traits;
use crate::run::Stop;

/// What verifying a file found. Fields that do not apply are left out of the JSON.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verdict {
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
    /// How the file was read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_as: Option<String>,
    /// The first number, where the file's numbers have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<u32>,
    /// Whether the file was read with width and height swapped.
    pub swapped: bool,
    /// How many lines were taken for titles, headings or labels.
    pub headings: usize,
    /// Whatever else a reader should know.
    pub notes: Vec<String>,
    /// Whether solutions of one class count as repeats.
    pub unique: bool,
    /// How many solutions the file holds: the valid, the wrong and the repeated.
    pub solutions: u64,
    /// How many are right and new.
    pub valid: u64,
    /// How many are damaged or break a rule.
    pub wrong: u64,
    /// How many are right, but repeat an earlier one.
    pub repeated: u64,
    /// The first faults, in the order of the file.
    pub faults: Vec<Finding>,
    /// Whether there may be more faults than those.
    pub faults_left_out: bool,
    /// The first wrong solutions, each after its number, as far as the file spells them. They may
    /// hold any items, and [`BoardView::attempt`](crate::report::BoardView::attempt) draws them.
    #[serde(skip)]
    pub attempts: Vec<(u64, Vec<u32>)>,
    /// How many of the valid tours have each trait.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traits: Option<TraitCounts>,
    /// The first valid tours.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tours: Vec<TourTraits>,
    /// Whether no solution is missing, if that was asked and is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// The engine that looked for missing solutions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    /// How many solutions the puzzle has, in decimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<String>,
    /// The solutions that the file lacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<Missing>,
    /// What was proved, and where the proof is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<String>,
    /// Why the search for missing solutions ended early.
    #[serde(skip)]
    pub stop: Option<Stop>,
}

/// The verdict in a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The file is all that was asked.
    Valid,
    /// It has a fault, lacks a solution, or holds none.
    #[default]
    Invalid,
    /// It has no fault, but a limit left the rest unknown.
    Stopped,
}

/// A fault at its place in the file. Lines and solutions count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// The line where it shows.
    pub line: usize,
    /// Which of the file's solutions has it.
    pub solution: u64,
    /// That solution's first and last line.
    pub lines: [usize; 2],
    /// What is wrong.
    pub reason: String,
}

/// The solutions that a file lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Missing {
    /// How many, in decimal.
    pub count: String,
    /// Whether that is all of them, and not only those found in time.
    pub exact: bool,
    /// The first few, in the `line` format, with numbers from the file's base.
    pub first: Vec<String>,
}

impl Missing {
    /// The most missing solutions that are shown.
    pub const FEW: usize = 10;
}

/// What one valid tour is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TourTraits {
    /// Which of the file's solutions it is.
    pub solution: u64,
    /// Its first line.
    pub line: usize,
    /// Its last square is one move from its first.
    pub closed: bool,
    /// The symmetries of its drawing, as `--symmetry` names them.
    pub symmetries: Vec<String>,
    /// Its rows have one sum, and its columns.
    pub magic: bool,
}

impl TourTraits {
    pub(super) fn new(solution: u64, line: usize, traits: &Traits) -> Self {
        let symmetries = traits.symmetries.iter().map(ToString::to_string).collect();
        TourTraits { solution, line, closed: traits.closed, symmetries, magic: traits.magic }
    }

    /// The traits in words, such as "closed, half-turn symmetric".
    pub fn words(&self) -> String {
        let mut words = vec![if self.closed { "closed" } else { "open" }.to_owned()];
        words.extend(self.symmetries.iter().map(|symmetry| format!("{symmetry} symmetric")));
        words.extend(self.magic.then(|| "magic".to_owned()));
        words.join(", ")
    }
}

/// How many valid tours have each trait.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "each name is its trait")]
pub struct TraitCounts {
    pub open: u64,
    pub closed: u64,
    pub symmetric: u64,
    pub magic: u64,
}

impl TraitCounts {
    pub(super) fn add(&mut self, traits: &Traits) {
        self.open += u64::from(!traits.closed);
        self.closed += u64::from(traits.closed);
        self.symmetric += u64::from(!traits.symmetries.is_empty());
        self.magic += u64::from(traits.magic);
    }
}

impl Verdict {
    /// The most faults that are listed.
    pub const MOST_FAULTS: usize = 10_000;
    /// The most tours whose traits are listed one by one.
    pub const MOST_TOURS: usize = 20;

    pub(super) fn new(puzzle: &dyn Instance, unique: bool) -> Self {
        Verdict { schema: Record::SCHEMA, puzzle: puzzle.to_string(), unique, ..Verdict::default() }
    }

    /// Sets the status and the reason from everything else.
    pub(super) fn conclude(&mut self) {
        let has_faults = self.wrong + self.repeated > 0 || self.missing.is_some();
        self.status = match (has_faults, &self.stop) {
            (false, Some(_)) => Status::Stopped,
            (false, None) if self.valid > 0 || self.complete == Some(true) => Status::Valid,
            _ => Status::Invalid,
        };
        let noun = if self.traits.is_some() { "tour" } else { "solution" };
        let mut parts = vec![match self.solutions {
            0 => "the file holds no solution".to_owned(),
            1 => format!("1 {noun}"),
            count => format!("{count} {noun}s"),
        }];
        let counted = |counts: &[(u64, &str)]| -> Vec<String> {
            counts
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, what)| format!("{count} {what}"))
                .collect()
        };
        match (&self.tours[..], self.traits) {
            _ if self.valid < self.solutions => parts.extend(counted(&[
                (self.valid, "right"),
                (self.wrong, "wrong"),
                (self.repeated, "repeated"),
            ])),
            ([tour], _) => parts.push(tour.words()),
            (_, Some(TraitCounts { open, closed, symmetric, magic })) => {
                parts.extend(counted(&[
                    (open, "open"),
                    (closed, "closed"),
                    (symmetric, "symmetric"),
                    (magic, "magic"),
                ]));
            }
            (_, None) => {}
        }
        self.reason = parts.join(", ")
            + &self.completeness().map_or(String::new(), |words| format!("; {words}"));
    }

    fn completeness(&self) -> Option<String> {
        let classes = if self.unique { " classes" } else { "" };
        Some(match (&self.missing, &self.total, &self.stop) {
            (Some(Missing { count, .. }), Some(total), _) => {
                format!("incomplete: {count} missing of {total}{classes}")
            }
            (Some(Missing { count, .. }), None, _) => {
                format!("incomplete: at least {count} missing, and counting them was stopped")
            }
            (None, Some(_), Some(stop)) => format!("complete, but not certified: {stop}"),
            (None, None, Some(stop)) => format!("whether any is missing is unknown: {stop}"),
            (None, Some(total), _) if total == "0" => "complete, as none exists".to_owned(),
            (None, Some(_), _) if self.unique => "complete, with one of each class".to_owned(),
            (None, Some(_), _) => "complete".to_owned(),
            (None, None, None) => return None,
        })
    }
}
