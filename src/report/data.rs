//! A comparison for programs: CSV and JSON, in seconds and bytes. An unknown figure is left out.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::figure::printable;
use super::study::{Setting, Study};
use crate::engine::Task;
use crate::format::Record;
use crate::instance::AsInstance;
use crate::lab::compare::{Comparison, CrossCheck, Flaw, MistakeKind, Row};
use crate::run::Stats;

type Field<P> = fn(&Study<P>, &Comparison<P>, &Row) -> Option<String>;

const FIELDS: usize = 30;

fn fields<P: AsInstance>() -> [(&'static str, Field<P>); FIELDS] {
    [
        ("puzzle", |_, result, _| match result.case.file {
            Some(_) => text(&result.case.heading()),
            None => text(&result.case.puzzle.instance().to_string()),
        }),
        ("engine", |_, _, row| text(&row.entrant.name)),
        ("task", |study, _, _| text(&study.plan.task.to_string())),
        ("outcome", |_, _, row| text(row.finding.word())),
        ("count", |_, _, row| row.finding.count.clone()),
        ("runs", |_, _, row| row.median().and(number(Some(row.times.len())))),
        ("seconds", |_, _, row| number(row.median())),
        ("spread_seconds", |_, _, row| row.spread().map(|spread| format!("{spread:.9}"))),
        ("ratio", |_, _, row| row.ratio.map(|ratio| format!("{ratio:.3}"))),
        ("encode_seconds", |_, _, row| number(row.finding.stats.encode_seconds)),
        ("solve_seconds", |_, _, row| row.median().and(number(row.finding.stats.solve_seconds))),
        ("peak_memory", |_, _, row| number(row.finding.stats.peak_memory)),
        ("nodes", |_, _, row| number(row.finding.stats.nodes)),
        ("backtracks", |_, _, row| number(row.finding.stats.backtracks)),
        ("restarts", |_, _, row| number(row.finding.stats.restarts)),
        ("states", |_, _, row| number(row.finding.stats.states)),
        ("variables", |_, _, row| number(row.finding.stats.variables)),
        ("clauses", |_, _, row| number(row.finding.stats.clauses)),
        ("cuts", |_, _, row| number(row.finding.stats.cuts)),
        ("conflicts", |_, _, row| number(row.finding.stats.conflicts)),
        ("cross_check", |_, result, _| text(result.check.words())),
        ("answered_by", |_, _, row| text(row.finding.answered_by.as_ref()?)),
        ("reason", |_, result, row| text(&record(result, row).reason?)),
        ("version", |study, _, _| text(study.setting.version)),
        ("cpu", |study, _, _| text(&study.setting.cpu)),
        ("command", |study, _, _| text(&study.setting.command)),
        ("seed", |study, _, _| number(Some(study.setting.seed))),
        ("timeout_seconds", |study, _, _| number(Some(study.setting.timeout_seconds))),
        ("max_memory", |study, _, _| number(Some(study.setting.max_memory))),
        ("threads", |study, _, _| number(Some(study.setting.threads))),
    ]
}

fn number(figure: Option<impl ToString>) -> Option<String> {
    figure.map(|figure| figure.to_string())
}

/// A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
pub(super) fn text(text: &str) -> Option<String> {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    Some(format!("{guard}{}", printable(text)))
}

pub(super) fn csv_heading<P: AsInstance>(out: &mut dyn Write) -> io::Result<()> {
    csv_line(out, fields::<P>().map(|(name, _)| name.to_owned()))
}

pub(super) fn csv_row<P: AsInstance>(
    out: &mut dyn Write,
    study: &Study<P>,
    result: &Comparison<P>,
    row: &Row,
) -> io::Result<()> {
    csv_line(out, fields().map(|(_, field)| field(study, result, row).unwrap_or_default()))
}

fn csv_line(out: &mut dyn Write, fields: [String; FIELDS]) -> io::Result<()> {
    // The line is made in memory, as the CSV writer would hide the kind of an I/O error.
    let mut line = csv::Writer::from_writer(Vec::new());
    line.write_record(fields)?;
    out.write_all(&line.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    #[serde(flatten)]
    setting: &'a Setting,
    task: Task,
    runs: u32,
    interrupted: bool,
    cross_check: &'static str,
    verdict: Vec<String>,
    disagreements: Vec<Dispute<'a>>,
    rows: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    record: Record,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answered_by: Option<&'a str>,
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    times: &'a [f64],
    #[serde(skip_serializing_if = "Option::is_none")]
    spread: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ratio: Option<f64>,
    cross_check: &'static str,
}

#[derive(Serialize)]
struct Dispute<'a> {
    puzzle: String,
    #[serde(flatten)]
    evidence: Option<Evidence<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mistakes: Vec<Charge<'a>>,
}

/// The mistake of an outside program.
#[derive(Serialize)]
struct Charge<'a> {
    engine: &'a str,
    flaw: MistakeKind,
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Vec<Value>>,
}

