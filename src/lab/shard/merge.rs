//! Adding up shard results, but only a complete and intact set of one count.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::stamp;
use super::{Error, Shard, ShardResult};
use crate::board::PuzzleError;
use crate::families;
use crate::format::{Record, Status};
use crate::instance::Instance;
use crate::puzzle::Puzzle;
use crate::run::{Answer, Outcome, Stats};

/// The most faults, and the most runs of missing shards, that a refusal spells out.
const MOST_NAMED: usize = 20;

/// The whole count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged<P = Puzzle> {
    /// The puzzle that the shards counted.
    pub puzzle: P,
    /// The total. Its seconds are those of all shards together.
    pub answer: Answer,
    /// How many shards there were.
    pub shards: u32,
}

struct Input<'a> {
    file: &'a str,
    result: ShardResult,
    count: u128,
}

impl Input<'_> {
    /// What all shards of one count have in common.
    fn count_name(&self) -> String {
        let ShardResult { record, shard: stamp } = &self.result;
        format!("{} in {} shards of split {}", record.puzzle, stamp.shard.of, stamp.split)
    }
}

/// Merges the results in `files`, each a name and a text with one result a line, or one in all.
pub fn merge(files: &[(String, String)]) -> Result<Merged, Error> {
    merge_with(files, str::parse)
}

/// As [`merge`], for a puzzle of any family.
pub fn merge_any(files: &[(String, String)]) -> Result<Merged<Arc<dyn Instance>>, Error> {
    merge_with(files, families::parse)
}

fn merge_with<P>(
    files: &[(String, String)],
    parse: fn(&str) -> Result<P, PuzzleError>,
) -> Result<Merged<P>, Error> {
    let (parts, mut faults): (Vec<Input>, Vec<String>) = files
        .iter()
        .flat_map(|(file, text)| objects(text).into_iter().map(move |object| read(file, object)))
        .partition_result();
    // The count meant is the one that most shards belong to, or else the first.
    let sizes = parts.iter().counts_by(Input::count_name);
    let Some(model) = parts.iter().rev().max_by_key(|part| sizes[&part.count_name()]) else {
        return Err(refusal(if faults.is_empty() {
            vec!["there are no shards".to_owned()]
        } else {
            faults
        }));
    };
    let (count_name, of) = (model.count_name(), model.result.shard.shard.of);

    let mut found = BTreeMap::new();
    for part in &parts {
        let (file, shard) = (part.file, part.result.shard.shard);
        if part.count_name() != count_name {
            faults.push(format!(
                "{file} is foreign: it belongs to {}, the others to {count_name}",
                part.count_name()
            ));
        } else if let Some(Input { file: twin, .. }) = found.insert(shard.index, part) {
            faults.push(format!("{shard} is repeated, in {twin} and {file}"));
        }
    }
    faults.extend(missing(found.keys().copied(), of));
    if !faults.is_empty() {
        return Err(refusal(faults));
    }

    let damaged = |what: &str| refusal(vec![format!("{} is damaged: {what}", model.file)]);
    let puzzle = parse(&model.result.record.puzzle).map_err(|_| damaged("it names no puzzle"))?;
    let total: num_bigint::BigUint = parts.iter().map(|part| part.count).sum();
    let outcome = match total.bits() {
        0 => Outcome::Impossible("no shard found any".to_owned()),
        _ => Outcome::Solved,
    };
    let seconds = parts.iter().map(|part| part.result.record.stats.as_ref()?.seconds).sum();
    let (engine, stats) =
        (model.result.record.engine.clone(), Stats { seconds, ..Stats::default() });
    let answer = Answer { engine, outcome, solution: None, count: Some(total), stats };
    Ok(Merged { puzzle, answer, shards: of })
}

/// The JSON objects of a file: its lines if each is one, and else the whole text.
fn objects(text: &str) -> Vec<&str> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect_vec();
    let is_a_list = lines.len() > 1 && lines.iter().all(|line| line.starts_with('{'));
    if is_a_list { lines } else { vec![text] }
}

fn read<'a>(file: &'a str, object: &str) -> Result<Input<'a>, String> {
    let part = || {
        let result: ShardResult =
            stamp::parse(object.as_bytes(), "result of count --shard --format json")?;
        let count = result.record.count.as_deref();
        result.shard.verify(&result.record.puzzle, count.unwrap_or(""))?;
        check_unsealed(&result)?;
        let count =
            count.ok_or_else(|| format!("holds {}, which did not finish", result.shard.shard))?;
        let count = count.parse().map_err(|_| "is damaged: its count is no number")?;
        Ok(Input { file, result, count })
    };
    part().map_err(|fault: String| format!("{file} {fault}"))
}

/// Fails unless the fields that the checksum leaves out agree with those that it covers.
fn check_unsealed(ShardResult { record, shard: stamp }: &ShardResult) -> Result<(), String> {
    // No `..` here, so that a new field cannot go unchecked.
    let Record {
        schema,
        puzzle: _,
        engine,
        status,
        solution,
        names,
        literals,
        count,
        unique,
        reason,
        stats,
    } = record;
    if *schema != Record::SCHEMA {
        return Err(format!(
            "has schema {schema}, but this release reads schema {}",
            Record::SCHEMA
        ));
    }
    let expected = if count.is_some() { Status::Solved } else { Status::Stopped };
    let method = stamp.split.rsplit_once('-').map(|(method, _)| method);
    let seconds = stats.as_ref().and_then(|stats| stats.seconds);
    let faults = [
        (*status != expected, "its status does not go with its count"),
        (reason.is_some() && count.is_some(), "it has both a count and a reason for having none"),
        (*unique, "it says \"unique\", but shards count every solution"),
        (
            solution.is_some() || names.is_some() || literals.is_some(),
            "it has a solution, but shards only count",
        ),
        (method != Some(engine), "its engine does not go with its split"),
        (seconds.is_some_and(|seconds| seconds < 0.0), "its time is negative"),
    ];
    let fault = faults.into_iter().find(|&(is_found, _)| is_found);
    fault.map_or(Ok(()), |(_, fault)| Err(format!("is damaged: {fault}")))
}

/// Names the shards up to `of` that are not among the increasing `present`.
fn missing(present: impl Iterator<Item = u32>, of: u32) -> Option<String> {
    let bounds = [0].into_iter().chain(present.map(u64::from)).chain([u64::from(of) + 1]);
    let gaps =
        bounds.tuple_windows().map(|(a, b)| (a + 1, b - 1)).filter(|(a, b)| a <= b).collect_vec();
    let run = |&(first, last): &(u64, u64)| {
        if first == last { first.to_string() } else { format!("{first}-{last}") }
    };
    match gaps[..] {
        [] => None,
        [(first, last)] if first == last => {
            Some(format!("{} is missing", Shard { index: first as u32, of }))
        }
        _ => {
            let more = if gaps.len() > MOST_NAMED { ",…" } else { "" };
            Some(format!(
                "shards {}{more} of {of} are missing",
                gaps.iter().take(MOST_NAMED).map(run).join(",")
            ))
        }
    }
}

fn refusal(mut faults: Vec<String>) -> Error {
    if faults.len() > MOST_NAMED {
        let more = faults.drain(MOST_NAMED..).count();
        faults.push(format!("and {more} more faults"));
    }
    Error::Merge(faults)
}
