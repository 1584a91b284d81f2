//! How a solution in someone's file is judged, in that file's own terms.

use super::fault::Fault;
use crate::board::Symmetry;
use crate::format::solutions::{Defect, Entry, Layout};

/// Gives the first faults of a solution, up to a number.
pub(crate) type Faults<'a> = &'a mut dyn FnMut(&[u32], usize) -> Vec<Fault>;

/// What `verify` needs of a puzzle.
pub(crate) trait Marking {
    /// How other people write its solutions.
    fn layout(&self) -> Layout<'_>;

    /// The rules that `entry` breaks, each at its line. The file's numbers count from `base`.
    fn broken_rules(&self, entry: &Entry, _base: u32, faults: Faults) -> Vec<Defect> {
        let faults =
            if entry.damage > 0 { Vec::new() } else { faults(&entry.places, Entry::MOST_DEFECTS) };
        faults
            .iter()
            .map(|fault| Defect { line: entry.lines[0], reason: fault.to_string() })
            .collect()
    }

    /// What a valid solution is beyond that, if the family tells.
    fn traits(&self, _solution: &[u32]) -> Option<Traits> {
        None
    }

    /// A valid solution as a `line` whose numbers count from `base`, if it is made of such numbers.
    fn line_from(&self, _solution: &[u32], _base: u32) -> Option<String> {
        None
    }

    /// What two solutions may differ in and still be repeats, such as `symmetry`.
    fn repeats_up_to(&self, unique: bool) -> Option<&'static str> {
        unique.then_some("symmetry")
    }
}

/// What a valid tour is, whether or not its puzzle asks for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    /// Its last place is one move from its first.
    pub closed: bool,
    /// The symmetries of its drawing, if it is closed.
    pub symmetries: Vec<Symmetry>,
    /// All its rows have one sum, and all its columns.
    pub magic: bool,
}
