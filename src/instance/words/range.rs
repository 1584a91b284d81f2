//! A range of sizes: `4..12`, `3x10..3x40` or `4x4..8x8`.

use std::ops::RangeInclusive;

/// The most puzzles that one command takes or makes.
pub(crate) const MOST_PUZZLES: usize = 100_000;

/// Sizes in rising order, of which one side varies, or both as one.
#[derive(Clone, Debug)]
pub(crate) struct SizeRange {
    /// The values of the side that varies.
    pub sides: RangeInclusive<u32>,
    shape: Shape,
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Number,
    Square,
    OfWidth(u32),
    OfHeight(u32),
}

impl SizeRange {
    /// The range that `spec` spells, if it is a sound one.
    pub fn parse(spec: &str) -> Option<Self> {
        let (first, last) = ends(spec)?;
        let sides = |size: &str| {
            let (width, height) = size.split_once(['x', 'X', '×'])?;
            width.parse::<u32>().ok().zip(height.parse::<u32>().ok())
        };
        let (shape, first, last) = match sides(first).zip(sides(last)) {
            None => (Shape::Number, first.parse().ok()?, last.parse().ok()?),
            Some(((w, first), (width, last))) if w == width => (Shape::OfWidth(w), first, last),
            Some(((first, h), (last, height))) if h == height => (Shape::OfHeight(h), first, last),
            Some(((w, h), (width, height))) if (w, width) == (h, height) => {
                (Shape::Square, w, width)
            }
            Some(_) => return None,
        };
        (first <= last).then_some(SizeRange { sides: first..=last, shape })
    }

    /// Whether `spec` may be a mistyped range. A grid with a dot for each empty cell is none.
    pub fn is_attempt(spec: &str) -> bool {
        const LONGEST: usize = "4294967295x4294967295..=4294967295x4294967295".len();
        spec.contains("..") && spec.matches('.').count() <= 4 && spec.len() <= LONGEST
    }

    /// The size whose varying side is `side`.
    pub fn size(&self, side: u32) -> String {
        match self.shape {
            Shape::Number => side.to_string(),
            Shape::Square => format!("{side}x{side}"),
            Shape::OfWidth(width) => format!("{width}x{side}"),
            Shape::OfHeight(height) => format!("{side}x{height}"),
        }
    }
}

/// The two ends of `A..B` or `A..=B`.
pub(crate) fn ends(text: &str) -> Option<(&str, &str)> {
    text.split_once("..=").or_else(|| text.split_once(".."))
}
