//! The size of a formula, estimated without building anything, and the limit on it.
//!
//! The estimates take the leading terms of the counts in `encodings/`, and ignore givens and holes
//! where those would be costly to count.

use itertools::Itertools;

use crate::families::tour::sat::moduli;
use crate::puzzle::{Ground, Puzzle, Queens, Tour};
use crate::sat::cnf::cardinality::SMALL_DEGREE;
use crate::sat::encoding::Encoding;
use crate::sat::error::{Error, Result};

/// The most clauses that a formula may have, by its estimate.
pub const MAX_CLAUSES: u64 = 50_000_000;

/// What a clause costs in the lab's copy and in varisat's together, with its share of the variables.
const BYTES_A_CLAUSE: f64 = 100.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub variables: f64,
    pub clauses: f64,
}

impl Estimate {
    /// The size of a formula in an encoding that fits the puzzle.
    pub fn new(puzzle: &Puzzle, encoding: Encoding) -> Self {
        let (variables, clauses) = match puzzle {
            Puzzle::Queens(queens) => of_queens(queens, encoding),
            Puzzle::Tour(tour) => of_tour(tour, encoding),
        };
        Estimate { variables, clauses }
    }

    /// The memory that solving takes at the start.
    pub fn bytes(self) -> u64 {
        (self.clauses * BYTES_A_CLAUSE) as u64
    }

    fn is_buildable(self) -> bool {
        self.clauses <= MAX_CLAUSES as f64
    }
}

/// Fails, with the estimate and a smaller encoding, if the formula would be too large.
pub(crate) fn require_buildable(puzzle: &Puzzle, encoding: Encoding) -> Result {
    let estimate = Estimate::new(puzzle, encoding);
    if estimate.is_buildable() {
        return Ok(());
    }
    let smallest = Encoding::fitting(puzzle)
        .map(|other| (other, Estimate::new(puzzle, other)))
        .filter(|(_, size)| size.clauses < estimate.clauses)
        .sorted_by(|a, b| a.1.clauses.total_cmp(&b.1.clauses))
        .min_by_key(|(other, size)| (!size.is_buildable(), !other.is_self_contained()));
    let advice = match smallest {
        Some((other, size)) if size.is_buildable() => {
            format!("try the encoding '{other}', with about {}", rounded(size.clauses))
        }
        Some((other, size)) => format!(
            "even '{other}' would have about {}, so try --engine auto",
            rounded(size.clauses)
        ),
        None => "no encoding is smaller, so try --engine auto".to_owned(),
    };
    Err(Error::TooLarge {
        encoding,
        variables: rounded(estimate.variables),
        clauses: rounded(estimate.clauses),
        limit: rounded(MAX_CLAUSES as f64),
        advice,
    })
}

fn of_queens(queens: &Queens, encoding: Encoding) -> (f64, f64) {
    let (n, blocked) = (f64::from(queens.size()), queens.blocked().len() as f64);
    let open = n * n - blocked;
    // Each open square lies on four lines, which are on average 5/6 as long as a row.
    let (in_lines, length) = (4.0 * open, 5.0 / 6.0 * open / n);
    let (auxiliary, clauses) = match encoding {
        Encoding::Pairwise => (0.0, length / 2.0),
        Encoding::Sequential => (1.0, 4.0),
        Encoding::Commander => (0.5, 3.5),
        _ => product(length),
    };
    (n * n + in_lines * auxiliary, blocked + in_lines * clauses)
}

/// The auxiliary variables and the clauses that `product` takes for each of `length` literals.
fn product(length: f64) -> (f64, f64) {
    let side = length.sqrt().max(1.0);
    (3.0 / side, 2.0 + 9.0 / side)
}

fn of_tour(tour: &Tour, encoding: Encoding) -> (f64, f64) {
    let (n, arcs) = (tour.length() as f64, arcs(tour));
    let degree = arcs / n;
    let is_small = degree <= SMALL_DEGREE as f64;
    let hub = if tour.rules().closed { 0.0 } else { n };
    match encoding {
        Encoding::Position => {
            let (auxiliary, at_most_one) = product(n);
            let magic = if tour.rules().magic { n.log2() / 2.0 } else { 0.0 };
            let symmetry = if tour.rules().symmetry.is_some() { 1.5 * degree } else { 0.0 };
            // The clauses of a step list a square's moves, so long ones count as several.
            let steps = 2.0 * (degree / SMALL_DEGREE as f64).max(1.0);
            (
                n * n * (1.0 + 2.0 * auxiliary),
                n * n * (3.0 + steps + 2.0 * at_most_one + magic + symmetry),
            )
        }
        Encoding::Counter => {
            let remainders = moduli(tour.length() + 1).sum::<usize>() as f64;
            let one_each_way = if is_small { degree } else { 2.0 * product(degree).1 };
            let arcs = arcs + 2.0 * hub;
            (
                1.5 * arcs + n * remainders,
                arcs * (remainders + one_each_way + 2.0) + 3.0 * n * remainders,
            )
        }
        _ if is_small => {
            let degree = degree + hub / n;
            let triples = degree * (degree - 1.0) * (degree - 2.0) / 6.0;
            (arcs / 2.0 + 3.0 * hub, n * (degree + triples) + 8.0 * hub)
        }
        _ => (2.5 * (arcs + 2.0 * hub), 8.0 * (arcs + 2.0 * hub)),
    }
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

/// A large number in a few characters, such as `1.7 billion`.
fn rounded(number: f64) -> String {
    let scales = [(1e12, "trillion"), (1e9, "billion"), (1e6, "million"), (1e3, "thousand")];
    match scales.into_iter().find(|(scale, _)| number >= *scale) {
        Some(_) if number >= 1e15 => format!("{number:.1e}"),
        Some((scale, word)) if number >= 10.0 * scale => format!("{:.0} {word}", number / scale),
        Some((scale, word)) => format!("{:.1} {word}", number / scale),
        None => format!("{number:.0}"),
    }
}
