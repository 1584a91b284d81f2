//! An option for each square, and an item that counts the pieces.
//!
//! To dominate, each square is an item that at least one piece covers. Otherwise each *clique*, a
//! set of squares that all attack one another, is an item that at most one covers. Where few
//! cliques split the board, most must hold a piece: the model then counts the empty ones instead.

use itertools::{Itertools, iproduct};

use super::puzzle::Pieces;
use crate::board::Square;
use crate::cover::{Builder, Demand, Model, Part, Translation, Variables};

/// Cliques of one kind, each with its cells in order.
pub(super) struct Cliques {
    kind: &'static str,
    pub cells: Vec<Vec<u32>>,
    /// Whether each square is in just one.
    is_partition: bool,
}

impl Pieces {
    /// The squares from the top left, row by row.
    fn squares(&self) -> impl Iterator<Item = (i64, i64)> + Clone + use<> {
        let (width, height) = (i64::from(self.board.width()), i64::from(self.board.height()));
        iproduct!((0..height).rev(), 0..width).map(|(y, x)| (x, y))
    }

    /// The cell at these coordinates, which wrap around on a torus.
    fn cell(&self, (x, y): (i64, i64)) -> Option<u32> {
        let (width, height) = (i64::from(self.board.width()), i64::from(self.board.height()));
        let is_on = self.torus || (0..width).contains(&x) && (0..height).contains(&y);
        is_on.then(|| (y.rem_euclid(height) * width + x.rem_euclid(width)) as u32)
    }

    fn partition(&self, kind: &'static str, part_of: impl Fn(i64, i64) -> i64) -> Cliques {
        let cells = self
            .squares()
            .filter_map(|(x, y)| Some((part_of(x, y), self.cell((x, y))?)))
            .sorted()
            .collect_vec();
        let cells =
            cells.chunk_by(|a, b| a.0 == b.0).map(|part| part.iter().map(|pair| pair.1).collect());
        Cliques { kind, cells: cells.collect(), is_partition: true }
    }

    /// Cliques that hold every pair of squares that attack each other. The first split the board into the fewest.
    pub(super) fn cliques(&self) -> Vec<Cliques> {
        let (mut all, period) = (Vec::new(), self.torus_diagonals());
        if self.piece.straight {
            all.push(self.partition("piece on a rank", |_, y| -y));
            all.push(self.partition("piece on a file", |x, _| x));
        }
        for sign in [1, -1].into_iter().filter(|_| self.piece.diagonal) {
            let diagonal = |x: i64, y: i64| {
                if self.torus { (x + sign * y).rem_euclid(period) } else { x + sign * y }
            };
            all.push(self.partition("piece on a diagonal", diagonal));
        }
        let is_king = self.piece.name == "king";
        let offsets = match is_king {
            true => vec![vec![(0, 0), (1, 0), (0, 1), (1, 1)]],
            false => self.piece.leaps.iter().map(|&leap| vec![(0, 0), leap]).collect(),
        };
        let around = |((x, y), offsets): ((i64, i64), &Vec<(i64, i64)>)| {
            offsets
                .iter()
                .filter_map(|(dx, dy)| self.cell((x + dx, y + dy)))
                .sorted()
                .dedup()
                .collect_vec()
        };
        let cells = iproduct!(self.squares(), &offsets)
            .map(around)
            .filter(|cells| cells.len() > 1)
            .sorted()
            .dedup()
            .collect_vec();
        if is_king {
            all.push(
                self.partition("piece in a block of the board", |x, y| (y / 2) << 32 | (x / 2)),
            );
        } else if all.is_empty() {
            // A greedy matching pairs the squares up.
            let mut firsts = Vec::from_iter(self.board.cells().map(|cell| (cell, false)));
            for &[a, b] in cells.iter().filter_map(|pair| pair.first_chunk()) {
                if !firsts[a as usize].1 && !firsts[b as usize].1 {
                    (firsts[a as usize], firsts[b as usize]) = ((a, true), (a, true));
                }
            }
            let first = |x, y| self.cell((x, y)).map_or(0, |cell| firsts[cell as usize].0.into());
            all.push(self.partition("piece in a pair of squares", first));
        }
        all.sort_by_key(|cliques| cliques.cells.len());
        all.push(Cliques { kind: "piece on squares a leap apart", cells, is_partition: false });
        all
    }
}

