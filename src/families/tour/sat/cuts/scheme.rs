//! The clauses that `edges` and `arcs` start with, and what their models mean.

use itertools::Itertools;

use super::hint;
use super::refine::Refinement;
use super::variables::{Direction, Variables};
use crate::families::tour::puzzle::Tour;
use crate::families::tour::sat::circuit::{Circuit, is_permutation};
use crate::families::tour::sat::{leader, used_edges};
use crate::run::Budget;
use crate::sat::cnf::cardinality::exactly_two;
use crate::sat::cnf::{Block, Formula, Lit};
use crate::sat::error::Result;
use crate::sat::search::lemmas::Lemmas;
use crate::sat::search::scheme::{Choice, Scheme};

pub(crate) struct Cuts<'a> {
    circuit: Circuit<'a>,
    direction: Direction,
}

impl<'a> Cuts<'a> {
    pub fn new(tour: &'a Tour, direction: Direction, budget: &Budget) -> Result<Self> {
        Ok(Cuts { circuit: Circuit::new(tour, budget)?, direction })
    }

    fn variables(&self) -> Variables<'_> {
        Variables::new(&self.circuit, self.direction)
    }
}

impl Scheme for Cuts<'_> {
    fn own(&self) -> Block {
        self.variables().own()
    }

    fn name(&self, index: usize) -> String {
        let (a, b) = self.variables().ends(index);
        let word = if self.direction == Direction::Directed { "arc" } else { "edge" };
        format!("{word}({},{})", self.circuit.name(a), self.circuit.name(b))
    }

    fn constrain(&self, formula: &mut Formula) -> Result {
        let Variables { circuit, used, arcs } = self.variables();
        if let Some(arcs) = arcs {
            formula.comment("one arc out of each place and one into it, and no cycle of two")?;
            let reserved = formula.block(used.len());
            debug_assert_eq!(reserved, used);
            arcs.constrain(formula, used)?;
        } else {
            formula.comment("exactly two edges at each place")?;
            let (graph, of_arc) = (circuit.graph(), &circuit.edges.of_arc);
            for v in graph.vertices() {
                let edges = of_arc[graph.arcs(v)].iter().map(|&edge| used.at(edge as usize));
                exactly_two(formula, &edges.collect_vec())?;
            }
        }
        used_edges::constrain(formula, circuit, used)
    }

    fn break_symmetry(&self, formula: &mut Formula) -> Result {
        let (Circuit { tour, moves, edges, .. }, used) = (&self.circuit, self.variables().used);
        leader::break_symmetry(formula, tour, moves, (self.circuit.graph(), edges), used)
    }

    /// A cycle has one model, even with arcs, so it stands for a tour and for its reverse.
    fn solutions(&self, choice: &[Lit]) -> Vec<Vec<u32>> {
        match self.variables().cycle_cover(choice).map(|cover| cover.cycles()).as_deref() {
            Some([cycle]) => self.circuit.tours(cycle),
            _ => Vec::new(),
        }
    }

    /// Every model has two moves at each vertex.
    fn has_minimal_models(&self) -> bool {
        true
    }

    fn choice(&self, solution: &[u32]) -> Option<Choice> {
        if !is_permutation(self.circuit.tour, solution) {
            return None;
        }
        self.variables().choice(vec![self.circuit.cycle(solution)])
    }

    fn hint(&self, budget: &Budget) -> Result<Option<Choice>> {
        let cover = hint::cycle_cover(&self.circuit, budget)?;
        Ok(cover.and_then(|cover| self.variables().choice(cover.cycles())))
    }

    fn lemmas(&self) -> Option<Box<dyn Lemmas<'_> + '_>> {
        Some(Box::new(Refinement::new(self.variables())))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use fastrand::Rng;
    use varisat::ExtendFormula;

    use super::super::clauses::LemmaWriter;
    use super::super::lemma::Lemma;
    use super::*;
    use crate::puzzle::Puzzle;
    use crate::sat::cnf::Cnf;

    /// Calls `test` with both encodings of some small tours whose moves also form shorter cycles.
    fn for_each_scheme(mut test: impl FnMut(&Cuts, &str)) {
        for text in [
            "tour 3x3 --piece 0,1+1,1 --closed",
            "tour 2x3 --piece 0,1+1,1",
            "tour 3x3 --piece 0,1+1,1 --start b2 --end a1",
            "tour 4x4 --piece 0,1 --closed",
            "tour 3x10 --symmetry half-turn",
        ] {
            let Ok(Puzzle::Tour(tour)) = text.parse() else { panic!("{text} is a tour") };
            for direction in [Direction::Undirected, Direction::Directed] {
                test(&Cuts::new(&tour, direction, &Budget::default()).unwrap(), text);
            }
        }
    }

    /// The choice of every model of the formula with these lemmas.
    fn models(scheme: &Cuts, lemmas: &[Lemma]) -> BTreeSet<Choice> {
        let (mut cnf, budget, own) = (Cnf::default(), Budget::default(), scheme.own().len());
        let mut formula = Formula::new(own, &mut cnf, &budget);
        scheme.constrain(&mut formula).unwrap();
        let mut writer = LemmaWriter::new(scheme.variables());
        lemmas.iter().for_each(|lemma| writer.write(&mut formula, lemma).unwrap());
        let (mut solver, mut choices) = (varisat::Solver::new(), BTreeSet::new());
        cnf.iter().for_each(|clause| solver.add_clause(clause));
        while solver.solve().unwrap() {
            let mut choice = solver.model().unwrap();
            choice.retain(|lit| lit.is_positive() && lit.index() < own);
            solver.add_clause(&choice.iter().map(|&lit| !lit).collect_vec());
            choices.insert(choice);
        }
        choices
    }

    fn tours(scheme: &Cuts, lemmas: &[Lemma]) -> BTreeSet<Choice> {
        let mut choices = models(scheme, lemmas);
        choices.retain(|choice| !scheme.solutions(choice).is_empty());
        choices
    }

    #[test]
    fn a_tour_has_one_model_and_it_is_the_choice_of_the_tour() {
        for_each_scheme(|scheme, text| {
            for choice in tours(scheme, &[]) {
                for solution in scheme.solutions(&choice) {
                    assert_eq!(scheme.choice(&solution).as_ref(), Some(&choice), "{text}");
                }
            }
        });
    }

    #[test]
    fn any_lemmas_keep_every_tour() {
        let mut rng = Rng::with_seed(0);
        for_each_scheme(|scheme, text| {
            let order = scheme.circuit.graph().order() as u32;
            let with_repeats = (0..2 * order).map(|_| rng.u32(..order)).collect();
            let cuts = (1..order).map(|size| Lemma::Cut((0..size).collect()));
            let others = [Lemma::Arcs, Lemma::Parity, Lemma::Eliminate(with_repeats)];
            let lemmas = others.into_iter().chain(cuts).collect_vec();
            assert_eq!(tours(scheme, &lemmas), tours(scheme, &[]), "{text}");
        });
    }

    #[test]
    fn eliminating_every_vertex_leaves_only_the_tours() {
        for_each_scheme(|scheme, text| {
            let expected = tours(scheme, &[]);
            assert!((1..models(scheme, &[]).len()).contains(&expected.len()), "{text}");
            let all = Lemma::Eliminate(scheme.circuit.graph().vertices().collect());
            assert_eq!(models(scheme, &[all]), expected, "{text}");
        });
    }
}
