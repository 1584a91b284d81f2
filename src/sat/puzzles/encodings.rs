//! From the name of an encoding to its scheme for one puzzle.

use itertools::Itertools;

use super::size::require_buildable;
use crate::families;
use crate::instance::Instance;
use crate::instance::formulas::Encoder;
use crate::puzzle::Puzzle;
use crate::run::Budget;
use crate::sat::config::{CADICAL, Config, Inside, Setup, parse_parts};
use crate::sat::encoding::Encoding;
use crate::sat::error::{Error, Result};
use crate::sat::search::scheme::Scheme;

/// The name of any family's encoding, from that name in any letter case.
pub(super) fn parse_name(name: &str) -> Result<&'static str> {
    let mut own = families::kinds().flat_map(|kind| kind.own_encodings).map(|&(own, _)| own);
    let found = own.find(|own| name.eq_ignore_ascii_case(own));
    found.map_or_else(|| name.parse().map(Encoding::name), Ok)
}

/// The encoder with this name, or else why it cannot express `puzzle`.
fn find<'a>(
    puzzle: &'a dyn Instance,
    name: &str,
) -> std::result::Result<Encoder<'a>, &'static str> {
    match puzzle.encoders().into_iter().find(|encoder| encoder.name == name) {
        Some(encoder) => encoder.obstacle.map_or(Ok(encoder), Err),
        None => Err(Encoding::named(name).map_or("is for other kinds of puzzle", Encoding::domain)),
    }
}

/// The encoder with this name. Fails, naming those that can, unless it can express `puzzle`.
pub(super) fn encoder<'a>(puzzle: &'a dyn Instance, name: &str) -> Result<Encoder<'a>> {
    find(puzzle, name).map_err(|obstacle| {
        let able = puzzle.encoders().into_iter().filter(|other| other.obstacle.is_none());
        Error::unfit(name, obstacle, able.map(|other| other.name).join(", "))
    })
}

/// Lays out the variables of an encoding for `puzzle`, unless it does not fit or is too large.
pub(crate) fn scheme<'a>(
    puzzle: &'a dyn Instance,
    name: &str,
    budget: &Budget,
) -> Result<Box<dyn Scheme + 'a>> {
    let encoder = encoder(puzzle, name)?;
    require_buildable(puzzle, &encoder)?;
    (encoder.scheme)(budget)
}

impl Setup {
    /// Reads an engine's name, or returns `None` if it is not of the form `sat[:ENCODING][@SOLVER]`,
    /// `dpll[:ENCODING]`, `cdcl[:ENCODING]` or `cadical[:ENCODING]`.
    pub fn parse(name: &str) -> Option<Result<Self>> {
        let found = Inside::ALL.iter().find_map(|&inside| {
            let parts = parse_parts(name, inside, parse_name)?;
            Some(parts.map(|(encoding, program)| Setup {
                encoding,
                program,
                inside,
                ..Setup::default()
            }))
        });
        let is_cadical = name.split([':', '@']).next()?.eq_ignore_ascii_case(CADICAL);
        found.or(is_cadical.then_some(Err(Error::NoCadical)))
    }

    /// The name of the encoding that `puzzle` gets. For `dpll` and `cdcl`, the default is that of an export.
    pub fn encoding_for(&self, puzzle: &dyn Instance) -> &'static str {
        self.encoding.unwrap_or_else(|| match self.taught() {
            Some(_) => puzzle.export_encoding(),
            None => puzzle.solving_encoding(),
        })
    }

    /// Why the encoding cannot express `puzzle`, as the end of a sentence that begins "it …".
    pub(crate) fn obstacle(&self, puzzle: &dyn Instance) -> Option<&'static str> {
        find(puzzle, self.encoding_for(puzzle)).err()
    }

    /// Fails if the encoding does not fit `puzzle`, or its formula would be too large.
    pub(crate) fn require_buildable(&self, puzzle: &dyn Instance) -> Result {
        require_buildable(puzzle, &encoder(puzzle, self.encoding_for(puzzle))?)
    }

    /// The choice for finding every solution. A solver that can list all models by itself gets a
    /// self-contained formula, unless another was asked for.
    pub(crate) fn for_listing(self, puzzle: &dyn Instance) -> Self {
        let self_contained = self.capabilities().lists_models.then(|| puzzle.export_encoding());
        Setup { encoding: self.encoding.or(self_contained), ..self }
    }
}

impl Config {
    /// The encoding that `puzzle` gets.
    pub fn encoding_for(&self, puzzle: &Puzzle) -> Encoding {
        self.encoding.unwrap_or_else(|| Encoding::for_solving(puzzle))
    }
}

impl Encoding {
    /// The encodings that can express `puzzle`.
    pub fn fitting(puzzle: &Puzzle) -> impl Iterator<Item = Encoding> {
        Encoding::ALL.into_iter().filter(|encoding| encoding.obstacle(puzzle).is_none())
    }

    /// The default of the `sat` engine.
    pub fn for_solving(puzzle: &Puzzle) -> Self {
        released(puzzle.instance().solving_encoding())
    }

    /// The default of an export, which must be self-contained.
    pub fn for_export(puzzle: &Puzzle) -> Self {
        released(puzzle.instance().export_encoding())
    }

    /// Why this encoding cannot express `puzzle`, as the end of a sentence that begins "it …".
    pub fn obstacle(self, puzzle: &Puzzle) -> Option<&'static str> {
        find(puzzle.instance(), self.name()).err()
    }
}

fn released(default: &str) -> Encoding {
    Encoding::named(default).expect("the defaults of queens and tours are released encodings")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoder_can_be_named_and_the_defaults_fit() {
        for example in families::kinds().flat_map(|kind| kind.examples) {
            let puzzle = &*families::parse(example).unwrap();
            for Encoder { name, .. } in puzzle.encoders() {
                assert_eq!(parse_name(&name.to_uppercase()).unwrap(), name, "{example}");
            }
            assert!(find(puzzle, puzzle.solving_encoding()).is_ok(), "{example}");
            assert!(find(puzzle, puzzle.export_encoding()).unwrap().is_self_contained, "{example}");
        }
    }

    #[test]
    fn no_scheme_has_a_choice_for_what_has_the_wrong_shape() {
        let budget = Budget::default();
        for example in families::kinds().flat_map(|kind| kind.examples) {
            let puzzle = &*families::parse(example).unwrap();
            for encoder in puzzle.encoders().iter().filter(|encoder| encoder.obstacle.is_none()) {
                let scheme = (encoder.scheme)(&budget).unwrap();
                for wrong in [vec![u32::MAX; puzzle.solution_len()], vec![0; 100_000]] {
                    assert_eq!(scheme.choice(&wrong), None, "{example}: {}", encoder.name);
                }
            }
        }
    }
}
