//! A number for each puzzle variable.

use std::rc::Rc;

use crate::instance::Instance;
use crate::instance::vocabulary::Vocabulary;
use crate::run::{Budget, Stop};

pub(crate) type Vocabularies<'a> = Vec<Rc<dyn Vocabulary + 'a>>;

/// The vocabularies of `puzzle` that have at least one variable, and at most so many.
pub(crate) fn vocabularies<'a>(
    puzzle: &'a dyn Instance,
    most: usize,
    budget: &Budget,
) -> Result<Vocabularies<'a>, Stop> {
    let all = if puzzle.solution_len() <= most { puzzle.vocabularies(budget)? } else { Vec::new() };
    Ok(all
        .into_iter()
        .filter(|vocabulary| (1..=most).contains(&vocabulary.len()))
        .map(Rc::from)
        .collect())
}

#[derive(Clone)]
pub(crate) struct Numbering<'a> {
    pub vocabulary: Rc<dyn Vocabulary + 'a>,
    /// The file's number for each variable. It is 0 for one that the file leaves out, which is false.
    pub numbers: Vec<u64>,
    /// Where the numbers come from: a formula, such as `8*(row-1)+col`, or a phrase.
    pub source: String,
}

impl Numbering<'_> {
    /// The numbering in words.
    pub fn words(&self) -> String {
        format!("{} = {}", self.vocabulary.kind(), self.source)
    }

    /// The puzzle variables that hold.
    pub fn choice(&self, holds: impl Fn(u64) -> bool) -> Vec<usize> {
        (0..self.numbers.len()).filter(|&variable| holds(self.numbers[variable])).collect()
    }
}
