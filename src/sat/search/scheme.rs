//! An encoding applied to one puzzle: its variables, its clauses, and what a model means.
//!
//! The puzzle's *own* variables come first, and decide all the others. Every model makes equally
//! many of them true, so that set, the model's *choice*, identifies it: one clause blocks it.

use crate::families::queens::sat::scheme::QueensScheme;
use crate::families::tour::sat::edges::lemma::Lemma;
use crate::families::tour::sat::{Counter, Edges, Position};
use crate::puzzle::{Budget, Puzzle};
use crate::sat::cnf::{Block, Formula, Lit};
use crate::sat::encoding::Encoding;
use crate::sat::error::Result;
use crate::sat::puzzles::size;

/// The own variables that hold in a model, in increasing order.
pub(crate) type Choice = Vec<Lit>;

/// What a model of a formula that is not self-contained leads to.
pub(crate) struct Refinement {
    /// The choice of a solution: the model's own, or one made from it.
    pub solution: Option<Choice>,
    /// Lemmas that rule the model out, unless it is a solution itself.
    pub lemmas: Vec<Lemma>,
}

pub(crate) trait Scheme {
    /// The puzzle's own variables.
    fn own(&self) -> Block;

    /// What the own variable at `index` says.
    fn name(&self, index: usize) -> String;

    /// Writes the clauses.
    fn constrain(&self, formula: &mut Formula) -> Result;

    /// The solutions that `choice` stands for. It may be any set of own variables: if it has the
    /// wrong shape, there are none.
    fn solutions(&self, choice: &[Lit]) -> Vec<Vec<u32>>;

    /// The choice of a solution that lists every row or place once, if the encoding has one.
    fn choice(&self, solution: &[u32]) -> Option<Choice>;

    /// Own variables to branch on, of which no model has two. They include one of the `differing`
    /// ones, which some models have and others lack.
    fn branches(&self, differing: &[Lit]) -> Vec<Lit> {
        differing[..1].to_vec()
    }

    /// The scheme as one that is not self-contained, if it is such.
    fn lazy(&self) -> Option<&Edges<'_>> {
        None
    }
}

/// Lays out the variables of `encoding` for `puzzle`, unless it does not fit or is too large.
pub(crate) fn scheme<'a>(
    puzzle: &'a Puzzle,
    encoding: Encoding,
    budget: &Budget,
) -> Result<Box<dyn Scheme + 'a>> {
    encoding.require_fit(puzzle)?;
    size::require_buildable(puzzle, encoding)?;
    Ok(match (puzzle, encoding.at_most_one()) {
        (Puzzle::Queens(queens), Some(way)) => Box::new(QueensScheme { queens, way }),
        (Puzzle::Queens(_), None) => unreachable!("{encoding} does not fit queens"),
        // A lone square has no move that a variable could stand for.
        (Puzzle::Tour(tour), _) if encoding == Encoding::Position || tour.length() == 1 => {
            Box::new(Position::new(tour, budget)?)
        }
        (Puzzle::Tour(tour), _) if encoding == Encoding::Counter => {
            Box::new(Counter::new(tour, budget)?)
        }
        (Puzzle::Tour(tour), _) => Box::new(Edges::new(tour, budget)?),
    })
}
