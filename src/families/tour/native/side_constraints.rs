//! What a finished walk must also satisfy: its fixed edges, its symmetry and its magic sums.

use itertools::Itertools;

use crate::families::tour::puzzle::Tour;
use crate::families::tour::reduction::TourGraph;

/// The conditions of a puzzle that concern a tour as a whole.
pub(super) struct SideConstraints<'a> {
    tour: &'a Tour,
    moves: &'a TourGraph,
    /// Permutations of the vertices, one of which must fix the circuit.
    symmetries: Option<Vec<Vec<u32>>>,
    /// For each vertex, the one after it in the tour under test.
    next: Vec<u32>,
}

impl<'a> SideConstraints<'a> {
    pub fn new(tour: &'a Tour, moves: &'a TourGraph) -> Self {
        let symmetries = tour.rules().symmetry.zip(tour.board()).map(|(symmetry, board)| {
            symmetry.transforms(board).into_iter().map(|t| moves.permutation(tour, t)).collect()
        });
        SideConstraints { tour, moves, symmetries, next: Vec::new() }
    }

    /// Whether a tour, given as its vertices, meets the constraints.
    pub fn admits(&mut self, path: &[u32]) -> bool {
        self.has_edges(path) && (!self.tour.rules().magic || self.is_magic(path))
    }

    fn has_edges(&mut self, path: &[u32]) -> bool {
        if self.moves.fixed.is_empty() && self.symmetries.is_none() {
            return true;
        }
        self.next.resize(path.len(), 0);
        for (&from, &to) in path.iter().circular_tuple_windows() {
            self.next[from as usize] = to;
        }
        if let (false, Some(&last)) = (self.tour.rules().closed, path.last()) {
            self.next[last as usize] = last;
        }
        let joined = |a: u32, b: u32| self.next[a as usize] == b || self.next[b as usize] == a;
        let fixes = |image: &Vec<u32>| {
            image.iter().zip(&self.next).all(|(&from, &next)| joined(from, image[next as usize]))
        };
        self.moves.fixed.iter().all(|&(a, b)| joined(a, b))
            && self.symmetries.as_ref().is_none_or(|choices| choices.iter().any(fixes))
    }

    fn is_magic(&self, path: &[u32]) -> bool {
        self.tour.board().is_some_and(|board| {
            let mut files = vec![0u64; board.width() as usize];
            let mut ranks = vec![0u64; board.height() as usize];
            for (number, &v) in (1..).zip(path) {
                let square = board.square(self.moves.places[v as usize]);
                files[square.x as usize] += number;
                ranks[square.y as usize] += number;
            }
            [files, ranks].iter().all(|sums| sums.iter().filter(|&&sum| sum > 0).all_equal())
        })
    }
}
