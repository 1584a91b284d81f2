//! The results for one puzzle, as data that needs the puzzle no more.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::format::Record;
use crate::instance::{AsInstance, Instance};
use crate::lab::compare::{Comparison, CrossCheck, Flaw, MistakeKind, Plan, Row};
use crate::lab::generate::Origin;
use crate::run::Stats;

/// One puzzle. A shard stores it, so a new field must be left out where it has its default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    pub heading: String,
    /// What its size measures and that size, if it has one number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<(String, usize)>,
    /// What a solution is made of, and how many of those it has.
    pub length: (String, usize),
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dispute: Option<Dispute>,
    /// The dispute in sentences.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub complaints: Vec<String>,
    /// There is at least one.
    #[serde(skip)]
    pub rows: Vec<Line>,
}

/// One engine on one puzzle: a row of the JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Line {
    #[serde(flatten)]
    pub record: Record,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(flatten)]
    pub origin: Option<Origin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answered_by: Option<String>,
    pub outcome: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    times: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spread: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<f64>,
    pub cross_check: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Dispute {
    puzzle: String,
    #[serde(flatten)]
    evidence: Option<Evidence>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    mistakes: Vec<Charge>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Evidence {
    engine: String,
    flaw: Flaw,
    solution: Vec<Value>,
}

/// The mistake of an outside program.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Charge {
    engine: String,
    flaw: MistakeKind,
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Vec<Value>>,
}

impl Entry {
    /// That of `result`, unless an interruption left it no row.
    pub fn of<P: AsInstance>(plan: &Plan<P>, result: &Comparison<P>) -> Option<Self> {
        let puzzle = result.case.puzzle.instance();
        let line = |row: &Row| Line {
            record: Record { unique: plan.unique, ..record(puzzle, row) },
            file: result.case.file.clone(),
            origin: plan.origins.of(result.case).cloned(),
            answered_by: row.finding.answered_by.clone(),
            outcome: row.finding.word().to_owned(),
            runs: row.median().and(Some(row.times.len())),
            times: row.times.clone(),
            spread: row.spread(),
            ratio: row.ratio,
            cross_check: result.check.words().to_owned(),
        };
        (!result.rows.is_empty()).then(|| Entry {
            heading: result.case.heading(),
            scale: puzzle.scale().map(|(name, size)| (name.to_owned(), size)),
            length: (puzzle.unit().to_owned(), puzzle.solution_len()),
            dispute: dispute(result),
            complaints: complaints(result),
            rows: result.rows.iter().map(line).collect(),
        })
    }

    pub fn file(&self) -> Option<&str> {
        self.rows[0].file.as_deref()
    }

    pub fn origin(&self) -> Option<&Origin> {
        self.rows[0].origin.as_ref()
    }

    pub fn has(&self, check: &CrossCheck) -> bool {
        self.rows[0].cross_check == check.words()
    }

    pub fn row(&self, engine: &str) -> Option<&Line> {
        self.rows.iter().find(|row| row.record.engine == engine)
    }

    /// The time of a row that decided the puzzle, and was not shown to be wrong.
    pub fn time(&self, row: &Line) -> Option<f64> {
        let evidence = self.dispute.as_ref().and_then(|dispute| dispute.evidence.as_ref());
        // Evidence against one "no solution" refutes them all.
        let is_refuted = evidence
            .is_some_and(|against| against.engine == row.record.engine || row.is_impossible());
        row.median().filter(|_| !is_refuted && !row.is_wrong())
    }

    /// Whether the puzzle has a solution, if an engine decided it.
    pub fn is_solvable(&self) -> Option<bool> {
        let deciding = self.rows.iter().filter(|row| self.time(row).is_some());
        deciding.map(|row| !row.is_impossible()).max()
    }
}

impl Line {
    /// One of the figures of its work.
    pub fn stat<T>(&self, figure: impl FnOnce(&Stats) -> Option<T>) -> Option<T> {
        self.record.stats.as_ref().and_then(figure)
    }

    /// The median time in seconds, if all runs finished.
    pub fn median(&self) -> Option<f64> {
        self.runs.and(self.stat(|stats| stats.seconds))
    }

    pub fn is_impossible(&self) -> bool {
        self.outcome == "impossible"
    }

    pub fn is_wrong(&self) -> bool {
        self.outcome == "wrong"
    }

    pub fn has_failed(&self) -> bool {
        self.outcome == "failed"
    }

    pub fn is_at_limit(&self) -> bool {
        matches!(&*self.outcome, "timeout" | "memory")
    }
}

fn record(puzzle: &dyn Instance, row: &Row) -> Record {
    let found = &row.finding;
    let mut record = Record::bare_of(puzzle, &row.entrant.name, &found.ending.outcome());
    record.set_solution(puzzle, found.solution.as_deref());
    if let Some(mistake) = found.mistake() {
        record.reason = Some(format!("it {}", mistake.reason));
    }
    record.count.clone_from(&found.count);
    let stats = Stats { seconds: row.median().or(found.stats.seconds), ..found.stats.clone() };
    record.stats = Some(stats).filter(|stats| *stats != Stats::default());
    record
}

fn dispute(result: &Comparison<impl AsInstance>) -> Option<Dispute> {
    let CrossCheck::Disagreed(disagreement) = &result.check else { return None };
    let puzzle = result.case.puzzle.instance();
    let evidence = disagreement.witness.as_ref().map(|witness| Evidence {
        engine: witness.engine.clone(),
        flaw: witness.flaw,
        solution: puzzle.spelling().listed(&witness.solution),
    });
    let mistakes = result.rows.iter().filter_map(|row| {
        let mistake = row.finding.mistake()?;
        Some(Charge {
            engine: row.entrant.name.clone(),
            flaw: mistake.kind,
            reason: mistake.reason.clone(),
            line: mistake.line,
            solution: mistake.solution.as_ref().map(|found| puzzle.spelling().listed(found)),
        })
    });
    Some(Dispute { puzzle: puzzle.to_string(), evidence, mistakes: mistakes.collect() })
}

/// What each engine says where they disagree, and then the mistake of each outside program.
fn complaints(result: &Comparison<impl AsInstance>) -> Vec<String> {
    let CrossCheck::Disagreed(disagreement) = &result.check else { return Vec::new() };
    let heading = result.case.heading();
    let mistakes = result
        .rows
        .iter()
        .filter_map(|row| Some((&row.entrant.name, &row.finding.mistake()?.reason)))
        .collect_vec();
    let claims =
        disagreement.claims.iter().map(|(engine, claim)| format!("{engine} finds {claim}"));
    let evidence = match &disagreement.witness {
        Some(witness) if mistakes.iter().all(|(name, _)| **name != witness.engine) => {
            let line = result.case.puzzle.instance().line(&witness.solution);
            format!(" Engine {} {} this checked solution: {line}", witness.engine, witness.flaw)
        }
        None if mistakes.is_empty() => {
            " No solution can be shown: listing them again did not finish, or gave other answers."
                .to_owned()
        }
        _ => String::new(),
    };
    let first = format!("The engines disagree on {heading}: {}.{evidence}", claims.format(", "));
    let rest =
        mistakes.iter().map(|(name, reason)| format!("On {heading}, program {name} {reason}"));
    [first].into_iter().chain(rest).collect()
}
