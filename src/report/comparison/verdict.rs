//! What a comparison has shown, in sentences.

use itertools::Itertools;

use super::results::Results;
use crate::engine::Task;
use crate::lab::compare::CrossCheck;
use crate::report::figure::{grouped, printable, several};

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

impl Results {
    /// The verdict, with the worst news first.
    pub fn verdict(&self) -> Vec<Remark> {
        let complaints = self.entries.iter().flat_map(|entry| entry.complaints.clone());
        let interruption = "Interrupted: only the rows that had finished are shown.";
        complaints
            .map(|text| (Tone::Bad, text))
            .chain(self.mishaps())
            .chain(self.interrupted.then(|| (Tone::Unsure, interruption.to_owned())))
            .chain(self.agreement().map(|text| (Tone::Good, text)))
            .chain(self.unchecked().map(|text| (Tone::Unsure, text)))
            .map(|(tone, text)| Remark { tone, text: printable(&text) })
            .collect()
    }

    /// The verdict for a reader of a large study: past a few, the remarks of each tone are only counted.
    pub fn short_verdict(&self) -> Vec<Remark> {
        const MOST: usize = 20;
        let mut short = Vec::new();
        for (tone, mut remarks) in &self.verdict().into_iter().chunk_by(|remark| remark.tone) {
            let most = MOST.max(2 * self.outline.engines.len());
            short.extend(remarks.by_ref().take(most));
            let text =
                |more| format!("And {} more of this kind: JSON has them all.", grouped(more));
            let more = Some(remarks.count()).filter(|&more| more > 0);
            short.extend(more.map(|more| Remark { tone, text: text(more) }));
        }
        short
    }

    /// Why engines failed or gave up. A reason that recurs is given once.
    fn mishaps(&self) -> impl Iterator<Item = (Tone, String)> {
        let rows =
            self.entries.iter().flat_map(|entry| entry.rows.iter().map(move |row| (entry, row)));
        let mishaps = rows.filter(|(_, row)| row.has_failed() || row.outcome == "gave up");
        mishaps.unique_by(|&(_, row)| (&row.record.engine, &row.record.reason)).map(
            |(entry, row)| {
                let (engine, word) = (&row.record.engine, &row.outcome);
                let reason = row.record.reason.as_deref().unwrap_or_default();
                let tone = if row.has_failed() { Tone::Bad } else { Tone::Unsure };
                (tone, format!("Engine {engine} {word} on {}: {reason}", entry.heading))
            },
        )
    }

    fn labels(&self, check: &CrossCheck) -> Vec<String> {
        let entries = self.entries.iter().filter(|entry| entry.has(check));
        entries.map(|entry| entry.heading.clone()).collect()
    }

    fn agreement(&self) -> Option<String> {
        let matter = match self.conditions.task {
            Task::Solve => "whether there is a solution",
            Task::Count if self.outline.unique => "the count of unique solutions",
            Task::Count => "the count",
            Task::List if self.outline.unique => "the set of unique solutions",
            Task::List => "the set of solutions",
        };
        let scope = match (self.labels(&CrossCheck::Agreed).len(), self.outline.puzzles) {
            (0, _) => return None,
            (_, 1) => String::new(),
            (agreed, all) if agreed == all => " for every puzzle".to_owned(),
            (agreed, _) if self.is_disputed() => {
                format!(" for {}", several(agreed, "other puzzle"))
            }
            (1, _) => " for the one puzzle that could be cross-checked".to_owned(),
            (agreed, _) => format!(" for all {agreed} puzzles that could be cross-checked"),
        };
        Some(format!("The engines that finished agree on {matter}{scope}."))
    }

    fn unchecked(&self) -> Option<String> {
        const MOST_NAMED: usize = 8;
        let labels = self.labels(&CrossCheck::NotChecked);
        let which = match labels.len() {
            0 => return None,
            1..=MOST_NAMED => labels.join(", "),
            count if count == self.outline.puzzles => format!("all {} puzzles", grouped(count)),
            _ => {
                let (named, rest) = labels.split_at(MOST_NAMED - 1);
                format!("{}, and {} more", named.join(", "), rest.len())
            }
        };
        Some(format!("Fewer than two engines finished, so not cross-checked: {which}."))
    }
}
