//! `position`: a variable for each square and step, which says that the tour is there at that step.
//!
//! Squares and steps match one to one, and the squares of consecutive steps are a move apart. A
//! circuit is numbered from the first square toward its lesser neighbour, so it has one model.

use itertools::Itertools;

use super::circuit::{EdgeNumbers, is_permutation, orient};
use super::{colours, leader, magic, symmetry};
use crate::families::tour::puzzle::Tour;
use crate::families::tour::reduction::TourGraph;
use crate::graph::two_colouring;
use crate::run::Budget;
use crate::sat::cnf::cardinality::exactly_one;
use crate::sat::cnf::{Block, Formula, Lit};
use crate::sat::error::Result;
use crate::sat::search::meaning::{Mark, Meaning};
use crate::sat::search::scheme::{Choice, Scheme};

pub(super) struct Position<'a> {
    tour: &'a Tour,
    moves: TourGraph,
    /// The number of squares, and of steps.
    n: usize,
}

impl<'a> Position<'a> {
    pub fn new(tour: &'a Tour, budget: &Budget) -> Result<Self> {
        Ok(Position { tour, moves: TourGraph::new(tour, budget)?, n: tour.length() })
    }

    fn at(&self, v: u32, step: usize) -> Lit {
        self.own().at(step * self.n + v as usize)
    }

    fn vertex_and_step(&self, index: usize) -> (u32, usize) {
        ((index % self.n) as u32, index / self.n)
    }

    /// The steps just before and just after `step`, as far as they exist.
    fn beside(&self, step: usize) -> impl Iterator<Item = usize> + Clone {
        let (n, closed) = (self.n, self.tour.rules().closed);
        let before = (closed || step > 0).then_some((step + n - 1) % n);
        before.into_iter().chain((closed || step + 1 < n).then_some((step + 1) % n))
    }

    /// If `unless` is false, the tour goes from `a` to `b` or from `b` to `a`.
    fn adjacent(&self, formula: &mut Formula, (a, b): (u32, u32), unless: Option<Lit>) -> Result {
        (0..self.n).try_for_each(|step| {
            let beside = self.beside(step).map(|other| self.at(b, other));
            formula.implies(self.at(a, step), beside.chain(unless))
        })
    }

    fn constrain_steps(&self, formula: &mut Formula) -> Result {
        let (graph, steps) = (&self.moves.graph, 0..self.n);
        formula.comment("exactly one place at each step")?;
        steps
            .clone()
            .try_for_each(|t| exactly_one(formula, graph.vertices().map(|v| self.at(v, t))))?;
        formula.comment("exactly one step at each place")?;
        graph
            .vertices()
            .try_for_each(|v| exactly_one(formula, steps.clone().map(|t| self.at(v, t))))?;
        formula.comment("the step before and the step after are one move away")?;
        for (step, v) in steps.cartesian_product(graph.vertices()) {
            for other in self.beside(step) {
                let neighbours = graph.neighbours(v).iter().map(|&w| self.at(w, other));
                formula.implies(self.at(v, step), neighbours)?;
            }
        }
        Ok(())
    }

    fn constrain_ends(&self, formula: &mut Formula) -> Result {
        let last = self.n - 1;
        if !self.tour.counts_circuits() {
            let ends = [(self.moves.start, 0), (self.moves.end, last)];
            for (v, step) in ends.into_iter().filter_map(|(v, step)| Some((v?, step))) {
                formula.comment("a given end")?;
                formula.clause([self.at(v, step)])?;
            }
            return Ok(());
        }
        formula.comment("a circuit runs from the first place toward its lesser neighbour")?;
        formula.clause([self.at(0, 0)])?;
        let neighbours = self.moves.graph.neighbours(0);
        neighbours.iter().enumerate().try_for_each(|(index, &second)| {
            let greater = neighbours[index + 1..].iter().map(|&v| self.at(v, last));
            formula.implies(self.at(second, 1), greater)
        })
    }

