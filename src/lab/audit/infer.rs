//! Which numbering does a formula use? The one under which the most of it states the puzzle's rules.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use super::rule_book::RuleBook;
use super::submission::Submission;
use crate::lab::numbering::{Numbering, usual};
use crate::run::{Budget, Stop};
use crate::sat::cnf::Lit;

/// Candidates are first scored on so many clauses of two literals, and as many others.
const SAMPLE: usize = 200;
/// So many of the best are scored again on the whole formula.
const FINALISTS: usize = 24;
/// A lower score may be chance, and does not count against the lab's own numbering.
const LEAST_SCORE: i64 = 5;

/// For each vocabulary, the numberings that fit `file` best and differ by more than a symmetry of the rules.
///
/// The vocabulary whose rules the file states the most of comes first. One is left out if no clause
/// states any of its rules.
pub(super) fn best<'a>(
    file: &Submission,
    books: &[RuleBook<'a>],
    exported: &[Numbering<'a>],
    budget: &Budget,
) -> Result<Vec<Vec<Numbering<'a>>>, Stop> {
    let occurring: HashSet<u64> =
        file.clauses().flatten().map(|literal| literal.unsigned_abs()).collect();
    let (least, last) = occurring.iter().copied().minmax().into_option().unwrap_or((1, 1));
    // A clause that asks for one of a line begins with the first variable, if it is the first line.
    let positive = file
        .clauses()
        .filter(|clause| clause.len() > 1 && clause.iter().all(|&literal| literal > 0));
    let leaders = positive
        .filter_map(|clause| clause.iter().min())
        .map(|&first| first as u64)
        .unique()
        .collect_vec();
    let hints = [least, least - 1]
        .into_iter()
        .chain(leaders.iter().copied().min())
        .chain(leaders.first().copied())
        .collect_vec();
    let sample = |is_wanted: fn(&&[i64]) -> bool| {
        let clauses = file.clauses().filter(is_wanted);
        clauses.clone().step_by(clauses.count() / SAMPLE + 1)
    };
    let sample =
        sample(|clause| clause.len() == 2).chain(sample(|clause| clause.len() != 2)).collect_vec();

    let mut groups = Vec::new();
    for book in books {
        let mut finalists: Vec<(i64, Numbering)> = Vec::new();
        for span in usual(&book.vocabulary) {
            budget.check()?;
            let (probes, lowest) = (
                span.offsets.iter().step_by(span.offsets.len() / 40 + 1),
                span.offsets.iter().min().unwrap_or(&0),
            );
            let is_likely = |first: &u64| {
                2 * probes.clone().filter(|&offset| occurring.contains(&(first + offset))).count()
                    >= probes.len()
            };
            let variables = LazyCell::new(|| positions(&span.offsets));
            let firsts =
                span.firsts(last).chain(hints.iter().map(|hint| hint.saturating_sub(*lowest)));
            for first in firsts.filter(|&first| first > 0).unique().filter(is_likely) {
                let score = score(sample.iter().copied(), book, |number| {
                    variables.get(&number.checked_sub(first)?).copied()
                });
                let rank = finalists.partition_point(|finalist| finalist.0 >= score);
                if score > 0 && rank < FINALISTS {
                    finalists.insert(rank, (score, span.from(first)));
                    finalists.truncate(FINALISTS);
                }
            }
        }
        let top = finalists.first().map_or(0, |finalist| finalist.0);
        let close = finalists
            .into_iter()
            .filter(|finalist| 2 * finalist.0 >= top)
            .map(|finalist| finalist.1);
        let exported =
            exported.iter().filter(|numbering| Rc::ptr_eq(&book.vocabulary, &numbering.vocabulary));
        let scored = close
            .filter(|_| top >= LEAST_SCORE || exported.clone().next().is_none())
            .chain(exported.clone().cloned())
            .unique_by(|numbering| fingerprint(book, numbering))
            .map(|numbering| {
                let variables = positions(&numbering.numbers);
                (score(file.clauses(), book, |number| variables.get(&number).copied()), numbering)
            });
        let (scores, ties): (Vec<_>, Vec<_>) = scored
            .filter(|scored| scored.0 > 0)
            .max_set_by_key(|scored| scored.0)
            .into_iter()
            .unzip();
        groups.extend(scores.first().map(|score| (Reverse(1000 * score / full_score(book)), ties)));
    }
    Ok(groups.into_iter().sorted_by_key(|group| group.0).map(|group| group.1).collect())
}

/// The score of a formula that states every rule.
fn full_score(book: &RuleBook) -> i64 {
    let lengths = book
        .rules
        .iter()
        .flat_map(|rule| rule.constraints.iter().map(|(_, lits)| (lits.len(), rule.is_limit)));
    lengths
        .map(|(len, is_limit)| if is_limit { len * len - len } else { len } as i64)
        .sum::<i64>()
        .max(1)
}

fn positions(numbers: &[u64]) -> HashMap<u64, usize> {
    numbers.iter().copied().zip(0..).collect()
}

/// A clause of puzzle variables gains its length if it states a rule, and else loses a point.
fn score<'c>(
    clauses: impl Iterator<Item = &'c [i64]>,
    book: &RuleBook,
    variable: impl Fn(u64) -> Option<usize>,
) -> i64 {
    let (mut score, mut lits) = (0, Vec::new());
    for clause in clauses {
        lits.clear();
        lits.extend(clause.iter().map_while(|&literal| {
            Some(Lit::from_index(variable(literal.unsigned_abs())?, literal > 0))
        }));
        if lits.len() == clause.len() {
            lits.sort_unstable();
            score += if book.states(&lits) { lits.len() as i64 } else { -1 };
        }
    }
    score
}

/// A hash of the rules in the file's numbers. Two numberings with the same rules get the same verdict.
fn fingerprint(book: &RuleBook, numbering: &Numbering) -> u64 {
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
    constraints.map(constraint).fold(0, u64::wrapping_add)
}