impl Translation for Pieces {
    fn model(&self) -> Model {
        let (k, all, board, mut model) =
            (self.count, self.cliques(), self.board.clone(), Builder::default());
        let mut items = vec![Vec::new(); board.area()];
        let spare = (all[0].cells.len() as u32)
            .checked_sub(k)
            .filter(|&spare| spare <= k && !self.dominate);
        if self.dominate {
            let board = board.clone();
            let name = move |cell| format!("piece on or against {}", board.square(cell));
            model.places(
                Demand::AT_LEAST_ONE,
                "piece on or against a square",
                self.board.cells(),
                name,
            );
            all.iter().flat_map(|cliques| &cliques.cells).for_each(|cells| {
                cells.iter().for_each(|&cell| items[cell as usize].extend(cells))
            });
            items
                .iter_mut()
                .for_each(|items| *items = items.iter().copied().sorted().dedup().collect());
        }
        for (index, Cliques { kind, cells, is_partition }) in
            all.iter().enumerate().filter(|_| !self.dominate)
        {
            let demand = match spare {
                Some(_) if index == 0 => Demand::ONE,
                _ if *is_partition && cells.len() == k as usize => Demand::Implied,
                _ => Demand::AtMostOne,
            };
            let (board, members) = (board.clone(), cells.clone());
            let name = move |at: u32| match members[at as usize]
                .iter()
                .map(|&cell| board.square(cell))
                .collect_vec()[..]
            {
                [first, second, _, _, .., last] => format!("piece on {first}, {second}, …, {last}"),
                ref few => format!("piece on {}", few.iter().format(", ")),
            };
            for (item, cells) in (model.items(demand, kind, cells.len() as u32, name)..).zip(cells)
            {
                cells.iter().for_each(|&cell| items[cell as usize].push(item));
            }
        }
        let (amount, counted) = spare.map_or((k, "piece"), |spare| (spare, "vacancy"));
        let counter =
            model.items(Demand::Between(amount, amount), counted, amount.min(1), move |_| {
                counted.to_owned()
            });
        for cell in self.squares().filter_map(|square| self.cell(square)) {
            model.option(
                0,
                &[cell],
                items[cell as usize].iter().copied().chain(spare.is_none().then_some(counter)),
            );
        }
        for clique in (0..all[0].cells.len() as u32).filter(|_| spare > Some(0)) {
            model.auxiliary([clique, counter]);
        }
        model.finish()
    }

    fn entries(&self) -> u64 {
        let (area, sides) =
            (self.board.area() as u64, u64::from(self.board.width() + self.board.height()));
        let ridden = u64::from(self.piece.straight) * sides
            + u64::from(self.piece.diagonal)
                * if self.torus { 2 * area / self.torus_diagonals() as u64 } else { sides };
        area * (6 + self.piece.leaps.len() as u64 + if self.dominate { ridden } else { 0 })
    }

    fn is_set(&self) -> bool {
        true
    }

    fn phrase(&self, part: Part) -> String {
        format!("a piece on {}", self.arguments(part))
    }

    fn variables(&self) -> Variables {
        Variables {
            kind: "piece(SQUARE)",
            coordinates: &[&["row-1", "col-1"], &["h-row", "col-1"]],
        }
    }

    fn arguments(&self, part: Part) -> String {
        self.board.square(part.places[0]).to_string()
    }

    fn field(&self, part: Part, word: &str) -> Option<u32> {
        let Square { x, y } = self.board.square(part.places[0]);
        match word {
            "row" => Some(self.board.height() - y),
            "col" => Some(x + 1),
            "n" | "w" => Some(self.board.width()),
            "h" => Some(self.board.height()),
            "k" => Some(self.count),
            _ => None,
        }
    }
}
