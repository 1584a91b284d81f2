//! A comparison as one JSON object. That of a shard also holds what `merge` needs.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::entry::{Dispute, Entry, Line};
use super::results::{Conditions, Outline, Results};
use super::summary::{Group, Score};
use crate::format::Record;
use crate::lab::compare::Protocol;
use crate::lab::shard::Shard;

/// The version of the `shard` object.
pub(super) const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    #[serde(flatten)]
    conditions: &'a Conditions,
    interrupted: bool,
    cross_check: &'a str,
    verdict: Vec<String>,
    disagreements: Vec<&'a Dispute>,
    summary: Vec<Score<'a>>,
    virtual_best: Score<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<Group<'a>>,
    rows: Vec<&'a Line>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Stamp<'a>>,
}

/// The `shard` object.
#[derive(Serialize, Deserialize)]
pub(super) struct Stamp<'a> {
    version: u32,
    #[serde(flatten)]
    pub shard: Shard,
    pub protocol: Cow<'a, Protocol>,
    pub outline: Cow<'a, Outline>,
    pub puzzles: Cow<'a, [Entry]>,
    pub checksum: String,
}

pub(super) fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let document = Document {
        schema: Record::SCHEMA,
        conditions: &results.conditions,
        interrupted: results.interrupted,
        cross_check: results.cross_check(),
        verdict: results.verdict().into_iter().map(|remark| remark.text).collect(),
        disagreements: results.entries.iter().filter_map(|entry| entry.dispute.as_ref()).collect(),
        summary: results.scores(),
        virtual_best: results.virtual_best(),
        groups: results.groups(),
        rows: results.rows().collect(),
        shard: results.part.as_ref().map(|(shard, protocol)| Stamp {
            version: VERSION,
            shard: *shard,
            protocol: Cow::Borrowed(protocol),
            outline: Cow::Borrowed(&results.outline),
            puzzles: Cow::Borrowed(&results.entries),
            checksum: checksum(results),
        }),
    };
    serde_json::to_writer(&mut *out, &document)?;
    writeln!(out)
}

/// The CRC-32 of all that `merge` reads, as the lab writes it. So another layout of the file changes nothing.
pub(super) fn checksum(results: &Results) -> String {
    let mut checksum = crc32fast::Hasher::new();
    let Results { conditions, outline, part, entries, interrupted } = results;
    let head = serde_json::to_vec(&(conditions, outline, part, interrupted));
    let entries = entries.iter().map(|entry| serde_json::to_vec(&(entry, &entry.rows)));
    [head].into_iter().chain(entries).flatten().for_each(|bytes| checksum.update(&bytes));
    format!("{:08x}", checksum.finalize())
}
