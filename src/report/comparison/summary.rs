//! The figures that sum up many puzzles: a score for each engine, and medians for each value of a parameter.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::entry::Entry;
use super::results::Results;
use crate::lab::generate::Origin;
use crate::report::figure::{grouped, printable, time};

/// Fewer puzzles than this need no summary.
const SEVERAL: usize = 3;
pub(super) const VIRTUAL_BEST: &str = "virtual best";

/// How an engine did over all its puzzles.
#[derive(Serialize)]
pub(super) struct Score<'a> {
    /// None for the virtual best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<&'a str>,
    puzzles: usize,
    /// The puzzles that it decided: the solvable and the impossible.
    solved: usize,
    solvable: usize,
    impossible: usize,
    /// The mean time, with twice the limit for each puzzle that it did not decide.
    #[serde(skip_serializing_if = "Option::is_none")]
    par2: Option<f64>,
    /// The times of those that it decided, from the least.
    #[serde(skip)]
    pub times: Vec<f64>,
}

/// The generated puzzles of one model and one value of its parameter.
#[derive(Serialize)]
pub(super) struct Group<'a> {
    #[serde(flatten)]
    pub origin: &'a Origin,
    pub puzzles: usize,
    pub solvable: usize,
    pub impossible: usize,
    /// The median time of each engine that decided more than half of the puzzles.
    pub median_seconds: BTreeMap<&'a str, f64>,
}

/// A small table, with a name and then numbers in each row.
pub(super) struct Grid {
    pub title: String,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Group<'_> {
    pub fn undecided(&self) -> usize {
        self.puzzles - self.solvable - self.impossible
    }

    /// The solvable share of the puzzles that were decided.
    pub fn share(&self) -> Option<f64> {
        let decided = self.solvable + self.impossible;
        (decided > 0).then(|| self.solvable as f64 / decided as f64)
    }
}

impl Results {
    pub(super) fn scores(&self) -> Vec<Score<'_>> {
        let names = self.outline.engines.iter().map(|engine| &*engine.name);
        names.map(|name| self.score(Some(name), self.entries.iter())).collect()
    }

    /// The score of the fastest engine on each puzzle.
    pub(super) fn virtual_best(&self) -> Score<'_> {
        self.score(None, self.entries.iter())
    }

    fn score<'a, 'e>(
        &self,
        engine: Option<&'a str>,
        entries: impl Iterator<Item = &'e Entry>,
    ) -> Score<'a> {
        let (mut puzzles, mut solvable, mut times) = (0, 0, Vec::new());
        for entry in entries.filter(|entry| engine.is_none_or(|name| entry.row(name).is_some())) {
            let rows =
                entry.rows.iter().filter(|row| engine.is_none_or(|e| e == row.record.engine));
            let best = rows.filter_map(|row| entry.time(row)).min_by(f64::total_cmp);
            puzzles += 1;
            solvable += usize::from(best.is_some() && entry.is_solvable() == Some(true));
            times.extend(best);
        }
        times.sort_by(f64::total_cmp);
        let solved = times.len();
        let penalty = (puzzles - solved) as f64 * self.conditions.timeout_seconds * 2.0;
        let par2 = (times.iter().sum::<f64>() + penalty) / puzzles as f64;
        let par2 = Some(par2).filter(|par2| par2.is_finite());
        Score { engine, puzzles, solved, solvable, impossible: solved - solvable, par2, times }
    }

    /// The groups of generated puzzles, by model, parameter and value.
    pub(super) fn groups(&self) -> Vec<Group<'_>> {
        let mut groups = BTreeMap::new();
        for (entry, origin) in
            self.entries.iter().filter_map(|entry| Some((entry, entry.origin()?)))
        {
            let key = (origin.model.len(), &origin.model, &origin.parameter, origin.value);
            groups.entry(key).or_insert((origin, Vec::new())).1.push(entry);
        }
        let group = |(origin, entries): (_, Vec<&Entry>)| {
            let medians = self.outline.engines.iter().filter_map(|engine| {
                let Score { puzzles, times, .. } =
                    self.score(Some(&engine.name), entries.iter().copied());
                // The puzzles that it did not decide come after all its times.
                let upper = *times.get(puzzles / 2)?;
                Some((&*engine.name, times[(puzzles - 1) / 2].midpoint(upper)))
            });
            let Score { puzzles, solvable, impossible, .. } =
                self.score(None, entries.iter().copied());
            Group { origin, puzzles, solvable, impossible, median_seconds: medians.collect() }
        };
        groups.into_values().map(group).collect()
    }

    /// The scores as a table, unless there are only a few puzzles.
    pub(super) fn score_grid(&self) -> Option<Grid> {
        let best = (self.outline.engines.len() > 1).then(|| self.virtual_best());
        let row = |score: Score| {
            vec![
                printable(score.engine.unwrap_or(VIRTUAL_BEST)),
                format!("{} of {}", grouped(score.solved), grouped(score.puzzles)),
                grouped(score.solvable),
                grouped(score.impossible),
                score.par2.map(time).unwrap_or_default(),
            ]
        };
        (self.entries.len() >= SEVERAL).then(|| Grid {
            title: self.heading("Summary"),
            headings: ["engine", "solved", "solvable", "impossible", "PAR-2"]
                .map(String::from)
                .into(),
            rows: self.scores().into_iter().chain(best).map(row).collect(),
        })
    }

    /// A table for each model and parameter.
    pub(super) fn group_grids(&self) -> Vec<Grid> {
        let names = || self.outline.engines.iter().map(|engine| &*engine.name);
        let row = |group: &Group| {
            let figures = [
                group.origin.value.to_string(),
                grouped(group.puzzles),
                grouped(group.undecided()),
                group.share().map(percent).unwrap_or_default(),
            ];
            let median = |name| group.median_seconds.get(name).copied().map(time);
            figures
                .into_iter()
                .chain(names().map(|name| median(name).unwrap_or_default()))
                .collect()
        };
        let grid = |series: &[Group]| {
            let Origin { model, parameter, .. } = series[0].origin;
            let headings = [parameter, "puzzles", "undecided", "solvable"].map(printable);
            Grid {
                title: printable(&format!("Random {model}, with the median time of each engine")),
                headings: headings.into_iter().chain(names().map(printable)).collect(),
                rows: series.iter().map(row).collect(),
            }
        };
        series(&self.groups()).map(grid).collect_vec()
    }
}

/// A share as whole percent, where only none is 0% and only all is 100%.
fn percent(share: f64) -> String {
    match 100.0 * share {
        percent if 0.0 < percent && percent < 1.0 => "<1%".to_owned(),
        percent if 99.0 < percent && percent < 100.0 => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

/// The runs of groups that differ only in their value.
pub(super) fn series<'a, 'g>(groups: &'a [Group<'g>]) -> impl Iterator<Item = &'a [Group<'g>]> {
    groups.chunk_by(|Group { origin: a, .. }, Group { origin: b, .. }| {
        (&a.model, &a.parameter) == (&b.model, &b.parameter)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_rare_case_is_not_rounded_away() {
        let shares = [0.0, 0.005, 0.01, 0.99, 0.998, 1.0];
        assert_eq!(shares.map(super::percent), ["0%", "<1%", "1%", "99%", ">99%", "100%"]);
    }
}
