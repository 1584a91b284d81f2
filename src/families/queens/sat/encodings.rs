//! The four encodings of queens: their names, their sizes and the default.

use super::scheme::QueensScheme;
use crate::families::queens::puzzle::Queens;
use crate::instance::formulas::{Encoder, FormulaSize, Formulas};
use crate::sat::cnf::cardinality::{AtMostOne, product_size};

/// The largest board whose default is `pairwise`. The measurements are in `encodings/`.
const PAIRWISE_UP_TO: u32 = 32;

impl Formulas for Queens {
    fn encoders(&self) -> Vec<Encoder<'_>> {
        let encoder = |way: AtMostOne| Encoder {
            name: way.name(),
            obstacle: None,
            is_self_contained: true,
            size: size(self, way),
            scheme: Box::new(move |_| Ok(Box::new(QueensScheme { queens: self, way }))),
        };
        AtMostOne::ALL.map(encoder).into()
    }

    fn solving_encoding(&self) -> &'static str {
        if self.size() <= PAIRWISE_UP_TO { AtMostOne::Pairwise } else { AtMostOne::Product }.name()
    }

    fn stored_word(&self, column: u32) -> String {
        (column + 1).to_string()
    }

    fn parse_stored_word(&self, word: &str) -> Option<u32> {
        word.parse::<u32>().ok()?.checked_sub(1)
    }
}

/// The leading terms of the counts in `encodings/queens.md`.
fn size(queens: &Queens, way: AtMostOne) -> FormulaSize {
    let (n, blocked) = (f64::from(queens.size()), queens.blocked().len() as f64);
    let open = n * n - blocked;
    // Each open square lies on four lines, which are on average 5/6 as long as a row.
    let (in_lines, length) = (4.0 * open, 5.0 / 6.0 * open / n);
    let (auxiliary, clauses) = match way {
        AtMostOne::Pairwise => (0.0, length / 2.0),
        AtMostOne::Sequential => (1.0, 4.0),
        AtMostOne::Commander => (0.5, 3.5),
        AtMostOne::Product => product_size(length),
    };
    FormulaSize { variables: n * n + in_lines * auxiliary, clauses: blocked + in_lines * clauses }
}
