//! The puzzles along the bottom of a plot.

use itertools::Itertools;

use crate::report::comparison::entry::Entry;
use crate::report::figure::printable;
use crate::report::plot::axis::{Axis, MOST_TICKS};

/// Where the puzzles lie.
pub(super) struct Sizes {
    /// The position of each puzzle.
    pub positions: Vec<f64>,
    pub axis: Axis,
    /// Whether the axis measures size. If not, it only sets the puzzles side by side.
    pub is_scale: bool,
}

impl Sizes {
    pub fn new(entries: &[Entry]) -> Self {
        let (title, sizes) = measure(entries);
        let is_scale =
            sizes.iter().all_unique() && entries.iter().all(|entry| entry.file().is_none());
        let (least, most) = sizes.iter().copied().minmax().into_option().unwrap_or((1, 1));
        let is_log = is_scale && most / least.max(1) > 4 * entries.len();
        let values = sizes.iter().enumerate().map(|(index, &size)| match (is_scale, is_log) {
            (false, _) => index as f64,
            (true, false) => size as f64,
            (true, true) => (size as f64).ln(),
        });
        let (low, high) = values.clone().minmax().into_option().unwrap_or((0.0, 0.0));
        let positions =
            values.map(|v| if high > low { (v - low) / (high - low) } else { 0.5 }).collect_vec();

        let labels = entries.iter().zip(&sizes).map(|(entry, size)| match is_scale {
            true => size.to_string(),
            false => short_name(&entry.heading),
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
        Sizes { positions, axis: Axis { title, ticks }, is_scale }
    }
}

/// What the size of these puzzles is, and that of each.
fn measure(entries: &[Entry]) -> (&str, Vec<usize>) {
    let scales = entries.iter().map(|entry| entry.scale.as_ref()).collect::<Option<Vec<_>>>();
    let scales = scales.unwrap_or_else(|| entries.iter().map(|entry| &entry.length).collect());
    let name = scales.iter().map(|(name, _)| &**name).all_equal_value();
    (name.unwrap_or("side of the board"), scales.iter().map(|&&(_, size)| size).collect())
}

/// The size, or the end of the file's name with the puzzle's number in it. That is where similar files differ.
fn short_name(heading: &str) -> String {
    const MOST: usize = 13;
    let spec = heading.split_once(' ').map_or("", |(_, spec)| spec);
    let (file, nth) = spec.split_at(spec.rfind(" #").unwrap_or(spec.len()));
    let file = [".gz", ".xz"].iter().find_map(|packed| file.strip_suffix(packed)).unwrap_or(file);
    let stem = std::path::Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let stem = printable(&format!("{stem}{nth}"));
    match stem.chars().count().checked_sub(MOST + 1) {
        Some(excess) => "…".chars().chain(stem.chars().skip(excess + 2)).collect(),
        None => stem,
    }
}
