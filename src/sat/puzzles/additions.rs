//! What a certificate's formula adds to the encoding: lemmas, and clauses that block solutions
//! or, where there are none, that break a symmetry.
//!
//! Each addition follows a comment that names it, from which it can be derived again.

use itertools::Itertools;

use crate::instance::Instance;
use crate::sat::cnf::Formula;
use crate::sat::dimacs::comment::comments;
use crate::sat::error::{Error, Result};
use crate::sat::search::lemmas::Lemmas;
use crate::sat::search::scheme::{Choice, Scheme, blocking_clause};

/// The keyword of the comment that names a solution, ahead of the clause that blocks it.
const BLOCKED: &str = "solution";

pub(super) struct Additions<'a> {
    pub puzzle: &'a dyn Instance,
    pub scheme: &'a dyn Scheme,
    pub lemmas: Option<Box<dyn Lemmas<'a> + 'a>>,
    pub blocked: Vec<Choice>,
}

impl<'a> Additions<'a> {
    /// The additions that the comments in `text` name.
    pub fn parse(text: &str, puzzle: &'a dyn Instance, scheme: &'a dyn Scheme) -> Result<Self> {
        let (mut lemmas, mut blocked) = (scheme.lemmas(), Vec::new());
        for (line, keyword, rest) in comments(text) {
            let unsound =
                || Error::Rejected(format!("line {line} of the formula names no valid {keyword}"));
            if keyword == BLOCKED {
                let items = rest.split_whitespace().map(|word| puzzle.parse_stored_word(word));
                let choice = items.collect::<Option<Vec<_>>>().and_then(|s| scheme.choice(&s));
                blocked
                    .push(choice.filter(|c| !scheme.solutions(c).is_empty()).ok_or_else(unsound)?);
            } else if let Some(lemmas) = &mut lemmas
                && lemmas.keywords().contains(&keyword)
                && !lemmas.read(keyword, &rest)
            {
                return Err(unsound());
            }
        }
        Ok(Additions { puzzle, scheme, lemmas, blocked })
    }

    /// Writes the whole formula.
    pub fn build(&mut self, formula: &mut Formula) -> Result {
        self.scheme.constrain(formula)?;
        if let Some(lemmas) = &mut self.lemmas {
            lemmas.rewind();
            lemmas.write_new(formula)?;
        }
        let anchors = if self.blocked.is_empty() { self.scheme.anchors() } else { Vec::new() };
        if !anchors.is_empty() {
            formula.comment("by symmetry, if there is any solution then one has these")?;
            anchors.into_iter().try_for_each(|lit| formula.clause([lit]))?;
        }
        for choice in &self.blocked {
            if let Some(solution) = self.scheme.solutions(choice).first() {
                let words = solution.iter().map(|&item| self.puzzle.stored_word(item)).join(" ");
                formula.comment(format_args!("{BLOCKED} {words}"))?;
            }
            formula.clause(blocking_clause(self.scheme, choice))?;
        }
        Ok(())
    }
}
