//! The cases that the join counts, one from each class under symmetry, grouped into units.
//!
//! A case says which of the north rows and which of the south rows have their queen in the west.
//! The board's symmetries are used in one of two ways, a [`Middle`] each.
//!
//! **Ranked arms.** The north rows, the south rows, the west columns and the east columns are the
//! four *arms*. Each arm's lines are parted between the two quadrants that it runs through, and that
//! parting has a [`rank`], which no symmetry changes. Of a solution's eight images, just one has the
//! highest arm in the north with its outermost line's queen in the east. That one counts 8. Where
//! arms tie for highest, each of them gives such an image, and they share the 8: an image counts half
//! as much if the south ties, and half as much again if the west or the east does.
//!
//! **Two pins.** On an odd board with an empty centre, one queen stands in the middle column and
//! another in the middle row, at different distances from the centre. Just one image has the nearer
//! of them in the north and the farther in the west. It counts 8.

use itertools::iproduct;

use super::seam::{Geometry, LineSet};

/// A unit is a tile of this many north sets by this many south sets, which share their quadrants.
/// Odd boards have more cases, each of them smaller.
pub(super) fn tile_side(geometry: Geometry) -> usize {
    if geometry.n.is_multiple_of(2) { 8 } else { 16 }
}

/// What stands in the middle row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Middle {
    /// The board is even, and has none. Arms are ranked.
    Absent,
    /// One queen, in the centre. Arms are ranked.
    Centre,
    /// The middle column's queen is on this north line, and the middle row's is farther west.
    Pinned(u8),
}

/// The cases with any of `norths` and any of `souths`, less those whose south outranks their north.
pub(super) struct Unit<'a> {
    pub middle: Middle,
    /// Sets of north rows with their queen in the west, all of one size.
    pub norths: &'a [LineSet],
    /// The same for south rows.
    pub souths: &'a [LineSet],
}

/// All the sets that can go together: the same middle, and the same number of queens in each quadrant.
struct CaseGroup {
    middle: Middle,
    norths: Vec<LineSet>,
    souths: Vec<LineSet>,
}

/// The units of a board.
pub(crate) struct Split {
    pub(super) geometry: Geometry,
    /// The sets of lines of each size, by rank.
    pub(super) sets: Vec<Vec<LineSet>>,
    groups: Vec<CaseGroup>,
    /// Each unit's group, and where its north sets and south sets start.
    tiles: Vec<[u16; 3]>,
}

/// Orders the ways to divide an arm between its two quadrants. A set and the rest of the arm have
/// the same rank.
pub(super) fn rank(geometry: Geometry, set: LineSet) -> LineSet {
    set.min(set ^ geometry.all_lines())
}

impl Split {
    pub(crate) fn new(n: u32) -> Split {
        let geometry = Geometry { n };
        let mut sets = vec![Vec::new(); geometry.half() as usize + 1];
        (0..=geometry.all_lines()).for_each(|set| sets[set.count_ones() as usize].push(set));
        sets.iter_mut().for_each(|sets| sets.sort_by_key(|&set| rank(geometry, set)));

        let mut middles = vec![if n % 2 == 1 { Middle::Centre } else { Middle::Absent }];
        if n % 2 == 1 {
            middles.extend((0..geometry.half() as u8 - 1).map(Middle::Pinned));
        }
        let groups: Vec<CaseGroup> = iproduct!(middles, 0..geometry.half() as usize)
            .map(|(middle, size)| CaseGroup::new(geometry, &sets, middle, size))
            .collect();
        let tiles = (0..).zip(&groups).flat_map(|(index, group)| {
            group.tiles(geometry).map(move |(north, south)| [index, north as u16, south as u16])
        });
        Split { geometry, sets, tiles: tiles.collect(), groups }
    }

    pub(crate) fn units(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn unit(&self, index: usize) -> Unit<'_> {
        let [group, north, south] = self.tiles[index].map(usize::from);
        let CaseGroup { middle, norths, souths } = &self.groups[group];
        let tile = |sets: &[LineSet], start: usize| {
            start..sets.len().min(start + tile_side(self.geometry))
        };
        Unit {
            middle: *middle,
            norths: &norths[tile(norths, north)],
            souths: &souths[tile(souths, south)],
        }
    }
}

impl Middle {
    pub(super) fn ranks_arms(self) -> bool {
        !matches!(self, Middle::Pinned(_))
    }
}

impl CaseGroup {
    /// The group with `size` north rows in the west.
    fn new(geometry: Geometry, sets: &[Vec<LineSet>], middle: Middle, size: usize) -> CaseGroup {
        let allowed = |&set: &LineSet| match middle {
            Middle::Pinned(line) => set >> line & 1 == 0,
            Middle::Absent | Middle::Centre => set == rank(geometry, set),
        };
        let norths = sets[size].iter().copied().filter(allowed).collect();
        // The west has a queen for each of its columns, and a pinned middle row gives it one.
        let rest = geometry.half() as usize - size - usize::from(!middle.ranks_arms());
        CaseGroup { middle, norths, souths: sets[rest].clone() }
    }

    /// Where each tile that holds a case starts.
    fn tiles(&self, geometry: Geometry) -> impl Iterator<Item = (usize, usize)> {
        let side = tile_side(geometry);
        let starts = |sets: &[LineSet]| (0..sets.len()).step_by(side);
        iproduct!(starts(&self.norths), starts(&self.souths)).filter(move |&(north, south)| {
            let highest = self.norths[self.norths.len().min(north + side) - 1];
            !self.middle.ranks_arms() || rank(geometry, self.souths[south]) <= highest
        })
    }
}
