//! Random shapes, as drawings, and random graphs, in the DIMACS edge format.

use crate::board::{Board, PuzzleError};
use crate::instance::random::{Draws, Extent, Generator, MOST_PLACES};
use crate::instance::words::bounded;

pub(super) const HOLES: Generator = Generator {
    parameter: "holes",
    help: "K holes",
    extension: "txt",
    comment: "#",
    extent: rectangle,
    draw: |extent, k, draws| Some(shape(extent, k, draws)),
};

pub(super) const EDGES: Generator = Generator {
    parameter: "edges",
    help: "K distinct edges, without loops",
    extension: "col",
    comment: "c",
    extent: |size| {
        let order = bounded(size, "number of vertices", &(1..=MOST_PLACES))?;
        Ok(Extent::of(order, pairs(order.into())))
    },
    draw: |extent, k, draws| Some(graph(extent.side.into(), k, draws)),
};

fn rectangle(size: &str) -> Result<Extent, PuzzleError> {
    let board: Board = size.parse()?;
    let (side, height) = (board.width(), board.height());
    let (label, area) = (format!("{side}x{height}"), side * height);
    if area > MOST_PLACES {
        let cause = format!("the board {label} is too large: the limit is {MOST_PLACES} squares");
        return Err(PuzzleError::Other(cause));
    }
    Ok(Extent { label, side, area, most: u64::from(area) - 1 })
}

fn shape(extent: &Extent, k: u64, draws: &mut Draws) -> String {
    let (width, area) = (u64::from(extent.side), u64::from(extent.area));
    let holes = draws.subset(k, area);
    let cell = |at: u64| {
        let is_last = (at + 1).is_multiple_of(width);
        [if holes.contains(&at) { 'x' } else { '.' }, if is_last { '\n' } else { ' ' }]
    };
    (0..area).flat_map(cell).collect()
}

/// The number of pairs among `order` vertices.
fn pairs(order: u64) -> u64 {
    order * (order - 1) / 2
}

/// Erdős and Rényi's G(n, m): all graphs with `k` edges are equally likely.
fn graph(order: u64, k: u64, draws: &mut Draws) -> String {
    let mut text = format!("p edge {order} {k}\n");
    // Pairs are numbered in the order of their greater vertex: 1-2, 1-3, 2-3, 1-4 and so on.
    let mut greater = 2;
    for pair in draws.subset(k, pairs(order)) {
        while pairs(greater) <= pair {
            greater += 1;
        }
        text += &format!("e {} {greater}\n", pair - pairs(greater - 1) + 1);
    }
    text
}