    /// Where every move changes colour, the first square's colour fills the even steps.
    fn constrain_colours(&self, formula: &mut Formula) -> Result {
        let Some(colours) = two_colouring(&self.moves.graph) else { return Ok(()) };
        let odd = colours.iter().filter(|&&colour| colour).count();
        let even = self.n - odd;
        let first = self.tour.ground().word(self.moves.places[0]);
        colours::describe(formula, &first, even, odd)?;
        if even.abs_diff(odd) > usize::from(!self.tour.rules().closed) {
            return formula.clause([]);
        }
        let begins_odd = formula.fresh();
        if even != odd {
            formula.clause([begins_odd ^ (even > odd)])?;
        }
        (0..self.n).cartesian_product(self.moves.graph.vertices()).try_for_each(|(step, v)| {
            let is_even = colours[v as usize] == (step % 2 == 1);
            formula.implies(self.at(v, step), [begins_odd ^ is_even])
        })
    }

    /// A variable for each edge, which says that it is used.
    fn define_edges(&self, formula: &mut Formula) -> Result<(EdgeNumbers, Block)> {
        formula.comment("an edge is used exactly if its ends have consecutive steps")?;
        let edges = EdgeNumbers::new(&self.moves.graph);
        let used = formula.block(edges.ends.len());
        for (edge, &(a, b)) in used.iter().zip(&edges.ends) {
            self.adjacent(formula, (a, b), Some(!edge))?;
            for step in 0..self.n {
                let mut beside = self.beside(step);
                beside
                    .try_for_each(|t| formula.clause([!self.at(a, step), !self.at(b, t), edge]))?;
            }
        }
        Ok((edges, used))
    }
}

impl Scheme for Position<'_> {
    fn own(&self) -> Block {
        Block::leading(self.n * self.n)
    }

    fn name(&self, index: usize) -> String {
        let (v, step) = self.vertex_and_step(index);
        format!("step({},{})", step + 1, self.tour.ground().word(self.moves.places[v as usize]))
    }

    fn meaning(&self, index: usize) -> Option<Meaning> {
        (index < self.own().len()).then(|| {
            let (v, step) = self.vertex_and_step(index);
            let (place, step) = (self.moves.places[v as usize], step as u32 + 1);
            let name = self.tour.ground().spelling().word(place);
            Meaning::new(
                format!("{name}:{step}"),
                format!("step {step} at {name}"),
                Mark::Step { place, step },
            )
        })
    }

    fn constrain(&self, formula: &mut Formula) -> Result {
        let rules = self.tour.rules();
        self.constrain_steps(formula)?;
        if rules.closed && self.n < 3 {
            formula.comment("a circuit needs three places")?;
            return formula.clause([]);
        }
        self.constrain_ends(formula)?;
        self.constrain_colours(formula)?;
        for &edge in &self.moves.fixed {
            formula.comment("a fixed edge")?;
            self.adjacent(formula, edge, None)?;
        }
        if rules.symmetry.is_some() {
            let (edges, used) = self.define_edges(formula)?;
            symmetry::constrain(formula, self.tour, &self.moves, &edges, used)?;
        }
        let Some(board) = self.tour.board().filter(|_| rules.magic) else { return Ok(()) };
        let squares = self.moves.places.iter().map(|&cell| board.square(cell)).collect_vec();
        magic::constrain(formula, &squares, |v, step| self.at(v, step))
    }

    fn break_symmetry(&self, formula: &mut Formula) -> Result {
        let (edges, used) = self.define_edges(formula)?;
        leader::break_symmetry(formula, self.tour, &self.moves, (&self.moves.graph, &edges), used)
    }

    fn solutions(&self, choice: &[Lit]) -> Vec<Vec<u32>> {
        let visits = choice.iter().map(|lit| self.vertex_and_step(lit.index()));
        let one_at_each_step = visits.clone().map(|(_, step)| step).eq(0..self.n);
        let places = visits.map(|(v, _)| self.moves.places[v as usize]);
        one_at_each_step.then(|| places.collect()).into_iter().collect()
    }

    /// Every model has one place at each step.
    fn has_minimal_models(&self) -> bool {
        true
    }

    fn choice(&self, solution: &[u32]) -> Option<Choice> {
        if !is_permutation(self.tour, solution) {
            return None;
        }
        let mut order = solution.iter().map(|&place| self.moves.vertex(place)).collect_vec();
        if self.tour.counts_circuits() {
            orient(&mut order);
        }
        Some(order.into_iter().enumerate().map(|(step, v)| self.at(v, step)).collect())
    }
}
