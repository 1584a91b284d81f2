//! The runs of one engine on one puzzle, summed up.

use itertools::Itertools;

use super::finding::Finding;
use crate::engine::Engine;
use crate::run::Stats;

/// An engine of a comparison.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// Its name as it was asked for.
    pub name: String,
    /// The engine.
    pub engine: Engine,
}

impl Entrant {
    /// Whether it is an outside program.
    pub fn is_program(&self) -> bool {
        matches!(self.engine, Engine::Program(_))
    }

    /// Whether it builds a formula.
    pub fn is_sat(&self) -> bool {
        self.engine.sat_setup().is_some()
    }
}

/// One line of a comparison.
#[derive(Clone, Debug)]
pub struct Row {
    /// The engine.
    pub entrant: Entrant,
    /// What it found. Times are medians, the memory is the greatest of any run, and the rest is the first's.
    ///
    /// If any run did not finish, this is that run.
    pub finding: Finding,
    /// The seconds that each run took, or none unless all finished.
    pub times: Vec<f64>,
    /// The median time over that of the fastest engine on this puzzle.
    pub ratio: Option<f64>,
}

impl Row {
    /// Sums up `runs`, of which there is at least one, and all but the last have finished.
    pub(super) fn new(entrant: &Entrant, runs: &[Finding]) -> Self {
        let shown = runs.last().filter(|last| !last.ending.is_finished()).unwrap_or(&runs[0]);
        let mut finding = Finding { listing: None, ..shown.clone() };
        let figures =
            |of: fn(&Stats) -> Option<f64>| runs.iter().filter_map(move |run| of(&run.stats));
        let mut times = Vec::new();
        if finding.ending.is_finished() {
            times.extend(figures(|stats| stats.seconds));
            finding.stats.seconds = median(times.iter().copied());
            finding.stats.encode_seconds = median(figures(|stats| stats.encode_seconds));
            finding.stats.solve_seconds = median(figures(|stats| stats.solve_seconds));
            finding.stats.peak_memory = runs.iter().filter_map(|run| run.stats.peak_memory).max();
        }
        Row { entrant: entrant.clone(), finding, times, ratio: None }
    }

    /// The median time in seconds, if the engine finished.
    pub fn median(&self) -> Option<f64> {
        median(self.times.iter().copied())
    }

    /// The slowest time less the fastest, if there were several runs.
    pub fn spread(&self) -> Option<f64> {
        match self.times.iter().minmax() {
            itertools::MinMaxResult::MinMax(least, most) => Some(most - least),
            _ => None,
        }
    }
}

/// Sets the ratio of each row that finished without a mistake.
pub(super) fn rank(rows: &mut [Row]) {
    let time = |row: &Row| row.median().filter(|_| row.finding.mistake.is_none());
    let fastest = rows.iter().filter_map(time).min_by(f64::total_cmp);
    for row in rows {
        let ratio = time(row).zip(fastest).map(|(time, fastest)| time / fastest);
        row.ratio = ratio.filter(|ratio| ratio.is_finite());
    }
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let sorted = values.sorted_by(f64::total_cmp).collect_vec();
    let below = sorted.len().checked_sub(1)? / 2;
    Some(sorted[below].midpoint(sorted[sorted.len() / 2]))
}
