//! Knight's tours of any rectangle in linear time, by splicing tiles into the tour of a small core.
//!
//! Search tours the core, which holds the start. Then tile after tile is taken in: a move `a→b`
//! beside the tile gives way to `a→p … q→b`, where `p … q` is a path over the whole tile.
//!
//! ```text
//!   toured │ tile            toured │ tile
//!     a    │                   a────┼─p ~~~╮
//!     │    │           =>           │      │
//!     b    │                   b────┼─q ~~~╯
//! ```
//!
//! Tiles have few shapes and few pairs of ends, so search finds each path once, and it is reused.
//! The tour keeps the ends that it had in the core, and stays closed if it was.

mod layout;
mod small;
mod splice;

use super::refute::linear::by_arithmetic;
use crate::board::{Board, Square};
use crate::families::tour::puzzle::{Rules, Tour};
use crate::run::{Budget, End, Stats, Stop, Visitor};
use layout::Tiling;
use splice::Splicer;

/// How many tours of the core to try. Nearly always, the first has a move beside each tile.
const ATTEMPTS: u64 = 16;

/// Visits one knight's tour of a full rectangle with at least two squares, of which `rules` name at
/// most one end.
pub(crate) fn solve(
    tour: &Tour,
    board: &Board,
    budget: &Budget,
    stats: &mut Stats,
    visit: Visitor,
) -> Result<End, Stop> {
    let rules = tour.rules();
    let anchor = rules.start.or(rules.end).map(|cell| board.square(cell));
    if let Some(reason) = refute(tour, board, anchor) {
        return Ok(End::Refuted(reason));
    }
    budget.afford(9 * board.area() as u64)?;
    let layout = Tiling::new(board, anchor.unwrap_or(Square::new(0, 0)));
    let core = layout.core();
    let start = anchor.map(|square| core.local(square));
    let core_tour = core.tour(Rules { start, closed: rules.closed, ..Rules::default() });

    let mut seeded = budget.clone();
    for attempt in 0..ATTEMPTS {
        seeded.seed = budget.seed.wrapping_add(attempt);
        let Some(mut path) = small::find(&core_tour, &seeded, stats)? else {
            if layout.tiles().next().is_some() {
                break;
            }
            return Ok(End::Exhausted);
        };
        core_tour.normalise(&mut path);
        if let Some(mut cells) = Splicer::new(board, &seeded, stats).grow(&layout, &path)? {
            if rules.end.is_some() {
                cells.reverse();
            }
            let _ = visit(&cells);
            return Ok(End::Enough);
        }
    }
    Err(Stop::GaveUp("the construction found no way to join its tiles".to_owned()))
}

/// The refutations that hold for a board of any length. Every other board has a tour, unless it is
/// so small that it is all core, and then search decides.
fn refute(tour: &Tour, board: &Board, end: Option<Square>) -> Option<String> {
    let (width, height) = (board.width(), board.height());
    let is_inner = |square: Square| {
        (height == 4 && matches!(square.y, 1 | 2)) || (width == 4 && matches!(square.x, 1 | 2))
    };
    // Pósa's argument: the outer lines hold half of the squares, and no move joins two of those.
    let alternates = |route: &str| {
        format!(
            "on a board 4 wide, {route} must alternate between the outer and the inner lines, \
             so it would meet outer squares of only one colour"
        )
    };
    by_arithmetic(tour).or_else(|| match (width.min(height), end) {
        (side @ (1 | 2), _) => {
            Some(format!("on a board {side} wide, the knight cannot reach every square"))
        }
        (4, _) if tour.rules().closed => Some(alternates("a circuit")),
        (4, Some(end)) if is_inner(end) => {
            Some(alternates(&format!("a tour with an end on {end}")))
        }
        _ => None,
    })
}
