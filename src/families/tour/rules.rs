//! The rules of a tour: every place once, by legal moves, with the ends and the pattern asked for.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::puzzle::{Ground, Tour};
use crate::board::{Board, Square, Symmetry};
use crate::instance::check::{Check, Marks, Report};
use crate::instance::fault::Fault;
use crate::instance::marking::Traits;

/// The traits of `places`, which must have passed [`Checker::check`](crate::check::Checker::check).
pub fn traits(tour: &Tour, places: &[u32]) -> Traits {
    let closed = matches!(places, [first, _, .., last] if is_move(tour, *last, *first));
    let Some(board) = tour.board() else {
        return Traits { closed, ..Traits::default() };
    };
    let has = |&symmetry: &Symmetry| closed && is_symmetric(board, places, symmetry);
    let symmetries = Symmetry::ALL.into_iter().filter(has).collect();
    Traits { closed, symmetries, magic: magic_fault(board, places).is_none() }
}

impl Check for Tour {
    fn check(&self, places: &[u32], seen: &mut Marks, report: Report) -> ControlFlow<()> {
        let complete = check_visits(self, places, seen, report)?;
        check_moves(self, places, report)?;
        check_ends(self, places, report)?;
        if complete {
            check_pattern(self, places, report)?;
        }
        ControlFlow::Continue(())
    }
}

fn is_place(tour: &Tour, place: u32) -> bool {
    let is_hole = |board: &Board| !board.holes().is_empty() && !board.contains(board.square(place));
    (place as usize) < tour.place_bound() && !tour.board().is_some_and(is_hole)
}

fn is_move(tour: &Tour, from: u32, to: u32) -> bool {
    match tour.ground() {
        Ground::Board(board, leaper) => {
            is_leap(leaper.leaps(), board.square(from), board.square(to))
        }
        Ground::Graph(network) => {
            network.edges().binary_search(&(from.min(to), from.max(to))).is_ok()
        }
    }
}

#[inline]
fn is_leap(leaps: &[(u32, u32)], from: Square, to: Square) -> bool {
    let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let leap = (dx.min(dy), dx.max(dy));
    leaps[0] == leap || leaps[1..].contains(&leap)
}

fn move_kind(tour: &Tour) -> String {
    match tour.ground() {
        Ground::Board(_, leaper) => format!("{leaper} move"),
        Ground::Graph(_) => "edge".to_owned(),
    }
}

/// Reports stray, repeated and missing places, and says whether there were none.
fn check_visits(
    tour: &Tour,
    places: &[u32],
    seen: &mut Marks,
    report: Report,
) -> ControlFlow<(), bool> {
    let expected = tour.length();
    if places.len() != expected {
        let items = if tour.board().is_some() { "squares" } else { "vertices" };
        report(Fault::Length { items, found: places.len(), expected })?;
    }
    let bound = tour.place_bound();
    let has_holes = bound > expected;
    seen.reset(bound);
    let mut distinct = 0;
    for (index, &place) in places.iter().enumerate() {
        if place as usize >= bound || (has_holes && !is_place(tour, place)) {
            report(Fault::Outside { index, place: tour.place_name(place) })?;
        } else if seen.insert(place as usize) {
            distinct += 1;
        } else {
            report(Fault::Revisited { index, place: tour.place_name(place) })?;
        }
    }
    if distinct < expected {
        for place in 0..bound as u32 {
            if is_place(tour, place) && !seen.contains(place as usize) {
                report(Fault::Unvisited { place: tour.place_name(place) })?;
            }
        }
    }
    ControlFlow::Continue(distinct == expected && places.len() == expected)
}

fn check_moves(tour: &Tour, places: &[u32], report: Report) -> ControlFlow<()> {
    // Most tours are valid, and this pass works out each square only once.
    if let Ground::Board(board, leaper) = tour.ground() {
        let mut steps = places.iter().map(|&cell| board.square(cell)).tuple_windows();
        if steps.all(|(from, to)| is_leap(leaper.leaps(), from, to)) {
            return ControlFlow::Continue(());
        }
    }
    for (index, (&from, &to)) in places.iter().tuple_windows().enumerate() {
        if !is_move(tour, from, to) && is_place(tour, from) && is_place(tour, to) {
            let (from, to) = (tour.place_name(from), tour.place_name(to));
            report(Fault::NoMove { index, from, to, kind: move_kind(tour) })?;
        }
    }
    ControlFlow::Continue(())
}

