//! A whole comparison as plain data: how it was run, and its rows.

use serde::{Deserialize, Serialize};

use super::entry::{Entry, Line};
use crate::engine::Task;
use crate::lab::compare::{CrossCheck, Protocol};
use crate::lab::shard::Shard;
use crate::report::figure::{printable, several};
use crate::run::ByteSize;

/// The results of a [`Study`](super::Study), or of merged shards. They hold no puzzle.
#[derive(Clone, Debug)]
pub struct Results {
    pub(super) conditions: Conditions,
    pub(super) outline: Outline,
    /// The shard, if these are a part.
    pub(super) part: Option<(Shard, Protocol)>,
    pub(super) entries: Vec<Entry>,
    pub(super) interrupted: bool,
}

/// How the runs were made: the first fields of the JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Conditions {
    pub version: String,
    pub cpu: String,
    pub command: String,
    pub seed: u64,
    pub timeout_seconds: f64,
    pub max_memory: u64,
    pub threads: usize,
    pub jobs: usize,
    pub task: Task,
    pub runs: u32,
}

/// What is known before the first run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Outline {
    pub title: String,
    pub unique: bool,
    pub engines: Vec<Competitor>,
    /// How many puzzles are to be run.
    pub puzzles: usize,
    /// The characters of the longest heading of a puzzle.
    pub widest: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Competitor {
    /// Its name as it was asked for.
    pub name: String,
    /// Its name as the lab writes it.
    pub engine: String,
    pub is_sat: bool,
    pub is_program: bool,
}

impl Conditions {
    /// The command, without its middle if it is long. That is where a list of files stands.
    pub fn short_command(&self) -> String {
        const ENDS: [usize; 2] = [100, 200];
        let command = &self.command;
        let first = command.char_indices().nth(ENDS[0]).map(|(at, _)| at);
        let last = command.char_indices().nth_back(ENDS[1]).map(|(at, _)| at);
        let Some((first, last)) = first.zip(last).filter(|(first, last)| first < last) else {
            return command.clone();
        };
        let (start, end) = (&command[..first], &command[last..]);
        let start = start.rsplit_once(' ').map_or(start, |(whole_words, _)| whole_words);
        format!("{start} … {}", end.split_once(' ').map_or(end, |(_, whole_words)| whole_words))
    }
}

impl Results {
    /// Whether the user stopped the comparison.
    pub fn was_interrupted(&self) -> bool {
        self.interrupted
    }

    /// Whether any engines disagree, or an outside program made a mistake.
    pub fn is_disputed(&self) -> bool {
        self.entries.iter().any(|entry| entry.dispute.is_some())
    }

    /// Whether any engine broke down.
    pub fn has_failures(&self) -> bool {
        self.rows().any(Line::has_failed)
    }

    /// Whether there were puzzles, and no engine finished any.
    pub fn is_undecided(&self) -> bool {
        self.outline.puzzles > 0 && self.rows().all(|row| row.median().is_none())
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &Line> {
        self.entries.iter().flat_map(|entry| &entry.rows)
    }

    pub(super) fn has_programs(&self) -> bool {
        self.outline.engines.iter().any(|engine| engine.is_program)
    }

    /// The words for the gravest cross-check of any puzzle.
    pub(super) fn cross_check(&self) -> &str {
        let unchecked = || self.entries.iter().find(|entry| !entry.has(&CrossCheck::Agreed));
        let disputed = self.entries.iter().find(|entry| entry.dispute.is_some());
        let gravest = disputed.or_else(unchecked).or(self.entries.first());
        gravest.map_or(CrossCheck::NotChecked.words(), |entry| &entry.rows[0].cross_check)
    }

    /// The heading of a chart or a table, which may be copied out of its page.
    pub(super) fn heading(&self, subject: &str) -> String {
        format!("{subject}{}", if self.outline.unique { ", with --unique" } else { "" })
    }

    /// The conditions as names and values.
    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let Conditions { version, cpu, seed, timeout_seconds, max_memory, threads, runs, .. } =
            &self.conditions;
        let (memory, threads) = (ByteSize(*max_memory), several(*threads, "thread"));
        let medians = if *runs > 1 { "; times are medians" } else { "" };
        let jobs = self.conditions.jobs;
        let facts = [
            ("Command", self.conditions.short_command()),
            ("Version", format!("puzzlelab {version}")),
            ("CPU", cpu.clone()),
            ("Limits", format!("{timeout_seconds} s, {memory} and {threads} a run")),
            ("Runs", format!("{runs}{medians}")),
            ("Seed", seed.to_string()),
        ];
        let jobs = (jobs > 1).then(|| ("Jobs", format!("{jobs} runs at once")));
        let part = self.part.as_ref().map(|(shard, _)| ("Part", shard.to_string()));
        let facts = facts.into_iter().chain(jobs).chain(part);
        facts.map(|(name, value)| (name, printable(&value))).collect()
    }
}
