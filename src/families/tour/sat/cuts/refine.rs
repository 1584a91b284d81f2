//! Which lemmas join the formula, and when.

use std::fmt;

use itertools::Itertools;

use super::clauses::LemmaWriter;
use super::lemma::Lemma;
use super::variables::Variables;
use super::{elimination, tight};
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
/// The most models that may lead to no tour before the formula is reinforced. A solver can find one
/// after another with no conflicts, and so never reach its limit.
const MAX_FAILURES: u32 = 250;

/// The lemmas so far.
pub(super) struct Refinement<'a> {
    variables: Variables<'a>,
    lemmas: Vec<Lemma>,
    is_reinforced: bool,
    current: Current<'a>,
}

/// What has happened since the current formula was begun.
#[derive(Default)]
struct Current<'a> {
    writer: Option<LemmaWriter<'a>>,
    written: usize,
    /// The models that led to no tour.
    failures: u32,
}

impl<'a> Refinement<'a> {
    pub fn new(variables: Variables<'a>) -> Self {
        Refinement {
            variables,
            lemmas: Vec::new(),
            is_reinforced: false,
            current: Current::default(),
        }
    }

    /// Adds a cut for each cycle. Of two cycles, the shorter says it all.
    fn cut(&mut self, mut cycles: Vec<Vec<u32>>) {
        cycles.sort_by_key(Vec::len);
        if cycles.len() == 2 {
            cycles.pop();
        }
        for mut cycle in cycles {
            cycle.sort_unstable();
            self.lemmas.push(Lemma::Cut(cycle));
        }
    }
}

impl<'a> Lemmas<'a> for Refinement<'a> {
    fn count(&self) -> usize {
        self.lemmas.len()
    }

    fn refine(&mut self, choice: Choice) -> Option<Choice> {
        let circuit = self.variables.circuit;
        let mut cover =
            self.variables.cycle_cover(&choice).expect("a model has two edges at every vertex");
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
            self.current.failures += 1;
            self.cut(joined);
            return None;
        }
        self.cut(cycles);
        self.variables.choice(joined)
    }

    /// Cuts cannot count, and each rules out few models. The colourings say which squares have too
    /// few moves between them, and elimination and parity rule out whole classes of short cycles.
    fn reinforce(&mut self, budget: &Budget) -> Result {
        let circuit = self.variables.circuit;
        self.is_reinforced = true;
        self.lemmas.extend(tight::colourings(circuit, budget)?);
        self.lemmas.extend(elimination::order(circuit.graph(), budget)?.map(Lemma::Eliminate));
        if two_colouring(&circuit.moves.graph).is_none() {
            self.lemmas.push(Lemma::Parity);
        }
        Ok(())
    }

    fn is_stalled(&self) -> bool {
        !self.is_reinforced && self.current.failures > MAX_FAILURES
    }

    fn for_part(&self) -> Box<dyn Lemmas<'a> + 'a> {
        let others = self.lemmas.iter().filter(|lemma| lemma.cut_size() == 0).count();
        let kept =
            self.lemmas.iter().sorted_by_key(|lemma| lemma.cut_size()).take(others + CUTS_KEPT);
        Box::new(Refinement {
            lemmas: kept.cloned().collect(),
            current: Current::default(),
            ..*self
        })
    }

    fn rewind(&mut self) {
        self.current = Current::default();
    }

    fn write_new(&mut self, formula: &mut Formula) -> Result {
        let writer = self.current.writer.get_or_insert_with(|| LemmaWriter::new(self.variables));
        for lemma in &self.lemmas[self.current.written..] {
            formula.comment(Comment(lemma, self.variables.circuit))?;
            writer.write(formula, lemma)?;
        }
        self.current.written = self.lemmas.len();
        Ok(())
    }

    fn keywords(&self) -> &'static [&'static str] {
        &Lemma::KEYWORDS
    }

    fn read(&mut self, keyword: &str, rest: &str) -> bool {
        let circuit = self.variables.circuit;
        let lemma =
            Lemma::parse(keyword, rest, circuit.graph().order(), |name| circuit.vertex(name));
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
