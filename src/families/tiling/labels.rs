//! Labels on the places of a board, row by row from the top. 0 is no label.

use itertools::Itertools;

use super::shape::Shape;

/// Tiles that may be used again take the first so many labels in turn.
pub(super) const LETTERS: u32 = 52;

/// The characters of the labels from 1.
pub(super) fn alphabet() -> impl Iterator<Item = char> {
    let more = ('\u{100}'..).filter(|c| c.is_alphabetic());
    ('A'..='Z').chain('a'..='z').chain('1'..='9').chain(more)
}

/// The places beside one, with their labels.
fn neighbours(labels: &[u32], width: u32, place: u32) -> impl Iterator<Item = (u32, u32)> {
    let left = place.checked_sub(1).filter(|left| left / width == place / width);
    let right = Some(place + 1).filter(|right| right / width == place / width);
    let all = [left, right, place.checked_sub(width), Some(place + width)].into_iter().flatten();
    all.filter_map(|near| Some((near, *labels.get(near as usize)?)))
}

/// The connected sets of places with one label. They are in order, as are their places.
pub(super) fn regions(labels: &[u32], width: u32) -> Vec<Vec<u32>> {
    let (mut left, mut regions) = (labels.to_vec(), Vec::new());
    for first in 0..labels.len() {
        let label @ 1.. = std::mem::take(&mut left[first]) else { continue };
        let (mut region, mut done) = (vec![first as u32], 0);
        while let Some(&place) = region.get(done) {
            let alike =
                neighbours(labels, width, place).filter(|near| near.1 == label).map(|near| near.0);
            region.extend(alike.filter(|&near| std::mem::take(&mut left[near as usize]) > 0));
            done += 1;
        }
        region.sort_unstable();
        regions.push(region);
    }
    regions
}

pub(super) fn shape(places: &[u32], width: u32) -> Shape {
    Shape::new(places.iter().map(|place| ((place / width) as i32, (place % width) as i32)))
}

/// Gives each region in turn the next letter that none of its neighbours has.
pub(super) fn relabel(labels: &mut [u32], width: u32) {
    let regions = regions(labels, width);
    labels.fill(0);
    for (region, next) in regions.iter().zip((1..=LETTERS).cycle()) {
        let around = region.iter().flat_map(|&place| neighbours(labels, width, place));
        let taken = around.map(|near| near.1).collect_vec();
        let label = (next..=LETTERS).chain(1..).find(|label| !taken.contains(label));
        region.iter().for_each(|&place| labels[place as usize] = label.unwrap_or(next));
    }
}
