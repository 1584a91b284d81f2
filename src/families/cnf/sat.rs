//! The clauses as they are. Shown variables come first, so a projection may renumber them.

use super::puzzle::Clauses;
use crate::instance::formulas::{Encoder, FormulaSize};
use crate::sat::cnf::{Block, Formula, Lit};
use crate::sat::error::Result;
use crate::sat::search::meaning::Meaning;
use crate::sat::search::scheme::{Choice, Scheme};

pub(super) const ENCODING: &str = "clauses";

pub(super) fn encoder(clauses: &Clauses) -> Encoder<'_> {
    Encoder {
        name: ENCODING,
        obstacle: None,
        is_self_contained: true,
        size: FormulaSize {
            variables: clauses.numbers.len() as f64,
            clauses: clauses.cnf.len() as f64,
        },
        scheme: Box::new(move |_| Ok(Box::new(clauses))),
    }
}

impl Scheme for &Clauses {
    fn own(&self) -> Block {
        Block::leading(self.shown)
    }

    fn name(&self, index: usize) -> String {
        format!("variable({})", self.numbers[index])
    }

    fn meaning(&self, index: usize) -> Option<Meaning> {
        self.numbers.get(index).map(|&number| Meaning::numbered(number as usize))
    }

    fn constrain(&self, formula: &mut Formula) -> Result {
        formula.block(self.numbers.len() - self.shown);
        self.cnf.iter().try_for_each(|clause| formula.clause(clause.iter().copied()))
    }

    fn solutions(&self, choice: &[Lit]) -> Vec<Vec<u32>> {
        vec![
            self.own()
                .iter()
                .map(|lit| (lit ^ choice.binary_search(&lit).is_err()).code() as u32)
                .collect(),
        ]
    }

    fn choice(&self, items: &[u32]) -> Option<Choice> {
        let fits = items.iter().map(|&item| item as usize / 2).eq(0..self.shown);
        fits.then(|| self.own().iter().filter(|lit| items[lit.index()].is_multiple_of(2)).collect())
    }
}
