//! A comparison as its readers get it: how it was run, what came out, and the verdict in words.

use itertools::Itertools;
use serde::Serialize;

use super::figure::{printable, several};
use crate::engine::Task;
use crate::instance::AsInstance;
use crate::lab::compare::{Comparison, CrossCheck, Ending, Plan, Row};
use crate::puzzle::Puzzle;
use crate::run::ByteSize;

/// What someone needs to know to repeat a comparison.
#[derive(Clone, Debug, Serialize)]
pub struct Setting {
    /// The lab's version.
    pub version: &'static str,
    /// The processor's name.
    pub cpu: String,
    /// The command line, quoted for a shell.
    pub command: String,
    /// The seed of every run.
    pub seed: u64,
    /// The time limit of a run.
    pub timeout_seconds: f64,
    /// The memory limit of a run, in bytes.
    pub max_memory: u64,
    /// The threads of a run.
    pub threads: usize,
}

/// A comparison's plan, setting and results so far.
#[derive(Clone, Debug)]
pub struct Study<'a, P = Puzzle> {
    /// What is run.
    pub plan: &'a Plan<P>,
    /// How it is run.
    pub setting: Setting,
    /// The puzzles that are done.
    pub results: Vec<Comparison<'a, P>>,
}

/// Whether a [`Remark`] is good news.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// The engines agree.
    Good,
    /// Something is left open.
    Unsure,
    /// An engine is wrong or has failed.
    Bad,
}

impl Tone {
    pub(super) fn class(self) -> &'static str {
        match self {
            Tone::Good => "good",
            Tone::Unsure => "unsure",
            Tone::Bad => "bad",
        }
    }
}

/// One line of the verdict.
#[derive(Clone, Debug)]
pub struct Remark {
    /// Whether it is good news.
    pub tone: Tone,
    /// The sentence.
    pub text: String,
}

impl<P: AsInstance> Study<'_, P> {
    /// Every row so far.
    pub fn all_rows(&self) -> impl Iterator<Item = &Row> {
        self.results.iter().flat_map(|result| &result.rows)
    }

    /// Whether the user stopped the comparison.
    pub fn was_interrupted(&self) -> bool {
        self.results.iter().any(|result| result.interrupted)
    }

    /// The cross-check of the whole: any disagreement, else any puzzle that is left unchecked.
    pub fn cross_check(&self) -> &CrossCheck {
        let gravity = |check: &&CrossCheck| match check {
            CrossCheck::Agreed => 0,
            CrossCheck::NotChecked => 1,
            CrossCheck::Disagreed(_) => 2,
        };
        let checks = self.results.iter().map(|result| &result.check);
        checks.max_by_key(gravity).unwrap_or(&CrossCheck::NotChecked)
    }

    /// The verdict, with the worst news first.
    pub fn verdict(&self) -> Vec<Remark> {
        let disagreements =
            self.results.iter().flat_map(disagreement).map(|text| (Tone::Bad, text));
        let interruption = "Interrupted: only the rows that had finished are shown.";
        disagreements
            .chain(self.mishaps())
            .chain(self.was_interrupted().then(|| (Tone::Unsure, interruption.to_owned())))
            .chain(self.agreement().map(|text| (Tone::Good, text)))
            .chain(self.unchecked().map(|text| (Tone::Unsure, text)))
            .map(|(tone, text)| Remark { tone, text: printable(&text) })
            .collect()
    }

    /// The heading of a chart or a table, which may be copied out of its page.
    pub(super) fn heading(&self, subject: &str) -> String {
        format!("{subject}{}", if self.plan.unique { ", with --unique" } else { "" })
    }

    /// The setting as names and values.
    pub(super) fn facts(&self) -> [(&'static str, String); 6] {
        let Setting { version, cpu, command, seed, timeout_seconds, max_memory, threads } =
            &self.setting;
        let limits = format!(
            "{timeout_seconds} s, {} and {} a run",
            ByteSize(*max_memory),
            several(*threads, "thread")
        );
        let runs = if self.plan.runs > 1 { "; times are medians" } else { "" };
        [
            ("Command", command.clone()),
            ("Version", format!("puzzlelab {version}")),
            ("CPU", cpu.clone()),
            ("Limits", limits),
            ("Runs", format!("{}{runs}", self.plan.runs)),
            ("Seed", seed.to_string()),
        ]
        .map(|(name, value)| (name, printable(&value)))
    }

    /// Why engines failed or gave up. A reason that recurs is given once.
    fn mishaps(&self) -> impl Iterator<Item = (Tone, String)> {
        let rows =
            self.results.iter().flat_map(|result| result.rows.iter().map(|row| (result.case, row)));
        let all = rows.filter_map(|(case, row)| match &row.finding.ending {
            _ if row.finding.mistake().is_some() => None,
            Ending::Failed(reason) => Some((Tone::Bad, case, row, reason)),
            Ending::GaveUp(reason) => Some((Tone::Unsure, case, row, reason)),
            _ => None,
        });
        all.unique_by(|&(.., row, reason)| (&row.entrant.name, reason)).map(
            |(tone, case, row, reason)| {
                let (engine, word) = (&row.entrant.name, row.finding.ending.word());
                (tone, format!("Engine {engine} {word} on {}: {reason}", case.heading()))
            },
        )
    }

    fn labels(&self, check: &CrossCheck) -> Vec<String> {
        let results = self.results.iter().filter(|r| r.check == *check && !r.rows.is_empty());
        results.map(|result| result.case.heading()).collect()
    }

    fn agreement(&self) -> Option<String> {
        let matter = match self.plan.task {
            Task::Solve => "whether there is a solution",
            Task::Count if self.plan.unique => "the count of unique solutions",
            Task::Count => "the count",
            Task::List if self.plan.unique => "the set of unique solutions",
            Task::List => "the set of solutions",
        };
        let is_disputed = matches!(self.cross_check(), CrossCheck::Disagreed(_));
        let scope = match (self.labels(&CrossCheck::Agreed).len(), self.plan.cases.len()) {
            (0, _) => return None,
            (_, 1) => String::new(),
            (agreed, all) if agreed == all => " for every puzzle".to_owned(),
            (agreed, _) if is_disputed => format!(" for {}", several(agreed, "other puzzle")),
            (1, _) => " for the one puzzle that could be cross-checked".to_owned(),
            (agreed, _) => format!(" for all {agreed} puzzles that could be cross-checked"),
        };
        Some(format!("The engines that finished agree on {matter}{scope}."))
    }

    fn unchecked(&self) -> Option<String> {
        const MOST_NAMED: usize = 8;
        let mut labels = self.labels(&CrossCheck::NotChecked);
        if labels.len() > MOST_NAMED {
            let rest = labels.split_off(MOST_NAMED - 1);
            labels.push(format!("and {} more", rest.len()));
        }
        let labels = Some(labels.join(", ")).filter(|labels| !labels.is_empty())?;
        Some(format!("Fewer than two engines finished, so not cross-checked: {labels}."))
    }
}

/// What each engine says where they disagree, and then the mistake of each outside program.
fn disagreement(result: &Comparison<impl AsInstance>) -> Vec<String> {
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
