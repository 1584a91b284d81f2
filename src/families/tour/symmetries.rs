//! When two tours are the same: a circuit's printed form, and the maps that keep the rules.

use itertools::Itertools;

use super::puzzle::Tour;
use crate::board::{Board, Transform};
use crate::instance::symmetries::{Convention, Map, Symmetries};

impl Symmetries for Tour {
    fn convention(&self) -> Convention {
        let (things, identity) = if self.counts_circuits() {
            ("circuits", "each counts once, whatever its start and direction")
        } else if self.rules().magic {
            ("magic tours", "each numbering counts")
        } else {
            ("tours", "each sequence of moves counts, so a tour's reverse is another")
        };
        let ignored = self.board().is_none().then_some("a graph's own symmetries");
        Convention { things, identity, ignored }
    }

    fn is_normal(&self, places: &[u32]) -> bool {
        Tour::is_normal(self, places)
    }

    fn normalise(&self, places: &mut [u32]) {
        Tour::normalise(self, places);
    }

    fn maps(&self) -> Vec<Map> {
        let (rules, board) = (self.rules(), self.board());
        let transforms = board.map_or(vec![Transform::Identity], Board::symmetries);
        let reversible = !rules.magic || board.is_some_and(has_even_lines);
        let keeps_ends = |&Map { transform, reverses }: &Map| {
            let image =
                |end: Option<u32>| end.map(|at| board.map_or(at, |b| b.image(transform, at)));
            let ends = (image(rules.start), image(rules.end));
            match (self.counts_circuits(), reverses) {
                (true, _) => !reverses,
                (false, false) => ends == (rules.start, rules.end),
                (false, true) => reversible && ends == (rules.end, rules.start),
            }
        };
        let all = transforms.into_iter().cartesian_product([false, true]);
        all.map(|(transform, reverses)| Map { transform, reverses }).filter(keeps_ends).collect()
    }

    fn image(&self, map: Map, places: &[u32]) -> Vec<u32> {
        let mut image = places.to_vec();
        if let Some(board) = self.board() {
            image.iter_mut().for_each(|cell| *cell = board.image(map.transform, *cell));
        }
        if map.reverses {
            image.reverse();
        }
        self.normalise(&mut image);
        image
    }
}

/// Whether all rows in use are equally long, and all columns. Only then does a magic tour stay
/// magic in reverse, which turns the sum `s` of a line of `k` squares into `k * (n + 1) - s`.
fn has_even_lines(board: &Board) -> bool {
    let squares = || board.cells().map(|cell| board.square(cell));
    squares().counts_by(|s| s.x).values().all_equal()
        && squares().counts_by(|s| s.y).values().all_equal()
}
