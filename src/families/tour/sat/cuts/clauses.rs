//! The clauses of each kind of [`Lemma`], derived from the moves.

use itertools::Itertools;

use super::elimination;
use super::lemma::Lemma;
use super::variables::Variables;
use crate::families::tour::sat::arcs::Arcs;
use crate::families::tour::sat::colours;
use crate::sat::cnf::Formula;
use crate::sat::cnf::cardinality::{DIRECT_UP_TO, at_least_two};
use crate::sat::error::Result;

/// Adds lemmas, one after another, to one formula.
pub(super) struct LemmaWriter<'a> {
    variables: Variables<'a>,
    /// The directed moves, if the formula has them from the start or from a lemma.
    arcs: Option<Arcs<'a>>,
    /// All false between calls.
    inside: Vec<bool>,
}

impl<'a> LemmaWriter<'a> {
    pub fn new(variables: Variables<'a>) -> Self {
        let inside = vec![false; variables.circuit.graph().order()];
        LemmaWriter { variables, arcs: variables.arcs, inside }
    }

    pub fn write(&mut self, formula: &mut Formula, lemma: &Lemma) -> Result {
        let Variables { circuit, used, .. } = self.variables;
        match lemma {
            Lemma::Cut(set) => self.cut(formula, set),
            Lemma::Colours { light, dark } => colours::count(formula, circuit, used, light, dark),
            Lemma::Parity => self.parity(formula),
            Lemma::Eliminate(order) => elimination::constrain(formula, self.variables, order),
            Lemma::Arcs => {
                let block = formula.block(2 * used.len());
                self.arcs.insert(Arcs { circuit, block }).constrain(formula, used)
            }
        }
    }

    /// An arc leaves the set and an arc enters it. Without directions, two edges cross its border,
    /// but where that is long, it is cheaper to ask for only one.
    fn cut(&mut self, formula: &mut Formula, set: &[u32]) -> Result {
        let Variables { circuit, used, .. } = self.variables;
        let graph = circuit.graph();
        set.iter().for_each(|&v| self.inside[v as usize] = true);
        let arcs = set.iter().flat_map(|&v| graph.neighbours(v).iter().map(move |&w| (v, w)));
        let border = arcs.filter(|&(_, w)| !self.inside[w as usize]).collect_vec();
        set.iter().for_each(|&v| self.inside[v as usize] = false);

        if let Some(arcs) = self.arcs {
            formula.clause(border.iter().map(|&(v, w)| arcs.at(v, w)))?;
            formula.clause(border.iter().map(|&(v, w)| arcs.at(w, v)))?;
        }
        if self.variables.arcs.is_some() {
            return Ok(());
        }
        let edges = border.iter().filter_map(|&(v, w)| circuit.edge(v, w));
        let edges = edges.map(|edge| used.at(edge)).collect_vec();
        if edges.len() <= DIRECT_UP_TO {
            at_least_two(formula, &edges)
        } else {
            formula.clause(edges)
        }
    }

    /// A variable says whether each vertex has an odd step, and a used edge joins an odd one to an
    /// even one. A cycle of odd length breaks that once, so then the first vertex is exempt.
    fn parity(&self, formula: &mut Formula) -> Result {
        let Variables { circuit, used, .. } = self.variables;
        let order = circuit.graph().order();
        let is_odd = formula.block(order);
        let exempt = order as u32 % 2;
        formula.clause([!is_odd.at(exempt as usize % order)])?;
        for (edge, &(a, b)) in used.iter().zip(&circuit.edges.ends) {
            if a >= exempt {
                let ends = [is_odd.at(a as usize), is_odd.at(b as usize)];
                formula.implies(edge, ends)?;
                formula.implies(edge, ends.map(|end| !end))?;
            }
        }
        Ok(())
    }
}