/// Fails unless the step after `index`, between two places of the puzzle, is a move.
pub(crate) fn step(tour: &Tour, index: usize, from: u32, to: u32) -> Result<(), Fault> {
    if is_move(tour, from, to) {
        return Ok(());
    }
    let (from, to) = (tour.place_name(from), tour.place_name(to));
    Err(Fault::NoMove { index, from, to, kind: move_kind(tour) })
}

fn check_ends(tour: &Tour, places: &[u32], report: Report) -> ControlFlow<()> {
    let (Some(&first), Some(&last)) = (places.first(), places.last()) else {
        return ControlFlow::Continue(());
    };
    let rules = tour.rules();
    let name = |place| tour.place_name(place);
    if let Some(start) = rules.start.filter(|&start| start != first && !tour.counts_circuits()) {
        report(Fault::WrongStart { found: name(first), expected: name(start) })?;
    }
    if let Some(end) = rules.end.filter(|&end| end != last) {
        report(Fault::WrongEnd { found: name(last), expected: name(end) })?;
    }
    if rules.closed && tour.length() < 3 {
        report(Fault::ShortCircuit)?;
    } else if rules.closed && !is_move(tour, last, first) {
        report(Fault::NotClosed { last: name(last), first: name(first), kind: move_kind(tour) })?;
    }
    ControlFlow::Continue(())
}

/// Checks fixed edges, symmetry and magic in a tour that visits every place once.
fn check_pattern(tour: &Tour, places: &[u32], report: Report) -> ControlFlow<()> {
    let rules = tour.rules();
    match tour.ground() {
        Ground::Graph(network) if !network.fixed().is_empty() => {
            let order = Positions::new(places, places.len(), rules.closed);
            for &(a, b) in network.fixed().iter().filter(|&&(a, b)| !order.joins(a, b)) {
                report(Fault::FixedEdgeUnused(tour.place_name(a), tour.place_name(b)))?;
            }
        }
        Ground::Graph(_) => {}
        Ground::Board(board, _) => {
            if let Some(lacking) = rules.symmetry.filter(|&s| !is_symmetric(board, places, s)) {
                report(Fault::NotSymmetric(lacking))?;
            }
            if let Some(fault) = rules.magic.then(|| magic_fault(board, places)).flatten() {
                report(fault)?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// When a tour visits each place.
struct Positions {
    index: Vec<u32>,
    /// The difference between the indices of the ends, if the tour joins them.
    wrap: Option<u32>,
}

impl Positions {
    fn new(places: &[u32], bound: usize, closed: bool) -> Self {
        let mut index = vec![0; bound];
        (0..).zip(places).for_each(|(at, &place)| index[place as usize] = at);
        Positions { index, wrap: closed.then(|| places.len() as u32 - 1) }
    }

    fn joins(&self, a: u32, b: u32) -> bool {
        let gap = self.index[a as usize].abs_diff(self.index[b as usize]);
        gap == 1 || Some(gap) == self.wrap
    }
}

/// The image of a symmetric circuit is the circuit itself, from some place on and in either direction.
fn is_symmetric(board: &Board, circuit: &[u32], symmetry: Symmetry) -> bool {
    symmetry.transforms(board).into_iter().any(|transform| {
        let images = circuit.iter().map(|&cell| board.image(transform, cell));
        let first = board.image(transform, circuit[0]);
        circuit.iter().position(|&cell| cell == first).is_some_and(|at| {
            let forward = circuit[at..].iter().chain(&circuit[..at]);
            let backward = circuit[at + 1..].iter().chain(&circuit[..=at]).rev();
            forward.copied().eq(images.clone()) || backward.copied().eq(images)
        })
    })
}

fn magic_fault(board: &Board, places: &[u32]) -> Option<Fault> {
    let mut ranks = vec![0; board.height() as usize];
    let mut files = vec![0; board.width() as usize];
    for (number, &cell) in (1u64..).zip(places) {
        let square = board.square(cell);
        ranks[square.y as usize] += number;
        files[square.x as usize] += number;
    }
    let unequal = |sums: &[u64], name: fn(u32) -> String| {
        let mut lines = (0..).zip(sums.iter().copied()).filter(|&(_, sum)| sum > 0);
        let (first, first_sum) = lines.next()?;
        let (second, second_sum) = lines.find(|&(_, sum)| sum != first_sum)?;
        Some(Fault::NotMagic { first: name(first), first_sum, second: name(second), second_sum })
    };
    unequal(&ranks, |y| format!("rank {}", y + 1))
        .or_else(|| unequal(&files, |x| format!("file {}", Square::file_name(x))))
}
