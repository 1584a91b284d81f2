//! Random queens puzzles, written as CSPLib's parameter files.
//!
//! The excluded diagonals are those of Gent, Jefferson and Nightingale, "Complexity of n-Queens
//! Completion", JAIR 2017.

use itertools::Itertools;

use super::diagonal::Diagonal;
use crate::board::PuzzleError;
use crate::instance::random::{Draws, Extent, Generator, MOST_PLACES};
use crate::instance::words::bounded;

/// The free squares that excluded diagonals leave in each row and column.
const KEPT_FREE: u32 = 4;
/// The largest board with excluded diagonals, each of which stands for up to N blocked squares.
const MOST_WITH_DIAGONALS: u32 = 1000;

pub(super) const GENERATORS: &[Generator] = &[
    Generator {
        parameter: "placed",
        help: "K queens that do not attack one another",
        extension: "param",
        comment: "$",
        extent: |size| extent(size, MOST_PLACES, |n| if matches!(n, 2 | 3) { n - 1 } else { n }),
        draw: |&Extent { side: n, .. }, k, draws| {
            let queens = (0..tries(8 * u64::from(n))).find_map(|_| place(n, k, draws))?;
            Some(format!("letting n = {n}\n{}", list("init", queens)))
        },
    },
    Generator {
        parameter: "blocked",
        help: "K blocked squares",
        extension: "param",
        comment: "$",
        extent: |size| extent(size, MOST_PLACES, |n| n * n),
        draw: |extent, k, draws| {
            let n = u64::from(extent.side);
            let squares = draws.subset(k, n * n).into_iter().map(|at| (at / n + 1, at % n + 1));
            Some(format!("letting n = {n}\n{}", list("blocks", squares)))
        },
    },
    Generator {
        parameter: "diagonals",
        help: "K excluded diagonals that leave four free squares in each row and column",
        extension: "param",
        comment: "$",
        // The free squares of one row lie on that many diagonals of each direction.
        extent: |size| {
            let kept = u64::from(KEPT_FREE);
            extent(size, MOST_WITH_DIAGONALS, |n| if n > kept { 2 * (2 * n - 1 - kept) } else { 0 })
        },
        draw: |&Extent { side: n, .. }, k, draws| {
            let diagonals = (0..tries(u64::from(n * n))).find_map(|_| exclude(n, k, draws))?;
            let pairs = diagonals.iter().map(|d| (d.number, u32::from(d.is_sum)));
            Some(format!("letting n = {n}\nletting numdiags = {k}\n{}", list("diags", pairs)))
        },
    },
];

fn extent(size: &str, largest: u32, most: impl Fn(u64) -> u64) -> Result<Extent, PuzzleError> {
    let n = bounded(size, "number of queens", &(1..=largest))?;
    Ok(Extent::of(n, most(n.into())))
}

/// How often to start again, if a try takes about `steps`. All tries together take about a second.
fn tries(steps: u64) -> u64 {
    (30_000_000 / steps).clamp(3, 100_000)
}

/// The statement that gives a list of pairs, eight to a line.
fn list<T: std::fmt::Display>(name: &str, pairs: impl IntoIterator<Item = (T, T)>) -> String {
    let lines = pairs.into_iter().map(|(a, b)| format!("[{a}, {b}]")).chunks(8);
    format!(
        "letting {name} = [{}]\n",
        lines.into_iter().map(|mut line| line.join(", ")).join(",\n  ")
    )
}

/// Puts each of `k` queens on a random square that those before it do not attack, while there is one.
fn place(n: u32, k: u64, draws: &mut Draws) -> Option<Vec<(u32, u32)>> {
    let (mut rows, mut columns) = (Vec::from_iter(0..n), Vec::from_iter(0..n));
    let (mut taken, mut queens) = (Taken::none(n), Vec::new());
    for _ in 0..k {
        let is_free = |&(r, c): &(usize, usize)| taken.spares(rows[r], columns[c]);
        // A guess is quick, but only a full search shows that no square is left.
        let open = 0..rows.len();
        let mut guesses = open.clone().map(|_| (draws.position(&rows), draws.position(&columns)));
        let (r, c) = guesses.find(is_free).or_else(|| {
            let free = open.clone().cartesian_product(open).filter(is_free).collect_vec();
            (!free.is_empty()).then(|| free[draws.position(&free)])
        })?;
        let (row, column) = (rows.swap_remove(r), columns.swap_remove(c));
        taken.through(row, column).into_iter().for_each(|diagonal| taken.add(diagonal));
        queens.push((row, column));
    }
    queens.sort_unstable();
    Some(queens)
}

/// Goes through the diagonals in random order, and excludes each that leaves enough free squares,
/// until there are `k`.
fn exclude(n: u32, k: u64, draws: &mut Draws) -> Option<Vec<Diagonal>> {
    let [mut differences, mut sums] = [false, true].map(|is_sum| {
        let mut all = (0..2 * n - 1).map(|number| Diagonal { number, is_sum }).collect_vec();
        draws.shuffle(&mut all);
        all
    });
    let (mut in_row, mut in_column) = (vec![n; n as usize], vec![n; n as usize]);
    let (mut taken, mut excluded) = (Taken::none(n), Vec::new());
    while (excluded.len() as u64) < k {
        let diagonal = match draws.coin() {
            true => sums.pop().or_else(|| differences.pop()),
            false => differences.pop().or_else(|| sums.pop()),
        }?;
        let free = diagonal.squares(n).filter(|&(row, column)| taken.spares(row, column));
        let free = free.map(|(row, column)| (row as usize, column as usize));
        if free.clone().all(|(row, column)| in_row[row].min(in_column[column]) > KEPT_FREE) {
            for (row, column) in free {
                in_row[row] -= 1;
                in_column[column] -= 1;
            }
            taken.add(diagonal);
            excluded.push(diagonal);
        }
    }
    Some(excluded)
}

/// A set of diagonals.
struct Taken {
    n: u32,
    /// For each number, whether its difference diagonal and its sum diagonal are in the set.
    marks: Vec<[bool; 2]>,
}

impl Taken {
    fn none(n: u32) -> Self {
        Taken { n, marks: vec![[false; 2]; 2 * n as usize - 1] }
    }

    fn through(&self, row: u32, column: u32) -> [Diagonal; 2] {
        let difference = Diagonal { number: row + self.n - 1 - column, is_sum: false };
        [difference, Diagonal { number: row + column, is_sum: true }]
    }

    fn add(&mut self, diagonal: Diagonal) {
        self.marks[diagonal.number as usize][usize::from(diagonal.is_sum)] = true;
    }

    /// Whether the square lies on none of them.
    fn spares(&self, row: u32, column: u32) -> bool {
        let has = |d: &Diagonal| self.marks[d.number as usize][usize::from(d.is_sum)];
        !self.through(row, column).iter().any(has)
    }
}
