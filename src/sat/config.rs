//! The choice of an encoding and a solver, written `sat[:ENCODING][@SOLVER]`.

use std::fmt;

use super::encoding::Encoding;
use super::error::Error;
use super::puzzles::size;
use super::solver::listing_options;
use crate::puzzle::Puzzle;

/// How to put a puzzle to a SAT solver.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    /// The encoding, or `None` for [the puzzle's default](Encoding::for_solving).
    pub encoding: Option<Encoding>,
    /// The name or path of an outside solver, or `None` for the built-in varisat.
    pub program: Option<String>,
}

impl Config {
    /// Reads an engine's name, or returns `None` if it is not of the form `sat[:ENCODING][@SOLVER]`.
    pub fn parse(name: &str) -> Option<Result<Self, Error>> {
        fn split(text: &str, mark: char) -> (&str, Option<&str>) {
            text.split_once(mark).map_or((text, None), |(head, tail)| (head, Some(tail)))
        }
        let (head, solver) = split(name, '@');
        let (word, encoding) = split(head, ':');
        word.eq_ignore_ascii_case("sat").then(|| {
            if solver == Some("") {
                return Err(Error::NoSolver);
            }
            Ok(Config {
                encoding: encoding.map(str::parse).transpose()?,
                program: solver.filter(|s| !s.eq_ignore_ascii_case("varisat")).map(str::to_owned),
            })
        })
    }

    /// The encoding that `puzzle` gets.
    pub fn encoding_for(&self, puzzle: &Puzzle) -> Encoding {
        self.encoding.unwrap_or_else(|| Encoding::for_solving(puzzle))
    }

    /// Fails if the formula of `puzzle`, which the encoding must fit, would be too large.
    pub(crate) fn require_buildable(&self, puzzle: &Puzzle) -> Result<(), Error> {
        size::require_buildable(puzzle, self.encoding_for(puzzle))
    }

    /// The choice for finding every solution. An outside solver that can list all models by itself
    /// gets a self-contained formula, unless another was asked for.
    pub(crate) fn for_listing(&self, puzzle: &Puzzle) -> Self {
        let lists = self.program.as_deref().and_then(listing_options).is_some();
        let encoding = self.encoding.or(lists.then(|| Encoding::for_export(puzzle)));
        Config { encoding, program: self.program.clone() }
    }
}

impl fmt::Display for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("sat")?;
        self.encoding.iter().try_for_each(|encoding| write!(f, ":{encoding}"))?;
        self.program.iter().try_for_each(|program| write!(f, "@{program}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back() {
        let read = |name| Config::parse(name).unwrap().map(|config| config.to_string());
        for name in ["sat", "sat:edges", "sat@cadical", "sat:product@/opt/My:Solver@2"] {
            assert_eq!(read(name).unwrap(), name);
        }
        assert_eq!(read("SAT:Counter@Varisat").unwrap(), "sat:counter");
        assert!(matches!(read("sat:"), Err(Error::UnknownEncoding(_))));
        assert!(matches!(read("sat@"), Err(Error::NoSolver)));
        assert!(Config::parse("saturn").is_none());
    }
}
