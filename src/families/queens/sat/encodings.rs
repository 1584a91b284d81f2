//! The four encodings of queens: their names, their sizes and the default.

use super::scheme::QueensScheme;
use crate::families::queens::puzzle::Queens;
use crate::instance::formulas::{Encoder, FormulaSize, Formulas};
use crate::sat::cnf::cardinality::AtMostOne;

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
        AtMostOne::default_for(self.size() as usize).name()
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
    let lines = 4.0 * 6.0 / 5.0 * n;
    let (auxiliary, clauses) = way.size(4.0 * open / lines);
    FormulaSize { variables: n * n + lines * auxiliary, clauses: blocked + lines * clauses }
}
