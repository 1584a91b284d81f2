//! A vocabulary's rules, ready to be looked up.

use std::rc::Rc;

use hashbrown::HashSet;
use itertools::Itertools;

use crate::instance::vocabulary::{Rule, Vocabulary};
use crate::lab::numbering::Numbering;
use crate::sat::cnf::Lit;

pub(super) struct RuleBook<'a> {
    pub vocabulary: Rc<dyn Vocabulary + 'a>,
    pub rules: Vec<Rule>,
    /// The constraints that are clauses, with their literals in order.
    pub clauses: HashSet<Vec<Lit>>,
}

impl<'a> RuleBook<'a> {
    pub fn new(vocabulary: Rc<dyn Vocabulary + 'a>) -> Self {
        let rules = vocabulary.rules();
        let clauses = rules.iter().filter(|rule| !rule.is_limit).flat_map(|rule| &rule.constraints);
        let clauses = clauses.map(|(_, lits)| lits.iter().copied().sorted().collect()).collect();
        RuleBook { vocabulary, rules, clauses }
    }

    /// The book of the vocabulary that `numbering` is for.
    pub fn of<'b>(books: &'b [Self], numbering: &Numbering) -> &'b Self {
        let book = books.iter().find(|book| book.vocabulary.kind() == numbering.vocabulary.kind());
        book.expect("each vocabulary has its book")
    }

    /// Whether a clause of puzzle variables, in order, follows from the rules at a glance.
    pub fn states(&self, clause: &[Lit]) -> bool {
        match *clause {
            [a, b]
                if a.is_negative()
                    && b.is_negative()
                    && self.vocabulary.excludes(a.index(), b.index()) =>
            {
                true
            }
            _ => self.clauses.contains(clause),
        }
    }
}
