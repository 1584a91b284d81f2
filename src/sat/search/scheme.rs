//! An encoding applied to one puzzle: its variables, its clauses, and what a model means.
//!
//! The puzzle's *own* variables come first, and decide all the others. So those of them that are
//! true, the model's *choice*, identify it.

use super::lemmas::Lemmas;
use super::meaning::Meaning;
use crate::run::Budget;
use crate::sat::cnf::{Block, Formula, Lit};
use crate::sat::error::Result;

/// The own variables that hold in a model, in increasing order.
pub(crate) type Choice = Vec<Lit>;

pub(crate) trait Scheme: Send + Sync {
    /// The puzzle's own variables.
    fn own(&self) -> Block;

    /// What the own variable at `index` says, as one word.
    fn name(&self, index: usize) -> String;

    /// What a trace says of any variable, unless it is auxiliary. Only a self-contained formula is traced.
    fn meaning(&self, _index: usize) -> Option<Meaning> {
        None
    }

    /// Writes the clauses.
    fn constrain(&self, formula: &mut Formula) -> Result;

    /// Writes, after those, [lex-leader](crate::sat::cnf::lex_leader) clauses that keep at least one
    /// solution of each class.
    fn break_symmetry(&self, _formula: &mut Formula) -> Result {
        Ok(())
    }

    /// The solutions that `choice` stands for. It may be any set of own variables: if it has the
    /// wrong shape, there are none.
    fn solutions(&self, choice: &[Lit]) -> Vec<Vec<u32>>;

    /// The choice of `solution`, which may hold any numbers at all: if it has the wrong shape,
    /// there is none.
    fn choice(&self, solution: &[u32]) -> Option<Choice>;

    /// Whether no model's choice is part of another's, as when all choices have one size.
    /// Then a model is blocked by a shorter clause, of its true variables alone.
    fn has_minimal_models(&self) -> bool {
        false
    }

    /// Own variables to branch on, of which no model has two. They include one of the `differing`
    /// ones, which some models have and others lack.
    fn branches(&self, differing: &[Lit]) -> Vec<Lit> {
        differing[..1].to_vec()
    }

    /// Literals that may be assumed where one solution is enough: if there is any, a symmetry
    /// takes it to one that has them all.
    fn anchors(&self) -> Vec<Lit> {
        Vec::new()
    }

    /// The choice of a likely model, if a solver is slow to find its first one unaided.
    fn hint(&self, _budget: &Budget) -> Result<Option<Choice>> {
        Ok(None)
    }

    /// An empty list of lemmas, if the formula is not self-contained.
    fn lemmas(&self) -> Option<Box<dyn Lemmas<'_> + '_>> {
        None
    }
}

/// The clause that rules out the model with this `choice`, and no other.
pub(crate) fn blocking_clause(scheme: &dyn Scheme, choice: &[Lit]) -> Vec<Lit> {
    if scheme.has_minimal_models() {
        return choice.iter().map(|&lit| !lit).collect();
    }
    scheme.own().iter().map(|lit| lit ^ choice.binary_search(&lit).is_ok()).collect()
}
