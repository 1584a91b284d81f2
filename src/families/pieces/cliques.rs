//! Cliques: sets of squares that all attack one another. Exports depend on their order.

use itertools::{Itertools, iproduct};

use super::puzzle::Pieces;

/// Cliques of one kind, each with its cells in order.
pub(super) struct Cliques {
    pub kind: &'static str,
    pub cells: Vec<Vec<u32>>,
}

impl Pieces {
    /// Ways to split the board into cliques, the one with the fewest first.
    pub(super) fn partitions(&self) -> Vec<Cliques> {
        let (mut all, period) =
            (Vec::new(), if self.torus { self.torus_diagonals() } else { i64::MAX });
        let mut split = |kind, part_of: &dyn Fn(i64, i64) -> i64| {
            let part = |&cell: &u32| {
                part_of(self.board.square(cell).x.into(), self.board.square(cell).y.into())
            };
            let cells = self.board.cells().sorted_by_key(part).collect_vec();
            let cells = cells.chunk_by(|a, b| part(a) == part(b)).map(<[_]>::to_vec).collect();
            all.push(Cliques { kind, cells });
        };
        if self.piece.straight {
            split("piece on a rank", &|_, y| -y);
            split("piece on a file", &|x, _| x);
        }
        if self.piece.diagonal {
            split("piece on a diagonal", &|x, y| (x + y).rem_euclid(period));
            split("piece on a diagonal", &|x, y| (x - y).rem_euclid(period));
        } else if self.piece.name == "king" {
            split("piece in a block of the board", &|x, y| (y / 2) << 32 | (x / 2));
        } else if !self.piece.straight {
            // A greedy matching pairs the squares up.
            let mut pairs = vec![None; self.board.area()];
            for pair in self.leaps().cells {
                if pair.iter().all(|&cell| pairs[cell as usize].is_none()) {
                    pair.iter().for_each(|&cell| pairs[cell as usize] = Some(pair[0]));
                }
            }
            let pair = |cell: u32| pairs[cell as usize].unwrap_or(cell).into();
            split("piece in a pair of squares", &|x, y| self.cell(x, y).map_or(0, pair));
        }
        all.sort_by_key(|cliques| cliques.cells.len());
        all
    }

    /// The pairs of squares that are a leap apart, or for a king the blocks of four.
    pub(super) fn leaps(&self) -> Cliques {
        let patterns = match self.piece.name.as_str() {
            "king" => vec![vec![(0, 0), (1, 0), (0, 1), (1, 1)]],
            _ => self.piece.leaps.iter().map(|&leap| vec![(0, 0), leap]).collect(),
        };
        let (files, ranks) = (0..self.board.width().into(), 0..self.board.height().into());
        let all = iproduct!(files, ranks, &patterns).map(|(x, y, pattern): (i64, i64, _)| {
            pattern
                .iter()
                .filter_map(|(dx, dy)| self.cell(x + dx, y + dy))
                .sorted()
                .dedup()
                .collect_vec()
        });
        let cells = all.filter(|cells| cells.len() > 1).sorted().dedup().collect();
        Cliques { kind: "piece on squares a leap apart", cells }
    }

    /// The cell at these coordinates, which wrap around on a torus.
    fn cell(&self, x: i64, y: i64) -> Option<u32> {
        let (width, height) = (i64::from(self.board.width()), i64::from(self.board.height()));
        let is_on = self.torus || (0..width).contains(&x) && (0..height).contains(&y);
        is_on.then(|| (y.rem_euclid(height) * width + x.rem_euclid(width)) as u32)
    }
}
