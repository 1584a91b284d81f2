//! The places of a tour in reading order, and the moves between them.

use itertools::Itertools;

use crate::board::Board;
use crate::families::tour::puzzle::{Ground, Tour};
use crate::families::tour::reduction::TourGraph;
use crate::run::{Budget, Stop};

/// A *vertex* is a place's index: on a board, by rows from the top and without the holes.
pub(super) struct Places<'a> {
    pub tour: &'a Tour,
    /// The place of each vertex, and its neighbours in order.
    pub places: Vec<u32>,
    pub neighbours: Vec<Vec<usize>>,
    /// The first and the last vertex, where a solution must have these.
    pub start: Option<usize>,
    pub end: Option<usize>,
    vertices: Vec<usize>,
}

impl<'a> Places<'a> {
    pub fn new(tour: &'a Tour, budget: &Budget) -> Result<Self, Stop> {
        budget.afford(200 * tour.place_bound() as u64)?;
        let moves = TourGraph::new(tour, budget)?;
        let from_top = |&place: &u32| tour.board().map(|board| !board.square(place).y);
        let places = moves.places.iter().copied().sorted_by_key(from_top).collect_vec();
        let mut vertices = vec![0; tour.place_bound()];
        places.iter().enumerate().for_each(|(vertex, &place)| vertices[place as usize] = vertex);
        let vertex = |place: u32| vertices[place as usize];
        let around = |&place: &u32| {
            let neighbours = moves.graph.neighbours(moves.vertex(place)).iter();
            neighbours.map(|&other| vertex(moves.places[other as usize])).sorted().collect()
        };
        let neighbours = places.iter().map(around).collect();
        let start = tour.rules().start.filter(|_| !tour.counts_circuits()).map(vertex);
        Ok(Places { tour, places, neighbours, start, end: tour.rules().end.map(vertex), vertices })
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn vertex(&self, place: u32) -> usize {
        self.vertices[place as usize]
    }

    /// A vertex for people.
    pub fn name(&self, vertex: usize) -> String {
        self.tour.place_name(self.places[vertex])
    }

    /// A vertex within the name of a variable.
    pub fn word(&self, vertex: usize) -> String {
        self.tour.ground().word(self.places[vertex])
    }

    /// What a word of a formula stands for at `vertex`. `n` is a square board's side, or a graph's order.
    pub fn field(&self, vertex: usize, word: &str) -> Option<i64> {
        let square = |board: &Board| board.square(self.places[vertex]);
        Some(
            match (word, self.tour.board()) {
                ("vertex", _) => vertex as u32 + 1,
                ("n", None) => self.len() as u32,
                ("n", Some(board)) if board.width() == board.height() => board.width(),
                ("w", Some(board)) => board.width(),
                ("h", Some(board)) => board.height(),
                ("row", Some(board)) => board.height() - square(board).y,
                ("col", Some(board)) => square(board).x + 1,
                _ => return None,
            }
            .into(),
        )
    }

    /// Whether the tour must obey more than its moves and its ends.
    pub fn has_pattern(&self) -> bool {
        let has_fixed_edges =
            matches!(self.tour.ground(), Ground::Graph(network) if !network.fixed().is_empty());
        has_fixed_edges || self.tour.rules().magic || self.tour.rules().symmetry.is_some()
    }

    /// The board with these marks on its vertices.
    pub fn sketch(&self, marks: impl Iterator<Item = (usize, String)>) -> Option<Vec<Vec<String>>> {
        let (board, marks) = (self.tour.board()?, marks.into_group_map());
        let mut rows = vec![vec!["x".to_owned(); board.width() as usize]; board.height() as usize];
        for (vertex, square) in self.places.iter().map(|&place| board.square(place)).enumerate() {
            let cell = marks.get(&vertex).map_or(".".to_owned(), |marks| marks.join("/"));
            rows[(board.height() - 1 - square.y) as usize][square.x as usize] = cell;
        }
        Some(rows)
    }
}
