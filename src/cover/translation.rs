//! From a puzzle to its model, and between covers and solutions.

use num_bigint::BigUint;

use super::model::{Model, Part};
use crate::instance::dimensions::Dimensions;

/// A solution holds the value of each place. Where it is a [set](Translation::is_set), it lists
/// the places of its parts instead, in increasing order.
pub(crate) trait Translation: Dimensions {
    /// The model, which has one cover for each solution.
    fn model(&self) -> Model;

    /// About how many items the options of the model have in all, without building it.
    fn entries(&self) -> u64;

    /// The options that every solution has.
    fn givens(&self) -> Vec<u32> {
        Vec::new()
    }

    /// Options that break a symmetry.
    fn anchor(&self) -> Option<Anchor> {
        None
    }

    /// The symmetries that `--break-symmetry` breaks. Each keeps a solution in its class.
    fn part_symmetries(&self) -> Vec<PartSymmetry<'_>> {
        Vec::new()
    }

    /// The options with the first `parts` numbers, in the order in which it reads them.
    fn option_order(&self, parts: u32) -> Vec<u32> {
        (0..parts).collect()
    }

    /// A model with one cover for each class of solutions, if that is quicker than filtering them.
    fn class_model(&self) -> Option<Model> {
        None
    }

    fn is_set(&self) -> bool {
        false
    }

    /// Puts the parts of a cover together. The solution need not be in its printed form.
    fn assemble(&self, parts: &mut dyn Iterator<Item = Part>, solution: &mut Vec<u32>) {
        solution.clear();
        if self.is_set() {
            solution.extend(parts.flat_map(|part| part.places));
            return solution.sort_unstable();
        }
        solution.resize(self.solution_len(), 0);
        for Part { value, places } in parts {
            places.iter().for_each(|&place| solution[place as usize] = value);
        }
    }

    /// Visits the parts of a list that is as long as a solution, and may hold any numbers.
    fn take_apart(&self, solution: &[u32], visit: &mut dyn FnMut(Part)) {
        for (index, &item) in (0..).zip(solution) {
            let (value, place) = if self.is_set() { (0, item) } else { (item, index) };
            visit(Part { value, places: &[place] });
        }
    }

    /// A part in a sentence: `5 in r1c2`.
    fn phrase(&self, part: Part) -> String;

    /// The variables of a formula, of which each says that a solution has one part.
    fn variables(&self) -> Variables;

    /// What stands between the brackets in the name of a part's variable: `r1c2,5`.
    fn arguments(&self, part: Part) -> String;

    /// What words such as `row` or `n` stand for in a formula for the number of that variable.
    fn fields(&self, _part: Part) -> Vec<(&'static str, u32)> {
        Vec::new()
    }
}

/// Gives the value and the places of a part's image.
pub(crate) type PartSymmetry<'a> = Box<dyn Fn(Part) -> (u32, Vec<u32>) + 'a>;

/// The symmetry that moves each place to its `image`.
pub(crate) fn moving<'a>(image: impl Fn(u32) -> u32 + 'a) -> PartSymmetry<'a> {
    Box::new(move |part| (part.value, part.places.iter().map(|&place| image(place)).collect()))
}

/// For each two neighbours among `values` values, the symmetry that exchanges them.
pub(crate) fn renamings<'a>(values: u32) -> impl Iterator<Item = PartSymmetry<'a>> {
    (1..values)
        .map(|at| Box::new(move |part: Part| (swapped(part.value, at), part.places.to_vec())) as _)
}

/// What becomes of `number` if `at` and the number before it are exchanged.
pub(crate) fn swapped(number: u32, at: u32) -> u32 {
    number + u32::from(number + 1 == at) - u32::from(number == at)
}

/// Options such that some symmetry takes each solution to one that has them all.
pub(crate) struct Anchor {
    pub options: Vec<u32>,
    /// How many solutions each of those stands for.
    pub multiple: BigUint,
    /// Why they may be fixed.
    pub reason: &'static str,
}

/// The form of a puzzle's variables, such as `digit(CELL,DIGIT)`, and the usual sets of coordinates
/// that tell them apart, as formulas that count from 0.
pub(crate) type Variables = (&'static str, &'static [&'static [&'static str]]);
