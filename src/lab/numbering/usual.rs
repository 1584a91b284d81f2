//! The numberings that people choose: coordinates in any order, with round strides, from some first number.

use std::rc::Rc;

use itertools::Itertools;

use super::arithmetic::Expression;
use super::given::by_names;
use super::numbers::{Numbering, Vocabularies};
use crate::instance::Instance;
use crate::instance::vocabulary::Vocabulary;
use crate::run::Budget;
use crate::sat::puzzles::encodings::scheme;

/// A numbering that has yet to get its first number.
pub(crate) struct Span<'a> {
    vocabulary: Rc<dyn Vocabulary + 'a>,
    /// Each variable's distance from the first number.
    pub offsets: Vec<u64>,
    /// Each coordinate's formula and stride, the greatest stride first.
    terms: Vec<(&'static str, u64)>,
}

impl<'a> Span<'a> {
    /// The first numbers that come from counting the coordinates from 0 or 1, or from ending at `last`.
    pub fn firsts(&self, last: u64) -> impl Iterator<Item = u64> + use<> {
        let strides =
            self.terms.iter().map(|term| term.1).powerset().map(|some| some.iter().sum::<u64>());
        let ending = last.saturating_sub(self.offsets.iter().copied().max().unwrap_or(0));
        let from_one = strides.flat_map(|sum| [sum + 1, sum]).chain([ending]);
        from_one.filter(|&first| first > 0).unique().collect_vec().into_iter()
    }

    pub fn from(&self, first: u64) -> Numbering<'a> {
        // From the least stride up, a coordinate counts from 1 where the first number has room for that.
        let (mut rest, mut parts) = (first, Vec::new());
        for &(formula, stride) in self.terms.iter().rev() {
            let word = formula.strip_suffix("-1").filter(|_| rest >= stride);
            rest -= word.map_or(0, |_| stride);
            let factor = word.map_or(format!("({formula})"), str::to_owned);
            parts.insert(0, if stride == 1 { factor } else { format!("{stride}*{factor}") });
        }
        parts.extend((rest > 0).then(|| rest.to_string()));
        let numbers = self.offsets.iter().map(|offset| first + offset).collect();
        Numbering { vocabulary: self.vocabulary.clone(), numbers, source: parts.join("+") }
    }
}

/// The usual ways to lay out a vocabulary, the plainest first.
pub(crate) fn usual<'a>(vocabulary: &Rc<dyn Vocabulary + 'a>) -> impl Iterator<Item = Span<'a>> {
    let values = |&formula: &&'static str| {
        let expression: Expression = formula.parse().ok()?;
        let value =
            |variable| Some(expression.value(|word| vocabulary.field(variable, word)).ok()? as u64);
        Some((formula, Rc::new((0..vocabulary.len()).map(value).collect::<Option<Vec<_>>>()?)))
    };
    let sets = vocabulary
        .coordinates()
        .iter()
        .filter_map(|set| set.iter().map(values).collect::<Option<Vec<_>>>());
    let orders = sets.flat_map(|set| set.clone().into_iter().permutations(set.len()));
    let mut layouts = Vec::new();
    for order in orders {
        // Each stride leaves room for the coordinates after it: just enough, a little more, or a round number.
        let mut choices = vec![(0, vec![1u64])];
        for (_, values) in order[1..].iter().rev() {
            let extent = values.iter().max().map_or(1, |max| max + 1);
            let longer = |(oddness, strides): (usize, Vec<u64>)| {
                let (least, round) =
                    (strides[0] * extent, 10u64.pow((strides[0] * extent).ilog10() + 1));
                let all = [
                    least,
                    round,
                    10 * round,
                    100 * round,
                    least + strides[0],
                    least + 1,
                    least + 2 * strides[0],
                    least.next_power_of_two(),
                ];
                all.into_iter()
                    .unique()
                    .enumerate()
                    .map(move |(at, stride)| (oddness + at, [&[stride], &strides[..]].concat()))
            };
            choices = choices.into_iter().flat_map(longer).collect();
        }
        layouts.extend(
            choices.into_iter().map(|(oddness, strides)| (oddness, order.clone(), strides)),
        );
    }
    layouts.into_iter().sorted_by_key(|layout| layout.0).map(|(_, order, strides)| {
        let offset = |variable: usize| {
            order.iter().zip(&strides).map(|(axis, stride)| axis.1[variable] * stride).sum()
        };
        let terms = order.iter().map(|axis| axis.0).zip(strides.iter().copied()).collect();
        Span {
            vocabulary: vocabulary.clone(),
            offsets: (0..vocabulary.len()).map(offset).collect(),
            terms,
        }
    })
}

/// The numberings of the lab's own encodings.
pub(crate) fn exported<'a>(
    puzzle: &dyn Instance,
    vocabularies: &Vocabularies<'a>,
    budget: &Budget,
) -> Vec<Numbering<'a>> {
    let most = vocabularies.iter().map(|vocabulary| vocabulary.len()).max().unwrap_or(0);
    let numbering = |name: &str| {
        let scheme =
            scheme(puzzle, name, budget).ok().filter(|scheme| scheme.own().len() <= 3 * most)?;
        let names = (0..scheme.own().len()).map(|index| scheme.name(index)).collect_vec();
        by_names(
            (1..).zip(names.iter().map(String::as_str)),
            vocabularies,
            &format!("its number in the '{name}' encoding"),
        )
    };
    puzzle
        .encoders()
        .iter()
        .filter_map(|encoder| numbering(encoder.name))
        .unique_by(|numbering| numbering.numbers.clone())
        .collect()
}
