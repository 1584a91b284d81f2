//! The two axes of a chart: the puzzles along the bottom, and powers of ten up the side.
//!
//! Positions are fractions of the plot, from 0 at its bottom left to 1.

use itertools::Itertools;

use super::figure::printable;
use crate::instance::AsInstance;
use crate::lab::compare::Case;

/// The most labels on an axis.
const MOST_TICKS: usize = 12;

/// Where the puzzles lie.
#[derive(Clone, Debug)]
pub(super) struct Sizes {
    /// The position of each puzzle.
    pub positions: Vec<f64>,
    /// Labels, far enough apart to be read.
    pub ticks: Vec<(f64, String)>,
    pub title: String,
    /// Whether the axis measures size. If not, it only sets the puzzles side by side.
    pub is_scale: bool,
}

impl Sizes {
    pub fn new(cases: &[&Case<impl AsInstance>]) -> Self {
        let (title, sizes) = measure(cases);
        let is_scale = sizes.iter().all_unique() && cases.iter().all(|case| case.file.is_none());
        let (least, most) = sizes.iter().copied().minmax().into_option().unwrap_or((1, 1));
        let is_log = is_scale && most / least > 4 * cases.len();
        let values = sizes.iter().enumerate().map(|(index, &size)| match (is_scale, is_log) {
            (false, _) => index as f64,
            (true, false) => size as f64,
            (true, true) => (size as f64).ln(),
        });
        let (low, high) = values.clone().minmax().into_option().unwrap_or((0.0, 0.0));
        let positions =
            values.map(|v| if high > low { (v - low) / (high - low) } else { 0.5 }).collect_vec();

        let labels = cases.iter().zip(&sizes).map(|(case, size)| match is_scale {
            true => size.to_string(),
            false => short_name(case),
        });
        let mut ticks = positions.iter().copied().zip(labels).collect_vec();
        ticks.sort_by(|a, b| a.0.total_cmp(&b.0));
        let digits = most.to_string().len().max(3) as f64;
        let gap = if is_scale { digits / 3.0 / MOST_TICKS as f64 } else { 0.045 };
        ticks.dedup_by(|next, kept| next.0 - kept.0 < gap * 0.99);
        let title = match (is_scale, is_log) {
            (false, _) => String::new(),
            (true, false) => title.to_owned(),
            (true, true) => format!("{title} (log scale)"),
        };
        Sizes { positions, ticks, title, is_scale }
    }
}

/// What the size of these puzzles is, and that of each.
fn measure(cases: &[&Case<impl AsInstance>]) -> (&'static str, Vec<usize>) {
    let puzzles = cases.iter().map(|case| case.puzzle.instance());
    let scales: Option<(Vec<_>, _)> = puzzles.clone().map(|puzzle| puzzle.scale()).collect();
    match scales {
        Some((names, sizes)) => {
            (names.into_iter().all_equal_value().unwrap_or("side of the board"), sizes)
        }
        None => {
            let unit = puzzles.clone().next().map_or("", |puzzle| puzzle.unit());
            (unit, puzzles.map(|puzzle| puzzle.solution_len()).collect())
        }
    }
}

/// The size, or the end of the file's name with the puzzle's number in it. That is where similar files differ.
fn short_name(case: &Case<impl AsInstance>) -> String {
    const MOST: usize = 13;
    let label = case.heading();
    let spec = label.split_once(' ').map_or("", |(_, spec)| spec);
    let (file, nth) = spec.split_at(spec.rfind(" #").unwrap_or(spec.len()));
    let stem = std::path::Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let stem = printable(&format!("{stem}{nth}"));
    match stem.chars().count().checked_sub(MOST + 1) {
        Some(excess) => "…".chars().chain(stem.chars().skip(excess + 2)).collect(),
        None => stem,
    }
}

/// A logarithmic axis from one power of ten to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decades {
    low: i32,
    high: i32,
}

impl Decades {
    /// The shortest axis that holds `values`, which are positive.
    pub fn around(values: impl Iterator<Item = f64>) -> Self {
        let (least, most) = values.map(f64::log10).minmax().into_option().unwrap_or((0.0, 0.0));
        let high = most.ceil() as i32;
        Decades { low: (least.floor() as i32).min(high - 1), high }
    }

    pub fn position(self, value: f64) -> f64 {
        (value.log10() - f64::from(self.low)) / f64::from(self.high - self.low)
    }

    /// The powers of ten to label.
    pub fn ticks(self) -> impl Iterator<Item = f64> {
        let stride = ((self.high - self.low) as usize).div_ceil(MOST_TICKS);
        (self.low..=self.high).step_by(stride).map(|power| 10f64.powi(power))
    }
}
