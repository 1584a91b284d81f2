//! Plots in SVG: lines and marks between two axes. Each shows in a page, and saves as a file.

pub(super) mod axis;
mod drawing;
mod series;

pub(super) use drawing::{LANE, Plot};
pub(super) use series::{Line, Mark, Series};
