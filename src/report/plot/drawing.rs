//! A plot as a figure of a page, and as a file.

use askama::Template;
use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::axis::Axis;
use super::series::{Line, Mark, Point, Series};

/// The edges of the plot, in a picture 520 units wide.
const LEFT: f64 = 78.0;
const RIGHT: f64 = 512.0;
const TOP: f64 = 44.0;
const BOTTOM: f64 = 290.0;
/// The room between the sides and the outermost points.
const INSET: f64 = 22.0;
/// The height of a line of the legend in a file.
const KEY: f64 = 20.0;
/// With more marks than this, they are small and have no tips, so that the page stays light.
const CROWD: usize = 600;

/// A position above the scale, for runs that have no time.
pub const LANE: f64 = 1.094;

/// A plot with its legend, its caption and a link that saves it.
#[derive(Template)]
#[template(path = "plot.html", config = "src/report/askama.toml")]
pub struct Plot {
    pub heading: String,
    pub caption: String,
    pub across: Axis,
    pub up: Axis,
    pub series: Vec<Series>,
}

/// The `<svg>` of a plot. A file has its legend within it, and a white ground.
#[derive(Template)]
#[template(path = "plot.svg", config = "src/report/askama.toml")]
struct Drawing<'a> {
    plot: &'a Plot,
    is_file: bool,
}

impl Plot {
    fn keys(&self) -> Vec<&Series> {
        self.series.iter().filter(|series| !series.name.is_empty()).collect()
    }

    fn inline(&self) -> Drawing<'_> {
        Drawing { plot: self, is_file: false }
    }

    fn file_name(&self) -> String {
        let words = self.heading.split(|c: char| !c.is_ascii_alphanumeric());
        words.filter(|word| !word.is_empty()).join("-").to_lowercase() + ".svg"
    }

    fn file_url(&self) -> String {
        const UNSAFE: &AsciiSet =
            &CONTROLS.add(b'"').add(b'#').add(b'%').add(b'&').add(b'<').add(b'>').add(b'?');
        let file = Drawing { plot: self, is_file: true }.to_string();
        format!("data:image/svg+xml,{}", utf8_percent_encode(&file, UNSAFE))
    }

    fn is_crowded(&self) -> bool {
        let marked = self.series.iter().filter(|series| series.mark != Mark::None);
        marked.map(|series| series.points.len()).sum::<usize>() > CROWD
    }
}

impl Drawing<'_> {
    /// Where the labels of the bottom axis end.
    fn foot(&self) -> f64 {
        BOTTOM + if self.plot.across.title.is_empty() { 112.0 } else { 50.0 }
    }

    fn height(&self) -> f64 {
        self.key(&self.keys().len()) - if self.is_file { 10.0 } else { KEY }
    }

    /// The numbered lines of the legend within it.
    fn keys(&self) -> Vec<(usize, &Series)> {
        self.plot.keys().into_iter().filter(|_| self.is_file).enumerate().collect()
    }

    /// The height of a line of the legend.
    fn key(&self, index: &usize) -> f64 {
        self.foot() + KEY * (*index as f64 + 0.5)
    }

    /// The paths of a series' marks, each with its tip. A crowd is one path.
    fn marks<'s>(&self, series: &'s Series) -> Vec<(String, &'s str)> {
        let is_crowded = self.plot.is_crowded();
        let shape = series.shape(is_crowded);
        let points = series.points.iter().filter(|_| series.mark != Mark::None);
        if !is_crowded {
            return points
                .map(|point| (format!("M{}{shape}", place(point)), &*point.tip))
                .collect();
        }
        let spots = points.map(|point| (x(&point.x).round() as i32, y(&point.y).round() as i32));
        vec![(spots.unique().map(|(x, y)| format!("M{x} {y}{shape}")).collect(), "")]
    }
}

fn x(position: &f64) -> f64 {
    (10.0 * (LEFT + INSET + position * (RIGHT - LEFT - 2.0 * INSET))).round() / 10.0
}

fn y(position: &f64) -> f64 {
    (10.0 * (BOTTOM - position * (BOTTOM - TOP))).round() / 10.0
}

fn place(point: &Point) -> String {
    format!("{} {}", x(&point.x), y(&point.y))
}

fn line(series: &Series) -> String {
    let step =
        |point: &Point| format!("{}{}", if point.is_joined { 'L' } else { 'M' }, place(point));
    series.points.iter().map(step).dedup().collect()
}
