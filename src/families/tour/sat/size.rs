//! The size of each encoding: the leading terms of the counts in `encodings/tours.md`.
//!
//! Holes are ignored where they would be costly to count.

use super::counter::moduli;
use crate::families::tour::puzzle::{Ground, Tour};
use crate::instance::formulas::FormulaSize;
use crate::sat::cnf::cardinality::{DIRECT_UP_TO, product_size};

pub(super) fn of_position(tour: &Tour) -> FormulaSize {
    let n = tour.length() as f64;
    let degree = arcs(tour) / n;
    let (auxiliary, at_most_one) = product_size(n);
    let magic = if tour.rules().magic { n.log2() / 2.0 } else { 0.0 };
    let symmetry = if tour.rules().symmetry.is_some() { 1.5 * degree } else { 0.0 };
    // The clauses of a step list a square's moves, so long ones count as several.
    let steps = 2.0 * (degree / DIRECT_UP_TO as f64).max(1.0);
    FormulaSize {
        variables: n * n * (1.0 + 2.0 * auxiliary),
        clauses: n * n * (3.0 + steps + 2.0 * at_most_one + magic + symmetry),
    }
}

pub(super) fn of_counter(tour: &Tour) -> FormulaSize {
    let (n, arcs) = (tour.length() as f64, arcs(tour) + 2.0 * hub_edges(tour));
    let remainders = moduli(tour.length() + 1).sum::<usize>() as f64;
    let FormulaSize { variables, clauses } = of_arcs(tour);
    FormulaSize {
        variables: variables + n * remainders,
        clauses: clauses + (arcs + 3.0 * n) * remainders,
    }
}

pub(super) fn of_arcs(tour: &Tour) -> FormulaSize {
    let degree = arcs(tour) / tour.length() as f64;
    let one_each_way =
        if degree <= DIRECT_UP_TO as f64 { degree } else { 2.0 * product_size(degree).1 };
    let arcs = arcs(tour) + 2.0 * hub_edges(tour);
    FormulaSize { variables: 1.5 * arcs, clauses: arcs * (one_each_way + 2.0) }
}

pub(super) fn of_edges(tour: &Tour) -> FormulaSize {
    let (n, arcs, hub) = (tour.length() as f64, arcs(tour), hub_edges(tour));
    if arcs / n > DIRECT_UP_TO as f64 {
        let arcs = arcs + 2.0 * hub;
        return FormulaSize { variables: 2.5 * arcs, clauses: 8.0 * arcs };
    }
    let degree = arcs / n + hub / n;
    let triples = degree * (degree - 1.0) * (degree - 2.0) / 6.0;
    FormulaSize { variables: arcs / 2.0 + 3.0 * hub, clauses: n * (degree + triples) + 8.0 * hub }
}

fn hub_edges(tour: &Tour) -> f64 {
    if tour.rules().closed { 0.0 } else { tour.length() as f64 }
}

/// The moves, counted from both ends.
fn arcs(tour: &Tour) -> f64 {
    match tour.ground() {
        Ground::Graph(network) => 2.0 * network.edges().len() as f64,
        Ground::Board(board, leaper) => {
            let room = |side: u32, step: i64| (i64::from(side) - step.abs()).max(0) as f64;
            let fits = |(dx, dy)| room(board.width(), dx) * room(board.height(), dy);
            let filled = board.squares() as f64 / board.area() as f64;
            leaper.moves().into_iter().map(fits).sum::<f64>() * filled
        }
    }
}
