//! Which lemmas join the formula, and when.

use std::fmt;

use itertools::Itertools;

use super::clauses::LemmaWriter;
use super::cover::{cycle_cover, edges_of};
use super::lemma::Lemma;
use super::tight;
use crate::families::tour::sat::circuit::Circuit;
use crate::graph::two_colouring;
use crate::run::Budget;
use crate::sat::cnf::Formula;
use crate::sat::error::Result;
use crate::sat::search::lemmas::Lemmas;
use crate::sat::search::scheme::Choice;

/// The most cuts that a part of the search space inherits. It keeps the smallest, which are the
/// likeliest to be needed.
const CUTS_KEPT: usize = 256;
/// With [`Lemma::Arcs`], a solver can find model after model with no conflicts, and so never reach
/// its limit. To restart it all the same, this many vertices in new cuts count as one conflict.
const CUT_VERTICES_PER_CONFLICT: usize = 8;

/// The lemmas so far.
pub(super) struct Refinement<'a> {
    circuit: &'a Circuit<'a>,
    lemmas: Vec<Lemma>,
    current: Current<'a>,
}

/// What has happened since the current formula was begun.
#[derive(Default)]
struct Current<'a> {
    writer: Option<LemmaWriter<'a>>,
    written: usize,
    has_arcs: bool,
    /// The sizes of the new cuts together.
    cut_vertices: usize,
}

impl<'a> Refinement<'a> {
    pub fn new(circuit: &'a Circuit<'a>, lemmas: Vec<Lemma>) -> Self {
        Refinement { circuit, lemmas, current: Current::default() }
    }

    /// Adds a cut for each cycle. Of two cycles, the shorter says it all.
    fn cut(&mut self, mut cycles: Vec<Vec<u32>>) {
        cycles.sort_by_key(Vec::len);
        if cycles.len() == 2 {
            cycles.pop();
        }
        for mut cycle in cycles {
            cycle.sort_unstable();
            self.current.cut_vertices += cycle.len();
            self.lemmas.push(Lemma::Cut(cycle));
        }
    }
}

impl<'a> Lemmas<'a> for Refinement<'a> {
    fn count(&self) -> usize {
        self.lemmas.len()
    }

    fn refine(&mut self, choice: Choice) -> Option<Choice> {
        let circuit = self.circuit;
        let mut cover =
            cycle_cover(circuit, &choice).expect("a model has two edges at every vertex");
        let cycles = cover.cycles();
        if cycles.len() == 1 {
            return Some(choice);
        }
        // A swap would spoil the symmetry.
        if circuit.tour.rules().symmetry.is_none() {
            cover.join(circuit.graph(), |a, b| circuit.forced.contains(&(a, b)));
        }
        let joined = cover.cycles();
        if joined.len() > 1 {
            self.cut(joined);
            return None;
        }
        self.cut(cycles);
        edges_of(circuit, &joined[0])
    }

    /// The first solver to be helped learns which squares have too few moves between them. Then
    /// parity and arcs take turns, as each is decisive on some graphs and slows others down.
    fn reinforce(&mut self, restarts: u32, budget: &Budget) -> Result {
        if restarts <= 1 {
            self.lemmas.extend(tight::colourings(self.circuit, budget)?);
        }
        if two_colouring(&self.circuit.moves.graph).is_none() {
            self.lemmas.retain(|lemma| !matches!(lemma, Lemma::Parity | Lemma::Arcs));
            if restarts > 0 && restarts.is_multiple_of(2) {
                self.lemmas.insert(0, Lemma::Arcs);
            } else {
                self.lemmas.push(Lemma::Parity);
            }
        }
        Ok(())
    }

    fn is_stalled(&self, conflict_limit: u64) -> bool {
        let conflicts = self.current.cut_vertices / CUT_VERTICES_PER_CONFLICT;
        self.current.has_arcs && conflicts as u64 > conflict_limit
    }

    fn for_part(&self) -> Box<dyn Lemmas<'a> + 'a> {
        let others = self.lemmas.iter().filter(|lemma| lemma.cut_size() == 0).count();
        let kept =
            self.lemmas.iter().sorted_by_key(|lemma| lemma.cut_size()).take(others + CUTS_KEPT);
        Box::new(Refinement::new(self.circuit, kept.cloned().collect()))
    }

    fn rewind(&mut self) {
        self.current =
            Current { has_arcs: self.lemmas.contains(&Lemma::Arcs), ..Current::default() };
    }

    fn write_new(&mut self, formula: &mut Formula) -> Result {
        let writer = self.current.writer.get_or_insert_with(|| LemmaWriter::new(self.circuit));
        for lemma in &self.lemmas[self.current.written..] {
            formula.comment(Comment(lemma, self.circuit))?;
            writer.write(formula, lemma)?;
        }
        self.current.written = self.lemmas.len();
        Ok(())
    }

    fn keywords(&self) -> &'static [&'static str] {
        &Lemma::KEYWORDS
    }

    fn read(&mut self, keyword: &str, rest: &str) -> bool {
        let order = self.circuit.graph().order();
        let lemma = Lemma::parse(keyword, rest, order, |name| self.circuit.vertex(name));
        lemma.map(|lemma| self.lemmas.push(lemma)).is_some()
    }
}

/// The comment of a lemma, which is put into words only if it goes to a file.
struct Comment<'a>(&'a Lemma, &'a Circuit<'a>);

impl fmt::Display for Comment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.to_text(|v| self.1.name(v)))
    }
}
