//! A variable for each direction of each move: what `arcs` and `counter` build on.

use super::circuit::Circuit;
use crate::sat::cnf::cardinality::exactly_one;
use crate::sat::cnf::{Block, Formula, Lit};
use crate::sat::error::Result;

/// The variables are in the order of the graph's arcs.
#[derive(Clone, Copy)]
pub(super) struct Arcs<'a> {
    pub circuit: &'a Circuit<'a>,
    pub block: Block,
}

impl Arcs<'_> {
    pub fn at(self, from: u32, to: u32) -> Lit {
        self.block.at(self.circuit.graph().arc(from, to).expect("the vertices are neighbours"))
    }

    /// Makes the arcs a set of disjoint cycles, and defines the `used` edges by them.
    pub fn constrain_cycles(self, formula: &mut Formula, used: Block) -> Result {
        let graph = self.circuit.graph();
        for v in graph.vertices() {
            exactly_one(formula, graph.neighbours(v).iter().map(|&w| self.at(v, w)))?;
            exactly_one(formula, graph.neighbours(v).iter().map(|&w| self.at(w, v)))?;
        }
        for (edge, &(a, b)) in used.iter().zip(&self.circuit.edges.ends) {
            let ways = [self.at(a, b), self.at(b, a)];
            formula.clause(ways.map(|way| !way))?;
            formula.define_or(edge, ways)?;
        }
        Ok(())
    }

    /// The vertex at which it costs least to fix the direction.
    pub fn narrowest(self) -> Option<u32> {
        let graph = self.circuit.graph();
        graph.vertices().min_by_key(|&v| graph.degree(v))
    }

    /// Makes the arcs disjoint cycles, of which the one through the narrowest vertex runs one way.
    pub fn constrain(self, formula: &mut Formula, used: Block) -> Result {
        self.constrain_cycles(formula, used)?;
        self.narrowest().into_iter().try_for_each(|root| self.constrain_direction(formula, root))
    }

    /// Of a cycle's two directions, keeps the one that leaves `root` toward its lesser neighbour.
    pub fn constrain_direction(self, formula: &mut Formula, root: u32) -> Result {
        let neighbours = self.circuit.graph().neighbours(root);
        neighbours.iter().enumerate().try_for_each(|(index, &second)| {
            let greater = neighbours[index + 1..].iter().map(|&last| self.at(last, root));
            formula.implies(self.at(root, second), greater)
        })
    }
}
