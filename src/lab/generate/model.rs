//! One seeded model of random puzzles, and its files.

use itertools::Itertools;

use super::error::GenerateError;
use crate::board::quoted;
use crate::instance::random::{Draws, Extent, MOST_DRAWN};
use crate::instance::words::SizeRange;
use crate::instance::{BuildError, Generator, Kind};

/// Random puzzles of one kind, size, parameter and seed. Each has a K and a number.
#[derive(Clone, Debug)]
pub struct Model {
    kind: &'static str,
    pub(super) generator: &'static Generator,
    pub(super) extent: Extent,
    seed: u64,
}

impl Model {
    /// The model of one of the kind's [`generators`](Kind::generators).
    pub fn new(kind: &Kind, size: &str, parameter: &str, seed: u64) -> Result<Self, GenerateError> {
        let stray = || {
            let names = kind.generators.iter().map(|other| format!("--{}", other.parameter));
            let allowed = names.pad_using(1, |_| "no random model".to_owned()).join(", ");
            BuildError::Stray { option: parameter.to_owned(), kind: kind.name, allowed }
        };
        let generator = kind.generators.iter().find(|generator| generator.parameter == parameter);
        let generator = generator.ok_or_else(stray)?;
        if SizeRange::parse(size).is_some() {
            return Err(BuildError::OneSize(quoted(size)).into());
        }
        let extent = (generator.extent)(size).map_err(BuildError::from)?;
        Ok(Model { kind: kind.name, generator, extent, seed })
    }

    /// The file of the puzzle with this K and number. It is the same on every platform and in every release.
    pub fn text(&self, value: u64, number: u32) -> Result<String, GenerateError> {
        self.allow(value)?;
        let &Generator { parameter, comment, draw, .. } = self.generator;
        let (model, seed) = (self.label(), self.seed);
        let mut draws = Draws::of(&format!("{model} {parameter} {value} {seed} {number}"));
        let Some(puzzle) = draw(&self.extent, value, &mut draws) else {
            return Err(GenerateError::DeadEnd { model, parameter, value });
        };
        let options = format!("--{parameter} {value} --seed {seed} --first {number}");
        Ok(format!("{comment} puzzlelab generate {model} {options}\n{puzzle}"))
    }

    /// The name of that file. Numbers are padded to the greatest that can occur, so names sort by them.
    pub(super) fn file_name(&self, value: u64, number: u32) -> String {
        let Model { kind, generator: Generator { parameter, extension, .. }, extent, seed } = self;
        let (size, width) = (&extent.label, extent.most.min(MOST_DRAWN).to_string().len());
        format!("{kind}-{size}-{parameter}-{value:0width$}-seed{seed}-{number:06}.{extension}")
    }

    /// Fails if K is more than the size has room for, or is past the limit.
    pub(super) fn allow(&self, value: u64) -> Result<(), GenerateError> {
        let (parameter, most) = (self.generator.parameter, self.extent.most);
        if value > most {
            Err(GenerateError::NoRoom { model: self.label(), parameter, value, most })
        } else if value > MOST_DRAWN {
            Err(GenerateError::TooMany { things: format!("for --{parameter}"), limit: MOST_DRAWN })
        } else {
            Ok(())
        }
    }

    fn label(&self) -> String {
        format!("{} {}", self.kind, self.extent.label)
    }
}
