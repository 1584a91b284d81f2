//! `edges`: a variable for each move, and exactly two moves at every square.
//!
//! A model is a set of disjoint cycles, so the formula is completed while it is solved. The cycles
//! are joined wherever two edges can be swapped. If one is left, it is the tour; otherwise each
//! yields a *cut*: the tour must leave its squares. A cut rules the model out, and no tour.

use itertools::Itertools;

use super::lemma::Lemma;
use super::tight;
use crate::families::tour::sat::circuit::Circuit;
use crate::graph::{CycleCover, two_colouring};
use crate::puzzle::{Budget, Tour};
use crate::sat::cnf::cardinality::exactly_two;
use crate::sat::cnf::{Block, Formula, Lit};
use crate::sat::error::Result;
use crate::sat::search::scheme::{Choice, Refinement, Scheme};

pub(crate) struct Edges<'a> {
    pub(super) circuit: Circuit<'a>,
}

impl<'a> Edges<'a> {
    pub fn new(tour: &'a Tour, budget: &Budget) -> Result<Self> {
        Ok(Edges { circuit: Circuit::new(tour, budget)? })
    }

    /// The number of vertices, with the hub.
    pub fn order(&self) -> usize {
        self.circuit.graph().order()
    }

    pub fn name_of(&self, v: u32) -> String {
        self.circuit.name(v)
    }

    pub fn vertex(&self, name: &str) -> Option<u32> {
        self.circuit.vertex(name)
    }

    /// Adds what cuts are slow to show, for a solver that comes after `stalls` others gave up.
    ///
    /// The first to be helped learns which squares have too few moves between them. Then parity and
    /// arcs take turns, as each is decisive on some graphs and a heavy drag on others.
    pub fn reinforce(&self, lemmas: &mut Vec<Lemma>, stalls: u32, budget: &Budget) -> Result {
        if stalls <= 1 {
            lemmas.extend(tight::colourings(&self.circuit, budget)?);
        }
        if two_colouring(&self.circuit.moves.graph).is_none() {
            lemmas.retain(|lemma| !matches!(lemma, Lemma::Parity | Lemma::Arcs));
            if stalls > 0 && stalls.is_multiple_of(2) {
                lemmas.insert(0, Lemma::Arcs);
            } else {
                lemmas.push(Lemma::Parity);
            }
        }
        Ok(())
    }

    /// Makes a tour of a model if it can, and rules the model out if it is not one.
    pub fn refine(&self, choice: Choice) -> Refinement {
        let mut cover = self.cover(&choice).expect("a model has two edges at every vertex");
        let cycles = cover.cycles();
        if cycles.len() == 1 {
            return Refinement { solution: Some(choice), lemmas: Vec::new() };
        }
        // A swap would spoil the symmetry.
        if self.circuit.tour.rules().symmetry.is_none() {
            cover.join(self.circuit.graph(), |a, b| self.circuit.forced.contains(&(a, b)));
        }
        match cover.cycles() {
            joined if joined.len() > 1 => Refinement { solution: None, lemmas: cuts(joined) },
            joined => Refinement { solution: self.edges_of(&joined[0]), lemmas: cuts(cycles) },
        }
    }

    fn cover(&self, choice: &[Lit]) -> Option<CycleCover> {
        let edges = choice.iter().map(|lit| self.circuit.edges.ends[lit.index()]);
        CycleCover::from_edges(self.circuit.graph().order(), edges)
    }

    fn edges_of(&self, cycle: &[u32]) -> Option<Choice> {
        let ends = cycle.iter().zip(cycle.iter().cycle().skip(1));
        let edges = ends.map(|(&a, &b)| self.circuit.edge(a, b)).sorted();
        edges.map(|edge| Some(self.own().at(edge?))).collect()
    }
}

/// A cut for each cycle. Of two cycles, the shorter says it all.
fn cuts(mut cycles: Vec<Vec<u32>>) -> Vec<Lemma> {
    cycles.sort_by_key(Vec::len);
    if cycles.len() == 2 {
        cycles.pop();
    }
    cycles.iter_mut().for_each(|cycle| cycle.sort_unstable());
    cycles.into_iter().map(Lemma::Cut).collect()
}

impl Scheme for Edges<'_> {
    fn own(&self) -> Block {
        Block::leading(self.circuit.edges.ends.len())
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
        self.circuit.constrain_edges(formula, self.own())
    }

    fn solutions(&self, choice: &[Lit]) -> Vec<Vec<u32>> {
        match self.cover(choice).map(|cover| cover.cycles()).as_deref() {
            Some([cycle]) => self.circuit.tours(cycle),
            _ => Vec::new(),
        }
    }

    fn choice(&self, solution: &[u32]) -> Option<Choice> {
        self.edges_of(&self.circuit.cycle(solution))
    }

    fn lazy(&self) -> Option<&Edges<'_>> {
        Some(self)
    }
}
