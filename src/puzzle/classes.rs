//! Classes of solutions under the rotations, reflections and reversals that fix a puzzle.
//!
//! These maps form a group and take solutions to solutions. A class is represented by its
//! lexicographically least member, so `--unique` is a filter that needs no memory.

use itertools::Itertools;

use super::{Board, Puzzle, Tour, Transform};

/// The symmetry group of a puzzle, acting on its solutions.
#[derive(Clone, Debug)]
pub struct Classes<'a> {
    puzzle: &'a Puzzle,
    /// Each map of the group, the identity first: a transform, and whether it also reverses a tour.
    maps: Vec<(Transform, bool)>,
}

impl<'a> Classes<'a> {
    /// The group of `puzzle` with its givens.
    pub fn of(puzzle: &'a Puzzle) -> Self {
        let maps = match puzzle {
            Puzzle::Queens(queens) => Transform::of_rectangle(queens.size(), queens.size())
                .iter()
                .filter(|&&transform| queens.is_fixed_by(transform))
                .map(|&transform| (transform, false))
                .collect(),
            Puzzle::Tour(tour) => tour_maps(tour),
        };
        Classes { puzzle, maps }
    }

    /// Each map of the group, the identity first: a transform, and whether it also reverses a tour.
    pub fn maps(&self) -> impl Iterator<Item = (Transform, bool)> {
        self.maps.iter().copied()
    }

    /// The least member of the class of a valid solution.
    pub fn representative(&self, solution: &[u32]) -> Vec<u32> {
        let images = self.maps.iter().map(|&map| self.image(map, solution));
        images.min().expect("the group holds the identity")
    }

    /// Every member of the class of a valid solution. A symmetric solution has repeats among them.
    pub fn members(&self, solution: &[u32]) -> Vec<Vec<u32>> {
        self.maps.iter().map(|&map| self.image(map, solution)).collect()
    }

    /// Whether a valid solution, in its printed form, is the least member of its class.
    pub fn is_representative(&self, solution: &[u32]) -> bool {
        self.maps[1..].iter().all(|&map| *self.image(map, solution) >= *solution)
    }

    fn image(&self, (transform, reverse): (Transform, bool), solution: &[u32]) -> Vec<u32> {
        let mut image = solution.to_vec();
        match self.puzzle {
            Puzzle::Queens(queens) => {
                for (row, &column) in (0..).zip(solution) {
                    let square =
                        transform.apply(queens.square(row, column), queens.size(), queens.size());
                    image[queens.row(square) as usize] = square.x;
                }
            }
            Puzzle::Tour(tour) => {
                if let Some(board) = tour.board() {
                    image.iter_mut().for_each(|cell| *cell = board.image(transform, *cell));
                }
                if reverse {
                    image.reverse();
                }
                tour.normalise(&mut image);
            }
        }
        image
    }
}

fn tour_maps(tour: &Tour) -> Vec<(Transform, bool)> {
    let rules = tour.rules();
    let board = tour.board();
    let transforms = board.map_or(vec![Transform::Identity], Board::symmetries);
    let reversible = !rules.magic || board.is_some_and(has_even_lines);
    let keeps_ends = |transform, reverse: bool| {
        let image = |end: Option<u32>| end.map(|at| board.map_or(at, |b| b.image(transform, at)));
        let ends = (image(rules.start), image(rules.end));
        match (tour.counts_circuits(), reverse) {
            (true, _) => !reverse,
            (false, false) => ends == (rules.start, rules.end),
            (false, true) => reversible && ends == (rules.end, rules.start),
        }
    };
    transforms
        .into_iter()
        .cartesian_product([false, true])
        .filter(|&(transform, reverse)| keeps_ends(transform, reverse))
        .collect()
}

/// Whether all rows in use are equally long, and all columns. Only then does a magic tour stay
/// magic in reverse, which turns the sum `s` of a line of `k` squares into `k * (n + 1) - s`.
fn has_even_lines(board: &Board) -> bool {
    let squares = || board.cells().map(|cell| board.square(cell));
    squares().counts_by(|s| s.x).values().all_equal()
        && squares().counts_by(|s| s.y).values().all_equal()
}
