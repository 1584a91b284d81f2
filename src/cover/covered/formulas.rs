//! The four encodings of an exact cover, which differ in how they say "at most one".

use itertools::Itertools;

use super::puzzle::{Choices, Covered};
use crate::board::names::from_word;
use crate::board::number;
use crate::cover::model::Part;
use crate::cover::sat::{self, variable};
use crate::instance::formulas::{Encoder, Formulas};
use crate::sat::cnf::cardinality::AtMostOne;
use crate::sat::cnf::{Block, Formula, Lit, lex_leader};
use crate::sat::error::Result;
use crate::sat::search::meaning::{Mark, Meaning};
use crate::sat::search::scheme::{Choice, Scheme};

impl Formulas for Covered {
    fn encoders(&self) -> Vec<Encoder<'_>> {
        let encoder = |way: AtMostOne| Encoder {
            name: way.name(),
            obstacle: None,
            is_self_contained: true,
            size: sat::size(self.model(), way),
            scheme: Box::new(move |_| {
                Ok(Box::new(Options { puzzle: self, choices: Choices::of(self), way }))
            }),
        };
        self.family
            .own_encoder()
            .map_or_else(|| AtMostOne::ALL.map(encoder).into(), |own| vec![own])
    }

    fn solving_encoding(&self) -> &'static str {
        if let Some(own) = self.family.own_encoder() {
            return own.name;
        }
        let items = self.model().bounds.iter().zip(self.model().holders.iter());
        let lines = items.filter(|(bounds, _)| bounds.most <= 1).map(|(_, holders)| holders.len());
        AtMostOne::default_for(lines.max().unwrap_or(0)).name()
    }

    fn stored_word(&self, item: u32) -> String {
        (item + 1).to_string()
    }

    fn parse_stored_word(&self, word: &str) -> Option<u32> {
        number(word)?.checked_sub(1)
    }
}

/// A variable for each option. Those with parts are the puzzle's own.
struct Options<'a> {
    puzzle: &'a Covered,
    choices: Choices<'a>,
    way: AtMostOne,
}

impl Scheme for Options<'_> {
    fn own(&self) -> Block {
        Block::leading(self.puzzle.model().parts() as usize)
    }

    fn name(&self, index: usize) -> String {
        self.puzzle.variable_name(index as u32)
    }

    fn meaning(&self, index: usize) -> Option<Meaning> {
        let (family, option) = (&self.puzzle.family, u32::try_from(index).ok()?);
        let part = self.puzzle.model().part(option)?;
        let mark = Mark::Option { option, places: part.places.to_vec() };
        // A name is percent-encoded among the arguments, and a label is for people.
        let label = from_word(&family.arguments(part).replace(',', ":")).into_owned();
        Some(Meaning::new(label, family.phrase(part), mark))
    }

    fn constrain(&self, formula: &mut Formula) -> Result {
        sat::constrain(self.puzzle.model(), &self.puzzle.family.givens(), self.way, formula)
    }

    fn break_symmetry(&self, formula: &mut Formula) -> Result {
        let (family, model) = (&self.puzzle.family, self.puzzle.model());
        let order = family.option_order(model.parts());
        for symmetry in family.part_symmetries() {
            let pairs = order.iter().filter_map(|&option| {
                let (value, mut places) = symmetry(model.part(option)?);
                places.sort_unstable();
                let image = self.choices.option(Part { value, places: &places });
                Some((variable(option), variable(image.expect("a symmetry maps parts to parts"))))
            });
            lex_leader(formula, pairs)?;
        }
        Ok(())
    }

    fn solutions(&self, choice: &[Lit]) -> Vec<Vec<u32>> {
        self.choices
            .spell(&choice.iter().map(|lit| lit.index() as u32).collect_vec())
            .into_iter()
            .collect()
    }

    fn choice(&self, solution: &[u32]) -> Option<Choice> {
        Some(self.choices.choice(solution)?.into_iter().map(variable).collect())
    }

    fn has_minimal_models(&self) -> bool {
        self.puzzle.model().has_minimal_covers
    }

    fn branches(&self, differing: &[Lit]) -> Vec<Lit> {
        let model = self.puzzle.model();
        let entries = model.entries[differing[0].index() as u32].iter();
        let single = entries
            .filter(|entry| entry.colour == 0 && model.bounds[entry.item as usize].most == 1);
        match single.map(|entry| &model.holders[entry.item]).find(|_| model.wearers.len() == 1) {
            Some(rivals) => rivals
                .iter()
                .filter(|&&option| option < model.parts())
                .copied()
                .map(variable)
                .collect(),
            None => differing[..1].to_vec(),
        }
    }

    fn anchors(&self) -> Vec<Lit> {
        self.puzzle
            .family
            .anchor()
            .into_iter()
            .flat_map(|anchor| anchor.options)
            .map(variable)
            .collect()
    }
}
