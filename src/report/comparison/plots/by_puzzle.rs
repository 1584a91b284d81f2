//! Time and formula size against the puzzle, both on a log scale.
//!
//! A run that reached a limit is a cross in a lane above the scale, and breaks its engine's line.
//! Showing that there is no solution is other work than finding one, so such runs have hollow marks
//! on a dotted line.

use itertools::Itertools;

use super::sizes::Sizes;
use super::time_scale::{TimeScale, aside};
use crate::report::comparison::entry::Line as Row;
use crate::report::comparison::results::Results;
use crate::report::figure::{grouped, printable, time};
use crate::report::plot::axis::Decades;
use crate::report::plot::{LANE, Line, Mark, Plot, Series};

/// The most puzzles that can be told apart where they only stand side by side.
const MOST_UNORDERED: usize = 60;

/// What one line of an engine shows.
struct Measure {
    /// What follows the engine's name in the legend.
    name: &'static str,
    line: Line,
    figure: fn(&Row) -> Option<f64>,
    words: fn(f64) -> String,
}

const TIME: Measure = Measure {
    name: "",
    line: Line::Solid,
    figure: |row| row.median().filter(|&time| time > 0.0 && !row.is_wrong()),
    words: time,
};
const CLAUSES: Measure = Measure {
    name: " clauses",
    line: Line::Solid,
    figure: |row| row.stat(|stats| stats.clauses).filter(|&n| n > 0).map(|n| n as f64),
    words: |amount| grouped(amount as u64),
};
const VARIABLES: Measure = Measure {
    name: " variables",
    line: Line::Dashed,
    figure: |row| row.stat(|stats| stats.variables).filter(|&n| n > 0).map(|n| n as f64),
    ..CLAUSES
};

pub(in crate::report::comparison) fn all(results: &Results) -> Vec<Plot> {
    let sizes = Sizes::new(&results.entries);
    if !sizes.is_scale && results.entries.len() > MOST_UNORDERED {
        return Vec::new();
    }
    let chart = Chart { results, sizes };
    chart.times().into_iter().chain(chart.formulas()).collect()
}

struct Chart<'a> {
    results: &'a Results,
    sizes: Sizes,
}

impl Chart<'_> {
    fn times(&self) -> Option<Plot> {
        let rows =
            self.results.rows().filter(|row| row.is_at_limit() || (TIME.figure)(row).is_some());
        let times = Some(rows.map(TIME.figure).collect_vec()).filter(|times| !times.is_empty())?;
        let scale = TimeScale::new(times.into_iter(), self.results.conditions.timeout_seconds);
        let engines = 0..self.results.outline.engines.len();
        let series = engines.flat_map(|engine| self.series(engine, &TIME, scale.decades));
        let stops =
            " A cross is a timeout, or a run out of memory. The dashed line is the time limit.";
        Some(Plot {
            heading: self.results.heading("Time"),
            caption: format!("Log scale; lower is faster.{}", scale.limit.map_or("", |_| stops)),
            across: self.sizes.axis.clone(),
            up: scale.axis("time"),
            series: self.with_key(scale.guide().into_iter().chain(series)),
        })
    }

    fn formulas(&self) -> Option<Plot> {
        let figures =
            self.results.rows().flat_map(|row| [CLAUSES, VARIABLES].map(|m| (m.figure)(row)));
        let figures =
            Some(figures.flatten().collect_vec()).filter(|figures| !figures.is_empty())?;
        let decades = Decades::around(figures.into_iter());
        let engines = self.results.outline.engines.iter().positions(|engine| engine.is_sat);
        let lines =
            engines.cartesian_product([&CLAUSES, &VARIABLES]).flat_map(|(engine, measure)| {
                let [solved, impossible, _] = self.series(engine, measure, decades);
                [solved, impossible]
            });
        Some(Plot {
            heading: self.results.heading("Formula size"),
            caption: "Log scale.".to_owned(),
            across: self.sizes.axis.clone(),
            up: decades.amounts(""),
            series: self.with_key(lines),
        })
    }

    /// `series`, and a line of the legend for hollow marks if there can be any.
    fn with_key(&self, series: impl Iterator<Item = Series>) -> Vec<Series> {
        let key = || Series::new("hollow: no solution exists", None, Line::Dotted, Mark::Hollow);
        series.chain(self.results.rows().any(Row::is_impossible).then(key)).collect()
    }

    /// An engine's puzzles with a solution, those without, and those on which it was stopped.
    fn series(&self, engine: usize, measure: &Measure, decades: Decades) -> [Series; 3] {
        let engines = &self.results.outline.engines;
        let name = printable(&engines[engine].name) + measure.name;
        let styles = [
            (&*name, measure.line, Mark::Filled),
            ("", Line::Dotted, Mark::Hollow),
            ("", Line::None, Mark::Cross),
        ];
        let mut series =
            styles.map(|(name, line, mark)| Series::new(name, Some(engine), line, mark));
        let aside = aside(engine, engines.len());
        let puzzles = self.sizes.positions.iter().zip(&self.results.entries);
        for (&x, entry) in puzzles.sorted_by(|a, b| a.0.total_cmp(b.0)) {
            let Some(row) = entry.row(&engines[engine].name) else { continue };
            let tip = |what: &str| format!("{}, {name}: {what}", printable(&entry.heading));
            let Some(figure) = (measure.figure)(row) else {
                if row.is_at_limit() {
                    series[2].add((x + aside, LANE), tip(&row.outcome));
                }
                series[usize::from(entry.rows.iter().any(Row::is_impossible))].interrupt();
                continue;
            };
            let verdict = if row.is_impossible() { ", no solution" } else { "" };
            let (own, y) =
                (&mut series[usize::from(row.is_impossible())], decades.position(figure));
            let tip = tip(&((measure.words)(figure) + verdict));
            if self.sizes.is_scale {
                own.add((x, y), tip);
            } else {
                own.interrupt();
                own.add((x + aside, y), tip);
            }
        }
        series
    }
}
