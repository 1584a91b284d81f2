//! The variables of `edges`, and the clauses that it starts with.

use itertools::Itertools;

use super::cover::{cycle_cover, edges_of, variables};
use super::refine::Refinement;
use crate::families::tour::puzzle::Tour;
use crate::families::tour::sat::circuit::{Circuit, is_permutation};
use crate::families::tour::sat::{leader, used_edges};
use crate::run::Budget;
use crate::sat::cnf::cardinality::exactly_two;
use crate::sat::cnf::{Block, Formula, Lit};
use crate::sat::error::Result;
use crate::sat::search::lemmas::Lemmas;
use crate::sat::search::scheme::{Choice, Scheme};

pub(crate) struct Edges<'a> {
    circuit: Circuit<'a>,
}

impl<'a> Edges<'a> {
    pub fn new(tour: &'a Tour, budget: &Budget) -> Result<Self> {
        Ok(Edges { circuit: Circuit::new(tour, budget)? })
    }
}

impl Scheme for Edges<'_> {
    fn own(&self) -> Block {
        variables(&self.circuit)
    }

    fn name(&self, index: usize) -> String {
        let (a, b) = self.circuit.edges.ends[index];
        format!("edge({},{})", self.circuit.name(a), self.circuit.name(b))
    }

    fn constrain(&self, formula: &mut Formula) -> Result {
        formula.comment("exactly two edges at each place")?;
        let (graph, of_arc) = (self.circuit.graph(), &self.circuit.edges.of_arc);
        for v in graph.vertices() {
            let edges = of_arc[graph.arcs(v)].iter().map(|&edge| self.own().at(edge as usize));
            exactly_two(formula, &edges.collect_vec())?;
        }
        used_edges::constrain(formula, &self.circuit, self.own())
    }

    fn break_symmetry(&self, formula: &mut Formula) -> Result {
        let Circuit { tour, moves, edges, .. } = &self.circuit;
        leader::break_symmetry(formula, tour, moves, (self.circuit.graph(), edges), self.own())
    }

    fn solutions(&self, choice: &[Lit]) -> Vec<Vec<u32>> {
        match cycle_cover(&self.circuit, choice).map(|cover| cover.cycles()).as_deref() {
            Some([cycle]) => self.circuit.tours(cycle),
            _ => Vec::new(),
        }
    }

    /// Every model has two edges at each vertex.
    fn has_minimal_models(&self) -> bool {
        true
    }

    fn choice(&self, solution: &[u32]) -> Option<Choice> {
        if !is_permutation(self.circuit.tour, solution) {
            return None;
        }
        edges_of(&self.circuit, &self.circuit.cycle(solution))
    }

    fn lemmas(&self) -> Option<Box<dyn Lemmas<'_> + '_>> {
        Some(Box::new(Refinement::new(&self.circuit, Vec::new())))
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::super::clauses::LemmaWriter;
    use super::super::lemma::Lemma;
    use super::*;
    use crate::puzzle::Puzzle;
    use crate::run::Stats;
    use crate::sat::search::enumerator::Enumerator;
    use crate::sat::solver::backend::Backend;
    use crate::sat::solver::builtin::Builtin;
    use crate::sat::solver::interface::{SolveResult, Solver};

    #[test]
    fn arcs_and_directed_cuts_keep_every_tour() {
        let budget = Budget::default();
        for text in [
            "tour 3x3 --piece 0,1+1,1 --closed",
            "tour 2x3 --piece 0,1+1,1",
            "tour 3x3 --piece 0,1+1,1 --start b2 --end a1",
            "tour 3x10 --symmetry half-turn",
        ] {
            let puzzle: Puzzle = text.parse().unwrap();
            let Puzzle::Tour(tour) = &puzzle else { panic!("{text} is a tour") };
            let edges = Edges::new(tour, &budget).unwrap();
            let cuts = (1..edges.circuit.graph().order() as u32)
                .map(|size| Lemma::Cut((0..size).collect()));
            let lemmas = [Lemma::Arcs].into_iter().chain(cuts).collect_vec();

            let mut tours = 0;
            let mut stats = Stats::default();
            let enumerator =
                Enumerator::new(&edges, Backend::Builtin, &budget, &mut stats).unwrap();
            let end = enumerator.visit_all(&mut |found| {
                let mut solver = Builtin::new(&budget, u64::MAX, None);
                let mut formula = Formula::new(edges.own().len(), &mut solver, &budget);
                edges.constrain(&mut formula).unwrap();
                let mut writer = LemmaWriter::new(&edges.circuit);
                lemmas.iter().for_each(|lemma| writer.write(&mut formula, lemma).unwrap());
                edges.choice(found).unwrap().iter().for_each(|&on| formula.clause([on]).unwrap());
                assert!(
                    matches!(solver.solve().unwrap(), SolveResult::Model(_)),
                    "{text}: {found:?}"
                );
                tours += 1;
                ControlFlow::Continue(())
            });
            assert!(end.unwrap().is_continue() && tours > 0, "{text}");
        }
    }
}
