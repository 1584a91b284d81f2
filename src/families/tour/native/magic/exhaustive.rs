//! Depth-first search for magic tours, in Warnsdorff's order.
//!
//! A path is dropped once some line can no longer reach its sum, or once it has stranded squares:
//! a square with one way in can only be the last, and there is just one last square.

use std::cmp::Reverse;

use super::sums::Sums;
use crate::families::tour::puzzle::Rules;
use crate::families::tour::reduction::TourGraph;
use crate::run::{Budget, End, Stats, Stop, Visitor};

/// Visits every magic tour, as vertices.
pub(super) fn search(
    rules: Rules,
    moves: &TourGraph,
    sums: Sums,
    budget: &Budget,
    stats: &mut Stats,
    visit: Visitor,
) -> Result<End, Stop> {
    let graph = &moves.graph;
    let mut path = Path {
        moves,
        lines: moves.places.iter().map(|&cell| sums.through(cell)).collect(),
        sums,
        vertices: Vec::new(),
        visited: vec![false; graph.order()],
        exits: graph.vertices().map(|v| graph.degree(v)).collect(),
        dead_ends: graph.vertices().filter(|&v| graph.degree(v) <= 1).count(),
    };
    // Each entry is a vertex to try, with the length of the path that it would extend.
    let starts = graph.vertices().rev().filter(|&v| moves.start.is_none_or(|start| start == v));
    let mut untried: Vec<(u32, usize)> = starts.map(|v| (v, 0)).collect();
    let (mut nodes, mut end) = (0, Ok(End::Exhausted));
    while let Some((v, length)) = untried.pop() {
        path.truncate(length);
        path.push(v);
        nodes += 1;
        if let Err(stop) = budget.poll(nodes) {
            end = Err(stop);
            break;
        }
        if !path.sums.is_within_reach(length + 1) {
            continue;
        }
        let first = path.vertices[0];
        if length + 1 == graph.order() {
            let closes = length >= 2 && graph.arc(v, first).is_some();
            let fits = (closes || !rules.closed) && moves.end.is_none_or(|end| end == v);
            if fits && visit(&path.vertices).is_break() {
                end = Ok(End::Enough);
                break;
            }
        } else if moves.end != Some(v) && (!rules.closed || path.exits[first as usize] > 0) {
            let base = untried.len();
            untried.extend(path.onward(v).map(|w| (w, length + 1)));
            untried[base..].sort_by_key(|&(w, _)| Reverse(path.exits[w as usize]));
        }
    }
    stats.add_search(nodes, nodes - path.vertices.len() as u64);
    end
}

struct Path<'a> {
    moves: &'a TourGraph,
    sums: Sums,
    /// The file and the rank of each vertex, as `sums` numbers them.
    lines: Vec<[usize; 2]>,
    vertices: Vec<u32>,
    visited: Vec<bool>,
    /// The number of unvisited neighbours of each vertex.
    exits: Vec<usize>,
    /// How many unvisited vertices have at most one unvisited neighbour.
    dead_ends: usize,
}

impl Path<'_> {
    /// The moves from the path's last vertex `v` that leave at most one dead end behind.
    fn onward(&self, v: u32) -> impl Iterator<Item = u32> + '_ {
        let is_viable = move |&w: &u32| {
            !self.visited[w as usize]
                && self.dead_ends - usize::from(self.exits[w as usize] <= 1) <= 1
        };
        self.moves.graph.neighbours(v).iter().copied().filter(is_viable)
    }

    fn push(&mut self, v: u32) {
        self.vertices.push(v);
        self.sums.write(self.lines[v as usize], self.vertices.len());
        self.visited[v as usize] = true;
        self.dead_ends -= usize::from(self.exits[v as usize] <= 1);
        for &w in self.moves.graph.neighbours(v) {
            self.exits[w as usize] -= 1;
            self.dead_ends += usize::from(self.exits[w as usize] == 1 && !self.visited[w as usize]);
        }
    }

    fn truncate(&mut self, length: usize) {
        while self.vertices.len() > length
            && let Some(v) = self.vertices.pop()
        {
            for &w in self.moves.graph.neighbours(v) {
                self.dead_ends -=
                    usize::from(self.exits[w as usize] == 1 && !self.visited[w as usize]);
                self.exits[w as usize] += 1;
            }
            self.dead_ends += usize::from(self.exits[v as usize] <= 1);
            self.visited[v as usize] = false;
            self.sums.erase(self.lines[v as usize], self.vertices.len() + 1);
        }
    }
}
