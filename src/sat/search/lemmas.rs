//! Completing a formula while it is solved (counterexample-guided abstraction refinement).
//!
//! A formula that is not self-contained has models that are no solutions. Each of them yields
//! *lemmas*: facts that hold in every solution, and whose clauses rule the model out.

use crate::run::Budget;
use crate::sat::cnf::{Formula, Lit};
use crate::sat::error::Result;

/// A list of lemmas about one scheme, which knows which of them the current formula has.
pub(crate) trait Lemmas<'a>: Send {
    fn count(&self) -> usize;

    /// Adds lemmas that rule out the model with this `choice`, unless it is a solution. Returns the
    /// choice of a solution, if there is one: the model's own, or one made from it.
    fn refine(&mut self, choice: Vec<Lit>) -> Option<Vec<Lit>>;

    /// Adds what refinement is slow to find, but what would burden an easy formula. It is called once.
    fn reinforce(&mut self, budget: &Budget) -> Result;

    /// Whether refinement has gone on for so long, since the last [`Lemmas::rewind`], that the
    /// formula should be reinforced though its solver has conflicts left. Never, once it has been.
    fn is_stalled(&self) -> bool;

    /// The lemmas that a part of the search space starts with.
    fn for_part(&self) -> Box<dyn Lemmas<'a> + 'a>;

    /// Starts on a new formula, which has none of the lemmas.
    fn rewind(&mut self);

    /// Writes the lemmas that the formula lacks, each after a comment that names it.
    fn write_new(&mut self, formula: &mut Formula) -> Result;

    /// The first words of those comments.
    fn keywords(&self) -> &'static [&'static str];

    /// Adds the lemma that such a comment names, and says whether it names one. The comment is not
    /// trusted: whatever it says, the lemma must hold in every solution.
    fn read(&mut self, keyword: &str, rest: &str) -> bool;
}
