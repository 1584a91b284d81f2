//! Which numbering does a formula use? The one under which the most of it states the puzzle's rules.

use std::cell::LazyCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use super::rule_book::RuleBook;
use crate::lab::numbering::{Numbering, usual};
use crate::run::{Budget, Stop};
use crate::sat::cnf::Lit;
use crate::sat::dimacs::submission::Submission;

/// Candidates are first scored on so many clauses of two literals, and as many others.
const SAMPLE: usize = 200;
/// So many of the best are scored again on the whole formula.
const FINALISTS: usize = 24;
/// A lower score may be chance.
const LEAST_SCORE: i64 = 5;

/// For each vocabulary, the usual numberings that fit `file` best, or else the lab's own.
///
/// Those of one vocabulary fit equally well, and differ by more than a symmetry of the rules.
pub(super) fn candidates<'a>(
    file: &Submission,
    books: &[RuleBook<'a>],
    exported: &[Numbering<'a>],
    budget: &Budget,
) -> Result<Vec<Vec<Numbering<'a>>>, Stop> {
    let occurring: HashSet<u64> =
        file.clauses().flatten().map(|literal| literal.unsigned_abs()).collect();
    let mut groups = Vec::new();
    for book in books {
        let exported = exported.iter().filter(|numbering| {
            Rc::ptr_eq(&book.vocabulary, &numbering.vocabulary)
                && is_mostly_used(numbering.numbers.iter().copied(), &occurring)
        });
        let all = finalists(file, &occurring, book, budget)?.into_iter().chain(exported.cloned());
        let distinct = all.unique_by(|numbering| fingerprint(book, numbering, true));
        groups.push(distinct.max_set_by_key(|numbering| Fit::of(file, book, numbering).score));
    }
    groups.retain(|ties| !ties.is_empty());
    Ok(groups)
}

/// How likely it is that `file` is written in the vocabulary of `numbering`, if any clause states a rule.
///
/// First comes a vocabulary that accounts for nearly all clauses, and then the one whose rules are the most fully there.
pub(super) fn likelihood(
    file: &Submission,
    book: &RuleBook,
    numbering: &Numbering,
) -> Option<(usize, i64)> {
    let Fit { score, rules } = Fit::of(file, book, numbering);
    let lengths = book
        .rules
        .iter()
        .flat_map(|rule| rule.constraints.iter().map(|(_, lits)| (lits.len(), rule.is_limit)));
    let full: usize =
        lengths.map(|(len, is_limit)| if is_limit { len * len - len } else { len }).sum();
    (score > 0).then(|| {
        (if 10 * rules >= 9 * file.len() { rules } else { 0 }, 1000 * score / full.max(1) as i64)
    })
}

fn is_mostly_used(numbers: impl ExactSizeIterator<Item = u64>, occurring: &HashSet<u64>) -> bool {
    numbers.len() <= 2 * numbers.filter(|number| occurring.contains(number)).count()
}

