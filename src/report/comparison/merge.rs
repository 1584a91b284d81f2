//! Joining the shards of a comparison, but only a complete and intact set.

use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::entry::{Entry, Line};
use super::json::{self, Stamp};
use super::results::{Conditions, Results};
use crate::lab::compare::{Protocol, is_log};
use crate::lab::shard::roll_call::{Part, objects, roll_call};
use crate::lab::shard::{Error, Shard};

const KIND: &str = "result of compare --shard --format json";

/// What tells which format an object has.
#[derive(Deserialize)]
struct Label {
    rows: Option<IgnoredAny>,
    shard: Option<Version>,
}

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Deserialize)]
struct Stored {
    #[serde(flatten)]
    conditions: Conditions,
    interrupted: bool,
    rows: Vec<Line>,
    shard: Stamp<'static>,
}

struct Input<'a> {
    file: &'a str,
    shard: Shard,
    /// Its protocol, and the number of shards.
    protocol: Protocol,
    results: Results,
}

impl Part for Input<'_> {
    fn file(&self) -> &str {
        self.file
    }

    fn shard(&self) -> Shard {
        self.shard
    }

    fn whole(&self) -> String {
        format!("{:?}", self.protocol)
    }

    fn difference(&self, other: &Self) -> String {
        format!("it has {} as the others do", self.protocol.difference(&other.protocol))
    }
}

impl Results {
    /// Whether `text` is, or begins as, the JSON of a comparison or of its checkpoint.
    pub fn is_json(text: &str) -> bool {
        text.contains("\"timeout_seconds\"") || is_log(text)
    }

    /// Joins the JSON of all shards of one comparison. `files` are names, each with a text.
    ///
    /// Where the shards differ in it, the memory limit is the least, and the CPU names them all.
    pub fn merge(files: &[(String, String)]) -> Result<Results, Error> {
        let parts = roll_call(files.iter().flat_map(|(file, text)| {
            let read = move |object| read(file, object).map_err(|fault| format!("{file} {fault}"));
            let objects = if is_log(text) { vec![text.as_str()] } else { objects(text) };
            objects.into_iter().map(read)
        }))?;
        let parts = parts.into_iter().map(|part| part.results).collect_vec();
        let all = |text: fn(&Conditions) -> &str| {
            parts.iter().flat_map(|part| text(&part.conditions).split("; ")).unique().join("; ")
        };
        let memory = parts.iter().map(|part| part.conditions.max_memory).min();
        let conditions = Conditions {
            version: all(|conditions| &conditions.version),
            cpu: all(|conditions| &conditions.cpu),
            command: format!(
                "{} # the first of {} merged shards",
                parts[0].conditions.command,
                parts.len()
            ),
            max_memory: memory.unwrap_or_default(),
            ..parts[0].conditions.clone()
        };
        let mut outline = parts[0].outline.clone();
        // The shards took the puzzles in turns.
        let turns = parts.into_iter().map(|part| part.entries.into_iter().enumerate());
        let entries = turns.flatten().sorted_by_key(|&(turn, _)| turn);
        let entries = entries.map(|(_, entry)| entry).collect_vec();
        outline.puzzles = entries.len();
        Ok(Results { conditions, outline, part: None, entries, interrupted: false })
    }
}

fn read<'a>(file: &'a str, object: &str) -> Result<Input<'a>, String> {
    if is_log(object) {
        return Err(format!("is a checkpoint, and no {KIND}"));
    }
    let damaged = |error| format!("is damaged or no {KIND}: {error}");
    // The version comes first, as a later format may have any other fields.
    match serde_json::from_str(object).map_err(damaged)? {
        Label { rows: Some(_), shard: Some(Version { version: json::VERSION }) } => {}
        Label { rows: Some(_), shard: Some(Version { version }) } => {
            let known = json::VERSION;
            return Err(format!(
                "has format version {version}, but this release reads version {known}"
            ));
        }
        _ => return Err(format!("is no {KIND}")),
    }
    let Stored { conditions, interrupted, rows, shard: stamp } =
        serde_json::from_str(object).map_err(damaged)?;
    let (shard, protocol, outline) =
        (stamp.shard, stamp.protocol.into_owned(), stamp.outline.into_owned());
    let (puzzles, engines) = (stamp.puzzles.into_owned(), outline.engines.len());
    if interrupted && shard.is_valid() {
        return Err(format!("holds {shard}, which did not finish"));
    } else if engines == 0
        || [puzzles.len() * engines, outline.puzzles.saturating_mul(engines)] != [rows.len(); 2]
    {
        return Err("is damaged: it does not have one row for each puzzle and engine".to_owned());
    }
    let mut rows = rows.into_iter();
    let filled = |entry| Entry { rows: rows.by_ref().take(engines).collect(), ..entry };
    let (entries, part) =
        (puzzles.into_iter().map(filled).collect(), Some((shard, protocol.clone())));
    let results = Results { conditions, outline, part, entries, interrupted };
    if !shard.is_valid() || json::checksum(&results) != stamp.checksum {
        return Err("is damaged: its checksum does not match".to_owned());
    }
    Ok(Input { file, shard, protocol: protocol.with("shards", shard.of), results })
}
