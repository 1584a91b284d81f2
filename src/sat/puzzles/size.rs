//! The limit on the size of a formula.

use itertools::Itertools;

use crate::instance::Instance;
use crate::instance::formulas::{Encoder, FormulaSize};
use crate::sat::error::{Error, Result};

/// The most clauses that a formula may have, by its estimate.
pub const MAX_CLAUSES: u64 = 50_000_000;

/// What a clause costs in the lab's copy and in varisat's together, with its share of the variables.
const BYTES_A_CLAUSE: f64 = 100.0;

/// The memory that solving takes at the start.
pub(super) fn bytes(size: FormulaSize) -> u64 {
    (size.clauses * BYTES_A_CLAUSE) as u64
}

fn is_buildable(size: FormulaSize) -> bool {
    size.clauses <= MAX_CLAUSES as f64
}

/// Fails, with the estimate and a smaller encoding, if the formula would be too large.
pub(super) fn require_buildable(puzzle: &dyn Instance, encoder: &Encoder) -> Result {
    let FormulaSize { variables, clauses } = encoder.size;
    if is_buildable(encoder.size) {
        return Ok(());
    }
    let smallest = (puzzle.encoders().into_iter())
        .filter(|other| other.obstacle.is_none() && other.size.clauses < clauses)
        .sorted_by(|a, b| a.size.clauses.total_cmp(&b.size.clauses))
        .min_by_key(|other| (!is_buildable(other.size), !other.is_self_contained));
    let advice = match smallest {
        Some(Encoder { name, size, .. }) if is_buildable(size) => {
            format!("try the encoding '{name}', with about {}", rounded(size.clauses))
        }
        Some(Encoder { name, size, .. }) => format!(
            "even '{name}' would have about {}, so try --engine auto",
            rounded(size.clauses)
        ),
        None => "no encoding is smaller, so try --engine auto".to_owned(),
    };
    let sizes = [variables, clauses, MAX_CLAUSES as f64].map(rounded);
    Err(Error::too_large(encoder.name, sizes, advice))
}

/// A large number in a few characters, such as `1.7 billion`.
fn rounded(number: f64) -> String {
    let scales = [(1e12, "trillion"), (1e9, "billion"), (1e6, "million"), (1e3, "thousand")];
    match scales.into_iter().find(|(scale, _)| number >= *scale) {
        Some(_) if number >= 1e15 => format!("{number:.1e}"),
        Some((scale, word)) if number >= 10.0 * scale => format!("{:.0} {word}", number / scale),
        Some((scale, word)) => format!("{:.1} {word}", number / scale),
        None => format!("{number:.0}"),
    }
}
