//! `counter`: a variable for each directed move, and each square's step number as remainders.
//!
//! One arc leaves and one enters every vertex, so the arcs form disjoint cycles. Along an arc the
//! step grows by one modulo 2, 3, 5, 7 and so on, except that the root starts over at 0.
//! A cycle that misses the root must then have a length divisible by the product of the moduli,
//! which is too great. So there is one cycle, and its arcs decide every remainder.
//!
//! The root is the hub of an open tour, whose two directions are two solutions. A circuit has the
//! first square as its root, and leaves it toward the lesser neighbour.
//!
//! After M. J. H. Heule, "Chinese Remainder Encoding for Hamiltonian Cycles", SAT 2021.

use itertools::Itertools;

use super::arcs::Arcs;
use super::circuit::{Circuit, is_permutation, orient};
use super::{leader, used_edges};
use crate::families::tour::puzzle::Tour;
use crate::run::Budget;
use crate::sat::cnf::cardinality::exactly_one;
use crate::sat::cnf::{Block, Formula, Lit};
use crate::sat::error::Result;
use crate::sat::search::meaning::{Mark, Meaning};
use crate::sat::search::scheme::{Choice, Scheme};

/// The least primes whose product is at least `order`.
pub(super) fn moduli(order: usize) -> impl Iterator<Item = usize> {
    let primes = (2..).filter(|&number| (2..number).all(|divisor| number % divisor != 0));
    primes.scan(1, move |product, prime| {
        (*product < order).then(|| {
            *product *= prime;
            prime
        })
    })
}

pub(super) struct Counter<'a> {
    circuit: Circuit<'a>,
    /// The tail and the head of each arc.
    arcs: Vec<(u32, u32)>,
    root: u32,
}

impl<'a> Counter<'a> {
    pub fn new(tour: &'a Tour, budget: &Budget) -> Result<Self> {
        let circuit = Circuit::new(tour, budget)?;
        let graph = circuit.graph();
        let out_of = |v| graph.neighbours(v).iter().map(move |&w| (v, w));
        let arcs = graph.vertices().flat_map(out_of).collect();
        Ok(Counter { arcs, root: circuit.reduction.hub.unwrap_or(0), circuit })
    }

    fn variables(&self) -> Arcs<'_> {
        Arcs { circuit: &self.circuit, block: self.own() }
    }

    fn constrain_direction(&self, formula: &mut Formula) -> Result {
        let (moves, root) = (&self.circuit.moves, self.root);
        if self.circuit.reduction.hub.is_some() {
            let (first, last) = (moves.start.map(|v| (root, v)), moves.end.map(|v| (v, root)));
            return first.into_iter().chain(last).try_for_each(|(from, to)| {
                formula.comment("the direction at a given end")?;
                formula.clause([self.variables().at(from, to)])
            });
        }
        formula.comment("a circuit leaves the first place toward its lesser neighbour")?;
        self.variables().constrain_direction(formula, root)
    }

    fn constrain_remainders(&self, formula: &mut Formula, modulus: usize) -> Result {
        formula.comment(format_args!(
            "the step number modulo {modulus} grows by one along each arc"
        ))?;
        let graph = self.circuit.graph();
        let block = formula.block(graph.order() * modulus);
        let has = |v: u32, step: usize| block.at(v as usize * modulus + step % modulus);
        graph.vertices().try_for_each(|v| exactly_one(formula, (0..modulus).map(|r| has(v, r))))?;
        formula.clause([has(self.root, 0)])?;
        for (arc, &(from, to)) in self.own().iter().zip(&self.arcs) {
            if to == self.root {
                formula.implies(arc, [has(from, graph.order() - 1)])?;
            } else {
                (0..modulus)
                    .try_for_each(|r| formula.clause([!arc, !has(from, r), has(to, r + 1)]))?;
            }
        }
        Ok(())
    }
}

impl Scheme for Counter<'_> {
    fn own(&self) -> Block {
        Block::leading(self.arcs.len())
    }

    fn name(&self, index: usize) -> String {
        let (from, to) = self.arcs[index];
        format!("arc({},{})", self.circuit.name(from), self.circuit.name(to))
    }

    fn meaning(&self, index: usize) -> Option<Meaning> {
        let place = |v: u32| self.circuit.reduction.places.get(v as usize).copied();
        let (from, to) = self.arcs.get(index).map(|&(from, to)| (place(from), place(to)))?;
        let name = |place| self.circuit.tour.ground().spelling().word(place).to_string();
        let (label, phrase) = match (from.map(name), to.map(name)) {
            (Some(from), Some(to)) => {
                (format!("{from}→{to}"), format!("a move from {from} to {to}"))
            }
            (Some(last), None) => (format!("{last}→end"), format!("the end at {last}")),
            (None, first) => {
                (format!("start→{}", first.as_ref()?), format!("the start at {}", first?))
            }
        };
        Some(Meaning::new(label, phrase, Mark::Move { from, to }))
    }

    fn constrain(&self, formula: &mut Formula) -> Result {
        let used = formula.block(self.circuit.edges.ends.len());
        formula
            .comment("one arc out of each place and one into it, never both ways along an edge")?;
        self.variables().constrain_cycles(formula, used)?;
        self.constrain_direction(formula)?;
        used_edges::constrain(formula, &self.circuit, used)?;
        moduli(self.circuit.graph().order()).try_for_each(|m| self.constrain_remainders(formula, m))
    }

    fn break_symmetry(&self, formula: &mut Formula) -> Result {
        let Circuit { tour, moves, edges, .. } = &self.circuit;
        let used = self.own().then(edges.ends.len());
        leader::break_symmetry(formula, tour, moves, (self.circuit.graph(), edges), used)
    }

    fn solutions(&self, choice: &[Lit]) -> Vec<Vec<u32>> {
        let (tails, next): (Vec<_>, Vec<_>) =
            choice.iter().map(|lit| self.arcs[lit.index()]).unzip();
        if !tails.into_iter().eq(self.circuit.graph().vertices()) {
            return Vec::new();
        }
        let walk =
            std::iter::successors(Some(next[self.root as usize]), |&v| Some(next[v as usize]));
        let cycle = walk.take(next.len()).collect_vec();
        if cycle.iter().position(|&v| v == self.root) != Some(cycle.len() - 1) {
            return Vec::new();
        }
        // The walk ends in the root, which is left out if it is the hub.
        let places = cycle.iter().filter_map(|&v| self.circuit.reduction.places.get(v as usize));
        vec![places.copied().collect()]
    }

    /// Every model has one arc out of each vertex.
    fn has_minimal_models(&self) -> bool {
        true
    }

    fn choice(&self, solution: &[u32]) -> Option<Choice> {
        if !is_permutation(self.circuit.tour, solution) {
            return None;
        }
        let mut cycle = self.circuit.cycle(solution);
        if self.circuit.reduction.hub.is_none() {
            orient(&mut cycle);
        }
        let arcs = cycle.iter().zip(cycle.iter().cycle().skip(1));
        let arcs = arcs.map(|(&from, &to)| self.circuit.graph().arc(from, to)).sorted();
        arcs.map(|arc| Some(self.own().at(arc?))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_moduli_outgrow_every_short_cycle() {
        assert_eq!(moduli(30).collect_vec(), [2, 3, 5]);
        assert_eq!(moduli(31).collect_vec(), [2, 3, 5, 7]);
        assert!((2..3000).all(|order| moduli(order).product::<usize>() >= order));
    }
}