#[derive(Serialize)]
struct Evidence<'a> {
    engine: &'a str,
    flaw: Flaw,
    solution: Vec<Value>,
}

pub(super) fn json(out: &mut dyn Write, study: &Study<impl AsInstance>) -> io::Result<()> {
    let entries = study.results.iter().flat_map(|result| {
        result.rows.iter().map(move |row| {
            let mut record = record(result, row);
            record.unique = study.plan.unique;
            Entry {
                record,
                file: result.case.file.as_deref(),
                answered_by: row.finding.answered_by.as_deref(),
                outcome: row.finding.word(),
                runs: row.median().and(Some(row.times.len())),
                times: &row.times,
                spread: row.spread(),
                ratio: row.ratio,
                cross_check: result.check.words(),
            }
        })
    });
    let document = Document {
        schema: Record::SCHEMA,
        setting: &study.setting,
        task: study.plan.task,
        runs: study.plan.runs,
        interrupted: study.was_interrupted(),
        cross_check: study.cross_check().words(),
        verdict: study.verdict().into_iter().map(|remark| remark.text).collect(),
        disagreements: study.results.iter().filter_map(dispute).collect(),
        rows: entries.collect(),
    };
    serde_json::to_writer(&mut *out, &document)?;
    writeln!(out)
}

fn record(result: &Comparison<impl AsInstance>, row: &Row) -> Record {
    let (puzzle, found) = (result.case.puzzle.instance(), &row.finding);
    let mut record = Record::bare_of(puzzle, &row.entrant.name, &found.ending.outcome());
    record.set_solution(puzzle, found.solution.as_deref());
    if let Some(mistake) = found.mistake() {
        record.reason = Some(format!("it {}", mistake.reason));
    }
    record.count.clone_from(&found.count);
    record.stats = Some(found.stats.clone()).filter(|stats| *stats != Stats::default());
    record
}

fn dispute<'a>(result: &'a Comparison<impl AsInstance>) -> Option<Dispute<'a>> {
    let CrossCheck::Disagreed(disagreement) = &result.check else { return None };
    let puzzle = result.case.puzzle.instance();
    let evidence = disagreement.witness.as_ref().map(|witness| Evidence {
        engine: &witness.engine,
        flaw: witness.flaw,
        solution: puzzle.spelling().listed(&witness.solution),
    });
    let mistakes = result.rows.iter().filter_map(|row| {
        let mistake = row.finding.mistake()?;
        Some(Charge {
            engine: &row.entrant.name,
            flaw: mistake.kind,
            reason: &mistake.reason,
            line: mistake.line,
            solution: mistake.solution.as_ref().map(|found| puzzle.spelling().listed(found)),
        })
    });
    Some(Dispute { puzzle: puzzle.to_string(), evidence, mistakes: mistakes.collect() })
}
