//! The report's charts: time against size, and formula size against size, both on a log scale.
//!
//! An engine has a colour and a shape of its own in both. A run that reached a limit is a cross
//! in a lane above the scale, as it has no time, and it breaks its engine's line. Showing that there
//! is no solution is other work than finding one, so such runs have hollow marks on a dotted line.

use askama::Template;
use itertools::Itertools;

use super::axis::{Decades, Sizes};
use super::figure::{grouped, in_unit, printable, time};
use super::study::Study;
use crate::instance::AsInstance;
use crate::lab::compare::{Ending, Row};

/// The plot's edges, in a picture 520 units wide.
const LEFT: f64 = 66.0;
const RIGHT: f64 = 512.0;
const TOP: f64 = 44.0;
const BOTTOM: f64 = 290.0;
/// The height of the crosses.
const LANE: f64 = 21.0;
/// The room between the plot's sides and the outermost puzzles.
const INSET: f64 = 22.0;

/// The engines' marks, centred on 0,0. With six colours, they repeat after thirty engines.
const SHAPES: [&str; 5] = [
    "M0-4a4 4 0 1 0 .1 0z",
    "M-3.5-3.5h7v7h-7z",
    "M0-5 4.7 3.5h-9.4z",
    "M0-5 5 0 0 5-5 0z",
    "M0 5 4.7-3.5h-9.4z",
];

/// A chart, ready to draw.
#[derive(Template)]
#[template(path = "chart.html", config = "src/report/askama.toml")]
pub(super) struct Chart {
    heading: String,
    caption: &'static str,
    /// The labelled heights.
    levels: Vec<(f64, String)>,
    /// The labelled puzzles.
    ticks: Vec<(f64, String)>,
    /// What the bottom axis measures. If it is empty, the labels are names, and slant.
    across: String,
    /// The height of the time limit, if a run reached a limit.
    limit: Option<f64>,
    series: Vec<Series>,
}

struct Series {
    name: String,
    class: String,
    shape: &'static str,
    line: String,
    /// The line through the puzzles that have no solution.
    impossible_line: String,
    marks: Vec<Mark>,
}

struct Mark {
    x: f64,
    y: f64,
    kind: Symbol,
    tip: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symbol {
    Plain,
    /// The engine found that there is no solution.
    Impossible,
    /// The run reached a limit.
    Stop,
}

/// What a row gives a chart.
enum Datum {
    /// A positive figure, and the words for it.
    Figure(f64, String),
    Stop,
}

/// A line to draw: the engine's number, the name of a second line of that engine, and its readings.
type Source = (usize, &'static str, fn(&Row) -> Option<Datum>);

impl Chart {
    /// The time of each engine.
    pub fn times(study: &Study<impl AsInstance>) -> Option<Self> {
        let read: fn(&Row) -> _ = |row| match row.finding.ending.is_at_limit() {
            true => Some(Datum::Stop),
            false if row.finding.mistake().is_some() => None,
            false => row.median().filter(|&t| t > 0.0).map(|t| Datum::Figure(t, time(t))),
        };
        let sources = (0..study.plan.entrants.len()).map(|engine| (engine, "", read)).collect_vec();
        let label = |seconds| match in_unit(seconds) {
            (amount, unit) if amount < 1.0 => format!("{amount:.2} {unit}"),
            (amount, unit) => format!("{amount:.0} {unit}"),
        };
        let chart = Chart::new(study, &sources, label)?;
        let caption = match chart.limit {
            Some(_) => {
                "Log scale; lower is faster. A cross is a timeout, or a run out of memory. The dashed line is the time limit."
            }
            None => "Log scale; lower is faster.",
        };
        Some(Chart { heading: study.heading("Time"), caption, ..chart })
    }

    /// The clauses and variables of each SAT engine, if there is one.
    pub fn formulas(study: &Study<impl AsInstance>) -> Option<Self> {
        fn figure(amount: Option<u64>) -> Option<Datum> {
            amount.filter(|&n| n > 0).map(|n| Datum::Figure(n as f64, grouped(n)))
        }
        let lines = |engine| -> [Source; 2] {
            [
                (engine, "clauses", |row| figure(row.finding.stats.clauses)),
                (engine, "variables", |row| figure(row.finding.stats.variables)),
            ]
        };
        let sources =
            study.plan.entrants.iter().positions(|e| e.is_sat()).flat_map(lines).collect_vec();
        let label = |amount: f64| match amount {
            1e6.. => format!("{:.0} M", amount / 1e6),
            1.0.. => grouped(format!("{amount:.0}")),
            _ => String::new(),
        };
        let chart = Chart::new(study, &sources, label)?;
        Some(Chart { heading: study.heading("Formula size"), caption: "Log scale.", ..chart })
    }

    fn has_impossible(&self) -> bool {
        self.series.iter().flat_map(|one| &one.marks).any(|mark| mark.kind == Symbol::Impossible)
    }

    /// The chart of `sources`, unless they have no reading at all.
    fn new(
        study: &Study<impl AsInstance>,
        sources: &[Source],
        label: fn(f64) -> String,
    ) -> Option<Self> {
        let sizes = Sizes::new(&study.results.iter().map(|result| result.case).collect_vec());
        let readings = sources.iter().flat_map(|&(engine, _, read)| {
            study.results.iter().filter_map(move |result| read(result.rows.get(engine)?))
        });
        let readings = Some(readings.collect_vec()).filter(|all| !all.is_empty())?;
        let has_stops = readings.iter().any(|reading| matches!(reading, Datum::Stop));
        let limit = has_stops.then_some(study.setting.timeout_seconds);
        let figures = readings.iter().filter_map(|reading| match reading {
            Datum::Figure(value, _) => Some(*value),
            Datum::Stop => None,
        });
        let plot = Plot { study, decades: Decades::around(figures.chain(limit)), sizes: &sizes };
        Some(Chart {
            heading: String::new(),
            caption: "",
            levels: plot.decades.ticks().map(|value| (plot.y(value), label(value))).collect(),
            ticks: sizes.ticks.iter().map(|(at, text)| (x_at(*at), text.clone())).collect(),
            across: sizes.title.clone(),
            limit: limit.map(|limit| plot.y(limit)),
            series: sources.iter().map(|source| plot.series(source)).collect(),
        })
    }
}

struct Plot<'a, P> {
    study: &'a Study<'a, P>,
    sizes: &'a Sizes,
    decades: Decades,
}

fn x_at(position: f64) -> f64 {
    (LEFT + INSET + position * (RIGHT - LEFT - 2.0 * INSET)).round()
}

impl<P: AsInstance> Plot<'_, P> {
    fn y(&self, value: f64) -> f64 {
        (10.0 * (BOTTOM - self.decades.position(value) * (BOTTOM - TOP))).round() / 10.0
    }

