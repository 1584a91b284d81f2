//! From the text of a formula to its audit: read it, find its numbering, and decide.

use std::time::Duration;

use itertools::Itertools;

use super::case::Case;
use super::decide::{decide, describe, within};
use super::error::Error;
use super::infer;
use super::report::{Audit, Status};
use super::rule_book::RuleBook;
use super::submission::Submission;
use crate::instance::Instance;
use crate::lab::numbering::{
    Numbering, Variables, Vocabularies, by_names, exported, usual, vocabularies,
};
use crate::run::Budget;

/// What a byte of a formula's text costs in memory, with the solvers that hold it.
const BYTES_PER_BYTE: u64 = 24;
/// So many numberings that fit equally well are each audited.
const MOST_TIES: usize = 8;
/// How long another vocabulary gets to show that a formula is exact after all.
const SECOND_OPINION: Duration = Duration::from_secs(2);

/// Audits formulas for one puzzle.
pub struct Auditor<'a> {
    puzzle: &'a dyn Instance,
    vocabularies: Vocabularies<'a>,
    books: Vec<RuleBook<'a>>,
    given: Option<Numbering<'a>>,
    exported: Vec<Numbering<'a>>,
}

impl<'a> Auditor<'a> {
    /// The most puzzle variables.
    pub const MOST_VARIABLES: usize = 1 << 18;

    /// An auditor of formulas that number their puzzle variables as `variables` says, or else as it infers for each.
    pub fn new(
        puzzle: &'a dyn Instance,
        variables: Option<&Variables>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let vocabularies = vocabularies(puzzle, Self::MOST_VARIABLES, budget)?;
        if vocabularies.is_empty() {
            return Err(Error::TooLarge { puzzle: puzzle.title(), limit: Self::MOST_VARIABLES });
        }
        let given = variables.map(|variables| variables.numbering(&vocabularies)).transpose()?;
        let books = vocabularies.iter().cloned().map(RuleBook::new).collect();
        let exported =
            if given.is_none() { exported(puzzle, &vocabularies, budget) } else { Vec::new() };
        Ok(Auditor { puzzle, vocabularies, books, given, exported })
    }

    /// The verdict on the formula in `text`. That it cannot be read, or that a limit was reached, is a verdict too.
    pub fn audit(&self, text: &str, budget: &Budget) -> Result<Audit, Error> {
        let audit = budget
            .afford(BYTES_PER_BYTE * text.len() as u64)
            .map_err(Error::from)
            .and_then(|()| match Submission::read(text) {
                Ok(file) => self.judge(&file, budget),
                Err(error) => Ok(Audit::unreadable(self.puzzle, error)),
            });
        match audit {
            Err(Error::Stopped(stop)) => Ok(Audit::stopped(self.puzzle, stop)),
            audit => audit,
        }
    }

    fn under<'b>(
        &'b self,
        numbering: &Numbering,
        file: &'b Submission,
        budget: &Budget,
    ) -> Result<(Audit, Case<'b>), Error> {
        let book =
            self.books.iter().find(|book| book.vocabulary.kind() == numbering.vocabulary.kind());
        let case =
            Case::new(self.puzzle, file, book.expect("each vocabulary has its book"), numbering);
        let mut audit = Audit {
            numbering: Some(words(&case, numbering)),
            notes: file.notes.clone(),
            ..Audit::unreadable(self.puzzle, "")
        };
        decide(&case, &mut audit, budget)?;
        Ok((audit.concluded(), case))
    }

    fn judge(&self, file: &Submission, budget: &Budget) -> Result<Audit, Error> {
        let names = || file.names.iter().map(|(&number, name)| (number, name.as_str()));
        let named = || by_names(names(), &self.vocabularies, "the variable of that name");
        let is_whole = |numbering: &Numbering| {
            2 * numbering.numbers.iter().filter(|&&number| number == 0).count()
                < numbering.numbers.len()
        };
        let mut groups = match self.given.clone().or_else(|| named().filter(is_whole)) {
            Some(numbering) => vec![vec![numbering]],
            None => infer::best(file, &self.books, &self.exported, budget)?,
        }
        .into_iter();
        // Where no clause shows the numbering, the plainest holds only if it is exact or leaves no variable over.
        let is_guess = groups.len() == 0;
        let ties = groups.next().unwrap_or_else(|| {
            usual(&self.vocabularies[0]).take(1).map(|span| span.from(1)).collect()
        });
        let mut audits = ties
            .iter()
            .take(MOST_TIES)
            .map(|numbering| self.under(numbering, file, budget))
            .collect::<Result<Vec<_>, _>>()?;
        // Auxiliary variables can look like another kind of puzzle variable. Nothing is exact by such a chance.
        for other in groups
            .filter(|_| audits.iter().all(|(audit, _)| audit.status == Status::Wrong))
            .collect_vec()
        {
            let second = self.under(&other[0], file, &within(budget, SECOND_OPINION))?;
            if second.0.status == Status::Exact {
                audits = vec![second];
                break;
            }
        }
        let verdicts = audits.iter().map(|(audit, _)| audit.status).dedup().collect_vec();
        let doubt = match verdicts[..] {
            [Status::Wrong] if is_guess && audits[0].1.numbers.len() > audits[0].1.own => {
                "no usual numbering fits its clauses".to_owned()
            }
            _ if verdicts.len() > 1 && !verdicts.contains(&Status::Stopped) => {
                let each = audits.iter().map(|(audit, _)| {
                    format!("{} ({})", audit.numbering.as_deref().unwrap_or(""), audit.status)
                });
                format!("these numberings fit equally well: {}", each.format("; "))
            }
            _ => {
                let stopped = audits.iter().position(|(audit, _)| audit.status == Status::Stopped);
                let (mut audit, case) = audits.swap_remove(stopped.unwrap_or(0));
                describe(&case, &mut audit, budget);
                return Ok(audit);
            }
        };
        Ok(Audit::unreadable(self.puzzle, format!("{doubt}: give --variables or --map")))
    }
}

/// A numbering in words. The numbers of named variables are the lab's own, so examples say more.
fn words(case: &Case, numbering: &Numbering) -> String {
    let example = |variable: usize| {
        format!("{} = {}", numbering.vocabulary.name(variable), case.written(variable))
    };
    match case.file.has_named_literals {
        true => format!("{}, …", (0..case.own.min(2)).map(example).format(", ")),
        false => numbering.words(),
    }
}
