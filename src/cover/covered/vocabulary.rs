//! The variables of other people's formulas: one for each part. The items are the rules.

use itertools::{Itertools, iproduct};

use super::puzzle::{Choices, Covered};
use crate::cover::model::{Demand, Model, Section};
use crate::cover::sat::variable;
use crate::instance::vocabulary::{Rule, Vocabularies, Vocabulary};
use crate::run::{Budget, Stop};

/// So many sections that each hold every part once are played off against one another.
const MOST_PARTITIONS: usize = 16;

impl Vocabularies for Covered {
    fn vocabularies(&self, budget: &Budget) -> Result<Vec<Box<dyn Vocabulary + '_>>, Stop> {
        if self.family.own_encoder().is_some() {
            return Ok(Vec::new());
        }
        let model = self.afford_model(budget)?;
        Ok(vec![Box::new(Parts { puzzle: self, model, choices: Choices::of(self) })])
    }
}

struct Parts<'a> {
    puzzle: &'a Covered,
    model: &'a Model,
    choices: Choices<'a>,
}

impl Parts<'_> {
    /// Whether the items of a section have no option without a part.
    fn is_visible(&self, section: &Section) -> bool {
        section
            .items
            .clone()
            .all(|item| self.model.holders[item].last() < Some(&self.model.parts()))
    }

    /// Whether a section has each part in just one item, which takes one option.
    fn is_partition(&self, section: &Section) -> bool {
        let holders = section.items.clone().flat_map(|item| &self.model.holders[item]);
        matches!(section.demand, Demand::ONE | Demand::Implied)
            && holders.copied().sorted().eq(0..self.model.parts())
    }

    /// The rules of a section that are clauses or at-most-one constraints: at most, and at least.
    fn rules_of(&self, section: &Section, is_matched: bool) -> [Option<Rule>; 2] {
        let Parts { model, .. } = *self;
        let constraint = |item: u32| {
            let parts = model.holders[item].iter().filter(|&&option| option < model.parts());
            (model.name(item), parts.copied().map(variable).collect())
        };
        let constraints = || section.items.clone().map(constraint).collect();
        let (least, most) = match section.demand {
            Demand::Between(least, most) => (least > 0 && self.is_visible(section), most == 1),
            Demand::Implied => (is_matched, true),
            Demand::AtMostOne => (false, model.wearers.len() == 1),
        };
        [
            most.then(|| {
                Rule::at_most_one("nothing forbids more than one {}", section.kind, constraints())
            }),
            least.then(|| {
                Rule::at_least_one("no clause demands at least one {}", section.kind, constraints())
            }),
        ]
    }
}

impl Vocabulary for Parts<'_> {
    fn kind(&self) -> &'static str {
        self.puzzle.family.variables().0
    }

    fn len(&self) -> usize {
        self.model.parts() as usize
    }

    fn name(&self, variable: usize) -> String {
        self.puzzle.variable_name(variable as u32)
    }

    fn field(&self, variable: usize, word: &str) -> Option<i64> {
        let fields = self.puzzle.family.fields(self.model.part(variable as u32)?);
        fields.into_iter().find(|field| field.0 == word).map(|field| field.1.into())
    }

    fn coordinates(&self) -> &'static [&'static [&'static str]] {
        self.puzzle.family.variables().1
    }

    fn spell(&self, choice: &[usize]) -> Result<Vec<u32>, String> {
        self.choices.spell(&choice.iter().map(|&variable| variable as u32).collect_vec())
    }

    fn choices(&self, solution: &[u32]) -> Vec<Vec<usize>> {
        let choice = self.choices.choice(solution).into_iter().flatten();
        vec![choice.map(|option| option as usize).collect()]
    }

    fn excludes(&self, a: usize, b: usize) -> bool {
        let Parts { model, .. } = *self;
        let mut pairs = model.entries[a as u32].iter().cartesian_product(&model.entries[b as u32]);
        a != b
            && pairs.any(|(a, b)| {
                a.item == b.item
                    && model.bounds[a.item as usize].most == 1
                    && (model.bounds[a.item as usize].is_primary || model.wearers.len() == 1)
            })
    }

    fn rules(&self) -> Vec<Rule> {
        let (mut rules, mut partitions) = (Vec::new(), Vec::new());
        let sections = self.model.sections.iter().filter(|section| !section.items.is_empty());
        let sections = sections.map(|section| (section, self.is_partition(section))).collect_vec();
        for &(section, is_partition) in &sections {
            // A partition, as large as one that demands its items outright.
            let is_matched = is_partition
                && sections.iter().any(|&(other, is_partition)| {
                    is_partition
                        && other.demand == Demand::ONE
                        && other.items.len() == section.items.len()
                });
            partitions.extend(is_matched.then(|| (rules.len(), section.items.len())));
            rules.extend(self.rules_of(section, is_matched).into_iter().flatten());
        }
        // With one at least in each of n items, and one at most in each of n others, there are n parts.
        let few = &partitions[..partitions.len().min(MOST_PARTITIONS)];
        for (&(a, a_len), &(b, b_len)) in iproduct!(few, few) {
            if a != b && a_len == b_len {
                [a, b + 1]
                    .into_iter()
                    .for_each(|rule| rules[rule].follows_from.push(vec![a + 1, b]));
            }
        }
        let given = |option: u32| (self.name(option as usize), vec![variable(option)]);
        let givens = self.puzzle.family.givens().into_iter().map(given).collect();
        rules.push(Rule::at_least_one("no clause demands {}", "the givens", givens));
        rules
    }

    fn has_all_rules(&self) -> bool {
        let is_stated = |section: &Section| match section.demand {
            _ if section.items.is_empty() => true,
            Demand::Between(least, most) => least <= 1 && (most == 1 || most == u32::MAX),
            Demand::Implied | Demand::AtMostOne => true,
        };
        let Parts { model, .. } = *self;
        model.parts() == model.options()
            && model.wearers.len() == 1
            && model.sections.iter().all(is_stated)
    }

    fn is_numbered(&self) -> bool {
        self.puzzle.family.box_side().is_some()
    }

    fn sketch(&self, choice: &[usize]) -> Option<Vec<Vec<String>>> {
        let parts = choice.iter().filter_map(|&variable| self.model.part(variable as u32));
        let values =
            parts.flat_map(|part| part.places.iter().map(move |&place| (place, part.value)));
        self.puzzle.family.is_board().then(|| self.puzzle.rows(values))
    }
}
