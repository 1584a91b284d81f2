//! The words in which a reason speaks of a puzzle: squares and moves, or vertices and edges.

use itertools::Itertools;

use crate::families::tour::puzzle::Tour;
use crate::families::tour::reduction::TourGraph;

/// A puzzle with its moves and its vocabulary.
#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub tour: &'a Tour,
    pub moves: &'a TourGraph,
    pub square: &'static str,
    pub squares: &'static str,
    /// "move" or "edge", which both take an s in the plural.
    pub step: &'static str,
    pub board: &'static str,
    /// "circuit" or "tour", and in a graph "cycle" or "path".
    pub route: &'static str,
}

impl<'a> Wording<'a> {
    pub fn new(tour: &'a Tour, moves: &'a TourGraph) -> Self {
        let [square, squares, step, board, open, closed] = match tour.board() {
            Some(_) => ["square", "squares", "move", "board", "tour", "circuit"],
            None => ["vertex", "vertices", "edge", "graph", "path", "cycle"],
        };
        let route = if tour.rules().closed { closed } else { open };
        Wording { tour, moves, square, squares, step, board, route }
    }

    /// "c3" or "vertex 7".
    pub fn name(&self, v: u32) -> String {
        self.list(&[v])
    }

    /// "a1, b2 and c3" or "vertices 1, 2 and 3". A long list ends in how many more there are.
    pub fn list(&self, vertices: &[u32]) -> String {
        const SHOWN: usize = 8;
        let name = |&v: &u32| self.tour.place_name(self.moves.places[v as usize]);
        let mut names = vertices.iter().take(SHOWN).map(name).collect_vec();
        if vertices.len() > SHOWN {
            names[SHOWN - 1] = format!("{} more", vertices.len() - (SHOWN - 1));
        }
        let (noun, names) = match &names[..] {
            [rest @ .., last] if !rest.is_empty() => {
                (self.squares, format!("{} and {last}", rest.join(", ")))
            }
            _ => (self.square, names.concat()),
        };
        if self.tour.board().is_some() { names } else { format!("{noun} {names}") }
    }

    /// Whether the rules name `v` as an end of an open tour.
    pub fn is_given_end(&self, v: u32) -> bool {
        !self.tour.rules().closed && [self.moves.start, self.moves.end].contains(&Some(v))
    }

    /// How many moves of a tour meet at `v`, if it is not a free end.
    pub fn capacity(&self, v: u32) -> usize {
        2 - usize::from(self.is_given_end(v))
    }

    /// How many ends of the tour the rules leave free.
    pub fn free_ends(&self) -> usize {
        let free = [self.moves.start, self.moves.end].iter().filter(|end| end.is_none()).count();
        if self.tour.rules().closed { 0 } else { free }
    }
}