/// The usual numberings that do best on a sample of the clauses.
fn finalists<'a>(
    file: &Submission,
    occurring: &HashSet<u64>,
    book: &RuleBook<'a>,
    budget: &Budget,
) -> Result<Vec<Numbering<'a>>, Stop> {
    let (least, last) = occurring.iter().copied().minmax().into_option().unwrap_or((1, 1));
    // A clause that asks for one of a line begins with the first variable, if it is the first line.
    let positive = file
        .clauses()
        .filter(|clause| clause.len() > 1 && clause.iter().all(|&literal| literal > 0));
    let mut leaders = positive.filter_map(|clause| clause.iter().min()).map(|&first| first as u64);
    let hints = [Some(least), Some(least - 1), leaders.clone().min(), leaders.next()];
    let sample = |is_wanted: fn(&&[i64]) -> bool| {
        let clauses = file.clauses().filter(is_wanted);
        clauses.clone().step_by(clauses.count() / SAMPLE + 1)
    };
    let sample =
        sample(|clause| clause.len() == 2).chain(sample(|clause| clause.len() != 2)).collect_vec();

    let mut best: Vec<(i64, Numbering)> = Vec::new();
    for span in usual(&book.vocabulary) {
        budget.check()?;
        let probes = span.offsets.iter().step_by(span.offsets.len() / 40 + 1);
        let is_likely =
            |first: &u64| is_mostly_used(probes.clone().map(|offset| first + offset), occurring);
        let (variables, lowest) =
            (LazyCell::new(|| positions(&span.offsets)), span.offsets.iter().min().unwrap_or(&0));
        let firsts = span
            .firsts(last)
            .chain(hints.iter().flatten().map(|hint| hint.saturating_sub(*lowest)));
        for first in firsts.filter(|&first| first > 0).unique().filter(is_likely) {
            let variable = |number: u64| variables.get(&number.checked_sub(first)?).copied();
            let Fit { score, .. } = Fit::on(sample.iter().copied(), book, variable);
            let rank = best.partition_point(|other| other.0 >= score);
            if score >= LEAST_SCORE && rank < FINALISTS {
                best.insert(rank, (score, span.from(first)));
                best.truncate(FINALISTS);
            }
        }
    }
    let top = best.first().map_or(0, |finalist| finalist.0);
    Ok(best
        .into_iter()
        .filter(|finalist| 2 * finalist.0 >= top)
        .map(|finalist| finalist.1)
        .collect())
}

fn positions(numbers: &[u64]) -> HashMap<u64, usize> {
    numbers.iter().copied().zip(0..).collect()
}

/// What the clauses that have only puzzle variables say for a numbering.
#[derive(Default)]
struct Fit {
    /// A clause gains its length if it states a rule. Else it loses a point, unless it may be a cut.
    score: i64,
    /// How many state a rule.
    rules: usize,
}

impl Fit {
    fn of(file: &Submission, book: &RuleBook, numbering: &Numbering) -> Self {
        let variables = positions(&numbering.numbers);
        Fit::on(file.clauses(), book, |number| variables.get(&number).copied())
    }

    fn on<'c>(
        clauses: impl Iterator<Item = &'c [i64]>,
        book: &RuleBook,
        variable: impl Fn(u64) -> Option<usize>,
    ) -> Self {
        let (mut fit, mut lits) = (Fit::default(), Vec::new());
        for clause in clauses {
            lits.clear();
            lits.extend(clause.iter().map_while(|&literal| {
                Some(Lit::from_index(variable(literal.unsigned_abs())?, literal > 0))
            }));
            lits.sort_unstable();
            if lits.len() == clause.len() && book.states(&lits) {
                (fit.score, fit.rules) = (fit.score + lits.len() as i64, fit.rules + 1);
            } else if lits.len() == clause.len()
                && (book.vocabulary.has_all_rules() || lits.iter().any(|lit| lit.is_negative()))
            {
                fit.score -= 1;
            }
        }
        fit
    }
}

/// A hash of the rules in the file's numbers, with or without those of one literal, which are the givens.
///
/// Two numberings with the same rules get the same verdict.
pub(super) fn fingerprint(book: &RuleBook, numbering: &Numbering, with_givens: bool) -> u64 {
    let hash = |value: (u64, bool)| {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        hasher.finish()
    };
    let constraints = book
        .rules
        .iter()
        .flat_map(|rule| rule.constraints.iter().map(|(_, lits)| (lits, rule.is_limit)));
    let constraint = |(lits, is_limit): (&Vec<Lit>, bool)| {
        hash((
            lits.iter().fold(0, |sum, lit| {
                sum ^ hash((numbering.numbers[lit.index()], lit.is_positive()))
            }),
            is_limit,
        ))
    };
    constraints
        .filter(|(lits, _)| with_givens || lits.len() > 1)
        .map(constraint)
        .fold(0, u64::wrapping_add)
}
