//! A puzzle's formula, with what its variables and clauses say.

use std::fmt::{self, Display};

use super::encodings::{encoder, scheme};
use super::size;
use super::symmetry::constrain;
use crate::instance::Instance;
use crate::run::Budget;
use crate::sat::cnf::{Cnf, Formula, Lit, Sink};
use crate::sat::error::Result;
use crate::sat::search::meaning::{Mark, Meaning};
use crate::sat::search::scheme::Scheme;

pub(crate) struct Glossary<'a> {
    pub(super) scheme: Box<dyn Scheme + 'a>,
    pub variables: usize,
    text: Commented,
}

/// Clauses, and each comment with the index of the clause that follows it.
#[derive(Default)]
struct Commented {
    cnf: Cnf,
    comments: Vec<(usize, String)>,
}

impl<'a> Glossary<'a> {
    /// The formula of a self-contained encoding, as an export has it.
    pub fn new(
        puzzle: &'a dyn Instance,
        encoding: &str,
        breaks_symmetry: bool,
        budget: &Budget,
    ) -> Result<Self> {
        budget.afford(size::bytes(encoder(puzzle, encoding)?.size))?;
        let (scheme, mut text) = (scheme(puzzle, encoding, budget)?, Commented::default());
        let mut formula = Formula::new(scheme.own().len(), &mut text, budget);
        constrain(&mut formula, puzzle, &*scheme, breaks_symmetry)?;
        Ok(Glossary { variables: formula.variables, scheme, text })
    }

    pub fn cnf(&self) -> &Cnf {
        &self.text.cnf
    }

    /// Each rule that the encoding names, after the index of its first clause.
    pub fn rules(&self) -> &[(usize, String)] {
        &self.text.comments
    }

    /// The rule that the clause at `index` is part of, if the encoding names one.
    pub fn rule(&self, index: usize) -> Option<&str> {
        let comments = self.rules();
        let before = comments.partition_point(|&(first, _)| first <= index);
        comments[..before].last().map(|(_, rule)| rule.as_str())
    }

    pub fn is_auxiliary(&self, lit: Lit) -> bool {
        self.scheme.meaning(lit.index()).is_none()
    }

    /// What the variable of `lit` says.
    pub fn meaning(&self, lit: Lit) -> Meaning {
        self.scheme.meaning(lit.index()).unwrap_or_else(|| Meaning::numbered(lit.index() + 1))
    }

    /// A literal in a few characters: `c3` or `¬c3`.
    pub fn label(&self, lit: Lit) -> String {
        format!("{}{}", if lit.is_positive() { "" } else { "¬" }, self.meaning(lit).label)
    }

    /// What the variable of `lit` puts on the picture.
    pub fn mark(&self, lit: Lit) -> Mark {
        self.meaning(lit).mark
    }
}

impl fmt::Debug for Glossary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Glossary").field("variables", &self.variables).finish_non_exhaustive()
    }
}

impl Sink for Commented {
    fn add(&mut self, clause: &[Lit]) -> Result {
        self.cnf.add(clause)
    }

    fn comment(&mut self, text: &dyn Display) -> Result {
        self.comments.push((self.cnf.len(), text.to_string()));
        Ok(())
    }
}
