//! The engines against each other: a cactus plot of all, and a scatter plot of each two.

use itertools::Itertools;

use super::time_scale::TimeScale;
use crate::report::comparison::entry::Entry;
use crate::report::comparison::results::Results;
use crate::report::comparison::summary::VIRTUAL_BEST;
use crate::report::figure::{grouped, printable, time};
use crate::report::plot::axis::{Decades, Span};
use crate::report::plot::{Line, Mark, Plot, Series};

/// The most puzzles that each have a mark on a line of the cactus plot.
const MOST_MARKED: usize = 40;
/// With more engines than this, each is plotted only against the first.
const MOST_PAIRED: usize = 12;

pub(in crate::report::comparison) fn cactus(results: &Results) -> Option<Plot> {
    let (scores, best) = (results.scores(), results.virtual_best());
    best.times.first()?;
    let times = scores.iter().flat_map(|score| score.times.iter().copied());
    let decades = Decades::around(times.filter(|&time| time > 0.0));
    let span = Span { low: 0, high: results.entries.len() as u64 };
    let mark = if results.entries.len() <= MOST_MARKED { Mark::Filled } else { Mark::None };
    let styles = (0..).map(|engine| (Some(engine), Line::Solid, mark));
    let best = (scores.len() > 1).then_some((&best, (None, Line::Band, Mark::None)));
    let series = scores.iter().zip(styles).chain(best).map(|(score, (look, line, mark))| {
        let name = printable(score.engine.unwrap_or(VIRTUAL_BEST));
        let mut series = Series::new(&name, look, line, mark);
        for (solved, &seconds) in (1..).zip(&score.times) {
            let tip = format!("{name}: {} solved within {} each", grouped(solved), time(seconds));
            series.add((span.position(solved), decades.position(seconds)), tip);
        }
        series
    });
    Some(Plot {
        heading: results.heading("Cactus plot"),
        caption:
            "How many puzzles each engine solves within a time for each. Further right is better."
                .to_owned(),
        across: span.axis("puzzles solved", ""),
        up: decades.times("time"),
        series: series.collect(),
    })
}

pub(in crate::report::comparison) fn scatters(results: &Results) -> Vec<Plot> {
    let engines = &results.outline.engines;
    let pairs = engines.iter().map(|engine| &*engine.name).array_combinations();
    let wanted = if engines.len() > MOST_PAIRED { engines.len() - 1 } else { usize::MAX };
    pairs.take(wanted).map(|names| scatter(results, names)).collect()
}

fn scatter(results: &Results, names: [&str; 2]) -> Plot {
    let times = |entry: &Entry| {
        Some([entry.row(names[0])?, entry.row(names[1])?].map(|row| entry.time(row)))
    };
    let points =
        results.entries.iter().filter_map(|entry| Some((entry, times(entry)?))).collect_vec();
    let all = points.iter().flat_map(|&(_, times)| times);
    let TimeScale { decades, limit } = TimeScale::new(all, results.conditions.timeout_seconds);
    let kinds = [
        ("solvable", Some(0), Mark::Filled),
        ("impossible", Some(1), Mark::Hollow),
        ("undecided", None, Mark::Cross),
    ];
    let mut series = kinds.map(|(name, look, mark)| Series::new(name, look, Line::None, mark));
    let [across, up] = names.map(printable);
    for (entry, times) in points {
        let [x, y] =
            times.map(|time| time.map(|time| decades.position(time)).or(limit).unwrap_or(1.0));
        let [first, second] = times.map(|seconds| seconds.map_or("no answer".to_owned(), time));
        let tip = format!("{}: {across} {first}, {up} {second}", printable(&entry.heading));
        series[entry.is_solvable().map_or(2, |is_solvable| usize::from(!is_solvable))]
            .add((x, y), tip);
    }
    let edges = limit.into_iter().flat_map(|at| [((0.0, at), (at, at)), ((at, 0.0), (at, at))]);
    let guides = edges.chain([((0.0, 0.0), (1.0, 1.0))]).map(|(from, to)| Series::guide(from, to));
    let stops = limit.map_or("", |_| " A run without an answer is on the line of the time limit.");
    Plot {
        heading: results.heading(&format!("{up} against {across}")),
        caption: format!(
            "A scatter plot, with a mark for each puzzle. Below the diagonal, {up} is the faster.{stops}"
        ),
        across: decades.times(&across),
        up: decades.times(&up),
        series: guides.chain(series.into_iter().filter(|series| !series.is_empty())).collect(),
    }
}
