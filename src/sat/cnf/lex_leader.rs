//! Lex-leader clauses, which break a symmetry.
//!
//! Read a model as a word of truth values, with true before false. The first word of each class
//! comes no later than any of its images, so clauses that ask for that keep it. They keep nothing
//! else if they name every symmetry. All symmetries must read the variables in one order.
//!
//! J. Crawford, M. Ginsberg, E. Luks and A. Roy, "Symmetry-Breaking Predicates for Search
//! Problems", KR 1996.

use hashbrown::HashSet;

use super::formula::{Formula, Lit};
use crate::sat::error::Result;

/// The word comes no later than its image. `pairs` has each variable with its image, in their order.
///
/// An auxiliary variable says that the two words are equal so far. It is defined in both directions,
/// so it adds no model.
pub(crate) fn lex_leader(
    formula: &mut Formula,
    pairs: impl IntoIterator<Item = (Lit, Lit)>,
) -> Result {
    let (mut compared, mut equal, mut previous) = (HashSet::new(), None, None);
    for (variable, image) in pairs {
        if variable == image || !compared.insert((variable.min(image), variable.max(image))) {
            continue;
        }
        if let Some((variable, image)) = previous.replace((variable, image)) {
            // The words differ here only if the variable is true and its image false.
            let (before, after): (Option<Lit>, _) = (equal, formula.fresh());
            let unless = before.map(|before| !before);
            formula.clause(unless.into_iter().chain([variable, after]))?;
            formula.clause(unless.into_iter().chain([!image, after]))?;
            formula.implies(after, [!variable, image])?;
            before.into_iter().try_for_each(|before| formula.implies(after, [before]))?;
            equal = Some(after);
        }
        formula.clause(equal.map(|equal| !equal).into_iter().chain([variable, !image]))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::super::testing::truth_table;
    use super::*;

    #[test]
    fn a_word_has_one_model_if_it_comes_no_later_than_its_image_and_else_none() {
        for permutation in (0..5).permutations(5) {
            let table = truth_table(5, |formula, lits| {
                lex_leader(formula, (0..5).map(|at| (lits[at], lits[permutation[at]])))
            });
            for (bits, models) in table.into_iter().enumerate() {
                let value = |at: usize| bits >> at & 1;
                let leads = (0..5).map(value).ge(permutation.iter().copied().map(value));
                assert_eq!(models, usize::from(leads), "{permutation:?} {bits:05b}");
            }
        }
    }
}
