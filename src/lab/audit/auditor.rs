//! From the text of a formula to its audit: read it, find its numbering, and decide.

use std::cmp::Reverse;
use std::time::Duration;

use itertools::Itertools;

use super::case::Case;
use super::decide::{count, decide, within};
use super::error::Error;
use super::report::{Audit, Status};
use super::rule_book::RuleBook;
use super::{infer, remarks};
use crate::instance::Instance;
use crate::lab::numbering::{
    Numbering, Variables, Vocabularies, by_names, exported, usual, vocabularies,
};
use crate::run::Budget;
use crate::sat::dimacs::submission::Submission;

/// What a byte of a formula's text costs in memory, with the solvers that hold it.
const BYTES_PER_BYTE: u64 = 24;
/// So many numberings that fit equally well are each audited.
const MOST_TIES: usize = 8;
/// How long another numbering gets to show that a formula is exact after all.
const SECOND_OPINION: Duration = Duration::from_secs(2);

/// The audit of a formula under one numbering.
type Trial<'a> = (Audit, Case<'a>);

/// Audits formulas for one puzzle.
pub struct Auditor<'a> {
    puzzle: &'a dyn Instance,
    vocabularies: Vocabularies<'a>,
    books: Vec<RuleBook<'a>>,
    given: Option<Vec<Numbering<'a>>>,
    exported: Vec<Numbering<'a>>,
    export_sizes: String,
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
        if puzzle.solution_len() <= Self::MOST_VARIABLES
            && vocabularies.is_empty()
            && puzzle.vocabularies(budget)?.is_empty()
        {
            return Err(Error::NoVariables(puzzle.kind()));
        } else if vocabularies.is_empty() {
            return Err(Error::TooLarge { puzzle: puzzle.title(), limit: Self::MOST_VARIABLES });
        }
        let given = variables.map(|variables| variables.numberings(&vocabularies)).transpose()?;
        let books = vocabularies.iter().cloned().map(RuleBook::new).collect();
        let exported =
            if given.is_none() { exported(puzzle, &vocabularies, budget) } else { Vec::new() };
        let export_sizes = remarks::export_sizes(puzzle, budget);
        Ok(Auditor { puzzle, vocabularies, books, given, exported, export_sizes })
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
    ) -> Result<Trial<'b>, Error> {
        let case = Case::new(self.puzzle, file, RuleBook::of(&self.books, numbering), numbering);
        let mut audit = Audit {
            numbering: Some(words(&case, numbering)),
            notes: file.notes.clone(),
            ..Audit::unreadable(self.puzzle, "")
        };
        decide(&case, &mut audit, budget)?;
        Ok((audit.concluded(), case))
    }

    /// The numberings to try, in groups that fit equally well: the likeliest first, and whether any clause speaks for it.
    fn numberings(
        &self,
        file: &Submission,
        budget: &Budget,
    ) -> Result<(Vec<Vec<Numbering<'a>>>, bool), Error> {
        let names = file.names.iter().map(|(&number, name)| (number, name.as_str()));
        let is_whole = |numbering: &Numbering| {
            2 * numbering.numbers.iter().filter(|&&number| number == 0).count()
                < numbering.numbers.len()
        };
        let named = || {
            Some(vec![
                by_names(names, &self.vocabularies, "the variable of that name")
                    .filter(is_whole)?,
            ])
        };
        let likelihood = |ties: &Vec<Numbering>| {
            infer::likelihood(file, RuleBook::of(&self.books, &ties[0]), &ties[0])
        };
        let (mut groups, is_stated) = match self.given.clone().or_else(named) {
            Some(stated) => (stated.into_iter().map(|numbering| vec![numbering]).collect(), true),
            None => (infer::candidates(file, &self.books, &self.exported, budget)?, false),
        };
        groups.sort_by_cached_key(|ties| Reverse(likelihood(ties)));
        let is_known = is_stated || groups.first().and_then(likelihood).is_some();
        if !is_stated {
            let plainest = self
                .vocabularies
                .iter()
                .filter_map(|vocabulary| usual(vocabulary).next())
                .map(|span| vec![span.from(1)]);
            groups.splice(if is_known { groups.len()..groups.len() } else { 0..0 }, plainest);
        }
        Ok((groups, is_known))
    }

    /// Audits numberings that fit equally well. One that is exact settles it, unless only the givens tell it from another.
    fn among<'b>(
        &'b self,
        ties: &[Numbering],
        file: &'b Submission,
        budget: &Budget,
    ) -> Result<Vec<Trial<'b>>, Error> {
        let ties = &ties[..ties.len().min(MOST_TIES)];
        let rules =
            |at: usize| infer::fingerprint(RuleBook::of(&self.books, &ties[at]), &ties[at], false);
        let first_look = |numbering| {
            self.under(
                numbering,
                file,
                &within(budget, if ties.len() > 1 { SECOND_OPINION } else { Duration::MAX }),
            )
        };
        let mut trials = ties.iter().map(first_look).collect::<Result<Vec<_>, _>>()?;
        for at in 0..ties.len() {
            if trials[at].0.status == Status::Stopped
                && ties.len() > 1
                && trials.iter().all(|trial| trial.0.status != Status::Exact)
            {
                trials[at] = self.under(&ties[at], file, budget)?;
            }
        }
        let (exact, others): (Vec<_>, Vec<_>) =
            (0..ties.len()).partition(|&at| trials[at].0.status == Status::Exact);
        let winner =
            exact.into_iter().find(|&at| others.iter().all(|&other| rules(other) != rules(at)));
        Ok(if let Some(at) = winner { vec![trials.swap_remove(at)] } else { trials })
    }

    fn judge(&self, file: &Submission, budget: &Budget) -> Result<Audit, Error> {
        let (groups, is_known) = self.numberings(file, budget)?;
        let mut trials = self.among(&groups[0], file, budget)?;
        // Auxiliary variables can look like another kind of puzzle variable. Nothing is exact by such a chance.
        for other in groups[1..]
            .iter()
            .map(|ties| &ties[0])
            .filter(|other| other.numbers != groups[0][0].numbers)
        {
            if trials.iter().all(|trial| trial.0.status == Status::Wrong) {
                let second = self.under(other, file, &within(budget, SECOND_OPINION))?;
                trials = if second.0.status == Status::Exact { vec![second] } else { trials };
            }
        }
        let mut statuses =
            trials.iter().map(|trial| trial.0.status).filter(|&status| status != Status::Stopped);
        // Where no clause shows the numbering, the plainest must let every solution through, or leave no variable over.
        let (first, case) = &trials[0];
        let doubt = if !is_known && first.complete == Some(false) && case.numbers.len() > case.own {
            "no usual numbering fits its clauses".to_owned()
        } else if !statuses.all_equal() {
            let each = trials.iter().map(|(audit, _)| {
                format!("{} ({})", audit.numbering.as_deref().unwrap_or(""), audit.status)
            });
            format!("these numberings fit equally well: {}", each.format("; "))
        } else {
            let stopped = trials.iter().position(|trial| trial.0.status == Status::Stopped);
            let (mut audit, case) = trials.swap_remove(stopped.unwrap_or(0));
            count(&case, &mut audit, budget);
            audit.notes.extend(remarks::notes(&case, &self.export_sizes));
            return Ok(audit);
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
