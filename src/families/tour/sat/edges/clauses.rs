//! The clauses of each kind of [`Lemma`], derived from the moves.

use itertools::Itertools;

use super::cover::variables;
use super::lemma::Lemma;
use crate::families::tour::sat::arcs::Arcs;
use crate::families::tour::sat::circuit::Circuit;
use crate::families::tour::sat::colours;
use crate::sat::cnf::cardinality::{DIRECT_UP_TO, at_least_two};
use crate::sat::cnf::{Block, Formula};
use crate::sat::error::Result;

/// Adds lemmas, one after another, to one `edges` formula.
pub(super) struct LemmaWriter<'a> {
    circuit: &'a Circuit<'a>,
    used: Block,
    /// The directed moves, once a lemma has brought them in.
    arcs: Option<Arcs<'a>>,
    /// All false between calls.
    inside: Vec<bool>,
}

impl<'a> LemmaWriter<'a> {
    pub fn new(circuit: &'a Circuit<'a>) -> Self {
        let inside = vec![false; circuit.graph().order()];
        LemmaWriter { circuit, used: variables(circuit), arcs: None, inside }
    }

    pub fn write(&mut self, formula: &mut Formula, lemma: &Lemma) -> Result {
        let (circuit, used) = (self.circuit, self.used);
        match lemma {
            Lemma::Cut(set) => self.cut(formula, set),
            Lemma::Colours { light, dark } => colours::count(formula, circuit, used, light, dark),
            Lemma::Parity => self.parity(formula),
            Lemma::Arcs => self.direct(formula),
        }
    }

    fn direct(&mut self, formula: &mut Formula) -> Result {
        let (circuit, graph) = (self.circuit, self.circuit.graph());
        let arcs = *self.arcs.insert(Arcs { circuit, block: formula.block(2 * graph.size()) });
        arcs.constrain_cycles(formula, self.used)?;
        let narrowest = graph.vertices().min_by_key(|&v| graph.degree(v));
        narrowest.into_iter().try_for_each(|root| arcs.constrain_direction(formula, root))
    }

    /// Two edges cross the border of the set. Where that is long, it is cheaper to ask for only one.
    fn cut(&mut self, formula: &mut Formula, set: &[u32]) -> Result {
        let (circuit, graph) = (self.circuit, self.circuit.graph());
        set.iter().for_each(|&v| self.inside[v as usize] = true);
        let arcs = set.iter().flat_map(|&v| graph.neighbours(v).iter().map(move |&w| (v, w)));
        let border = arcs.filter(|&(_, w)| !self.inside[w as usize]).collect_vec();
        set.iter().for_each(|&v| self.inside[v as usize] = false);

        if let Some(arcs) = self.arcs {
            formula.clause(border.iter().map(|&(v, w)| arcs.at(v, w)))?;
            formula.clause(border.iter().map(|&(v, w)| arcs.at(w, v)))?;
        }
        let edges = border.iter().filter_map(|&(v, w)| circuit.edge(v, w));
        let edges = edges.map(|edge| self.used.at(edge)).collect_vec();
        if edges.len() <= DIRECT_UP_TO {
            at_least_two(formula, &edges)
        } else {
            formula.clause(edges)
        }
    }

    /// A variable says whether each vertex has an odd step, and a used edge joins an odd one to an
    /// even one. A cycle of odd length breaks that once, so then the first vertex is exempt.
    fn parity(&self, formula: &mut Formula) -> Result {
        let order = self.circuit.graph().order();
        let is_odd = formula.block(order);
        let exempt = order as u32 % 2;
        formula.clause([!is_odd.at(exempt as usize % order)])?;
        for (edge, &(a, b)) in self.used.iter().zip(&self.circuit.edges.ends) {
            if a >= exempt {
                let ends = [is_odd.at(a as usize), is_odd.at(b as usize)];
                formula.implies(edge, ends)?;
                formula.implies(edge, ends.map(|end| !end))?;
            }
        }
        Ok(())
    }
}