    fn series(&self, &(engine, part, read): &Source) -> Series {
        let entrants = &self.study.plan.entrants;
        let name = printable(format!("{} {part}", entrants[engine].name).trim_end());
        // Crosses share a height, so each engine's are set a little aside. So are marks without a line.
        let aside = (engine as f64 - (entrants.len() - 1) as f64 / 2.0) * 7.0;
        let (mut lines, mut marks, mut pens) =
            ([String::new(), String::new()], Vec::new(), ['M'; 2]);
        let puzzles = self.sizes.positions.iter().zip(&self.study.results);
        for (&position, result) in puzzles.sorted_by(|a, b| a.0.total_cmp(b.0)) {
            let Some(row) = result.rows.get(engine) else { continue };
            let tip = |what: &str| format!("{}, {name}: {what}", printable(&result.case.heading()));
            let x = x_at(position);
            // A run without a figure breaks the line that it would have been on.
            let is_impossible = |row: &Row| matches!(row.finding.ending, Ending::Impossible(_));
            let broken = usize::from(result.rows.iter().any(is_impossible));
            match read(row) {
                Some(Datum::Figure(value, words)) => {
                    let (x, y) = (if self.sizes.is_scale { x } else { x + aside }, self.y(value));
                    let (which, kind, words) = match row.finding.ending {
                        Ending::Impossible(_) => (1, Symbol::Impossible, words + ", no solution"),
                        _ => (0, Symbol::Plain, words),
                    };
                    lines[which] += &format!("{}{x} {y}", pens[which]);
                    marks.push(Mark { x, y, kind, tip: tip(&words) });
                    pens[which] = if self.sizes.is_scale { 'L' } else { 'M' };
                }
                Some(Datum::Stop) => {
                    marks.push(Mark {
                        x: x + aside,
                        y: LANE,
                        kind: Symbol::Stop,
                        tip: tip(row.finding.ending.word()),
                    });
                    pens[broken] = 'M';
                }
                None => pens[broken] = 'M',
            }
        }
        let class = format!("s{}{}", engine % 6, if part == "variables" { " dashed" } else { "" });
        let [line, impossible_line] = lines;
        Series { name, class, shape: SHAPES[engine % SHAPES.len()], line, impossible_line, marks }
    }
}
