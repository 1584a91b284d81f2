//! The choice of an encoding and a solver, written `sat[:ENCODING][@SOLVER]` or, where the solver
//! is an engine of its own, as in `cdcl[:ENCODING]`.

use std::fmt;
use std::str::FromStr;

use super::encoding::Encoding;
use super::error::{Error, Result};
use super::solver::backend::{Algorithm, Backend};
use super::solver::builtin;
use super::solver::interface::Capabilities;
use super::solver::named::NamedSolver;
use super::solver::program::Program;
use crate::os::Template;

/// The engine that only a build with the cargo feature of this name has.
pub(crate) const CADICAL: &str = "cadical";

/// How to put a puzzle to a SAT solver.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    /// The encoding, or `None` for [the puzzle's default](Encoding::for_solving).
    pub encoding: Option<Encoding>,
    /// The name or path of an outside solver, or `None` for the built-in varisat.
    pub program: Option<String>,
}

/// As [`Config`], with an encoding of any family, and any solver.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The name of the encoding, or `None` for the puzzle's default.
    pub encoding: Option<&'static str>,
    /// The name or path of an outside solver, or `None` for one that runs in this process.
    pub program: Option<String>,
    /// Whether the formula gets lex-leader clauses. A list or a count still has every solution.
    pub breaks_symmetry: bool,
    /// The command that `program` is the name of, if a user has defined it.
    pub(crate) command: Option<Template>,
    /// The solver where there is no `program`.
    pub(crate) inside: Inside,
}

/// A solver that runs in this process.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Inside {
    #[default]
    Varisat,
    Taught(Algorithm),
    #[cfg(feature = "cadical")]
    Cadical,
}

impl Inside {
    /// Those of this build.
    pub const ALL: &[Inside] = &[
        Inside::Varisat,
        Inside::Taught(Algorithm::Dpll),
        Inside::Taught(Algorithm::Cdcl),
        #[cfg(feature = "cadical")]
        Inside::Cadical,
    ];

    /// The name of its engine.
    pub fn engine(self) -> &'static str {
        match self {
            Inside::Varisat => "sat",
            Inside::Taught(algorithm) => algorithm.name(),
            #[cfg(feature = "cadical")]
            Inside::Cadical => CADICAL,
        }
    }
}

impl Config {
    /// Reads an engine's name, or returns `None` if it is not of the form `sat[:ENCODING][@SOLVER]`.
    pub fn parse(name: &str) -> Option<Result<Self>> {
        let parts = parse_parts(name, Inside::Varisat, Encoding::from_str)?;
        Some(parts.map(|(encoding, program)| Config { encoding, program }))
    }
}

impl Setup {
    /// What the solver can do.
    pub fn capabilities(&self) -> Capabilities {
        self.backend().capabilities()
    }

    /// The same choice, run by the command of the one of `solvers` that it names, if any.
    pub fn with_solvers(self, solvers: &[NamedSolver]) -> Self {
        let named = solvers.iter().find(|solver| self.program.as_deref() == Some(solver.name()));
        Setup { command: named.map(|solver| solver.command.clone()).or(self.command), ..self }
    }

    pub(crate) fn backend(&self) -> Backend<'_> {
        match (&self.program, self.inside) {
            (Some(name), _) => Backend::Outside(Program { name, command: self.command.as_ref() }),
            (None, Inside::Varisat) => Backend::Builtin,
            (None, Inside::Taught(algorithm)) => Backend::Taught(algorithm),
            #[cfg(feature = "cadical")]
            (None, Inside::Cadical) => Backend::Cadical,
        }
    }

    /// The algorithm, if the solver is one of those that show their steps.
    pub(crate) fn taught(&self) -> Option<Algorithm> {
        if let Backend::Taught(algorithm) = self.backend() { Some(algorithm) } else { None }
    }

    /// The same choice as a `Config`, if that can hold its encoding and its solver.
    pub(crate) fn to_config(&self) -> Option<Config> {
        let encoding = self.encoding.map(str::parse).transpose().ok()?;
        let fits =
            self.command.is_none() && self.inside == Inside::Varisat && !self.breaks_symmetry;
        fits.then(|| Config { encoding, program: self.program.clone() })
    }
}

/// The encoding and the program in an engine's name, if that begins with the engine of `inside`.
pub(crate) fn parse_parts<E>(
    name: &str,
    inside: Inside,
    parse_encoding: fn(&str) -> Result<E>,
) -> Option<Result<(Option<E>, Option<String>)>> {
    fn split(text: &str, mark: char) -> (&str, Option<&str>) {
        text.split_once(mark).map_or((text, None), |(head, tail)| (head, Some(tail)))
    }
    let (head, solver) = split(name, '@');
    let (word, encoding) = split(head, ':');
    word.eq_ignore_ascii_case(inside.engine()).then(|| {
        if solver.is_some() && inside != Inside::Varisat {
            let engine = inside.engine();
            return Err(Error::Refused(format!(
                "'{engine}' is a solver itself: only 'sat' takes '@SOLVER'"
            )));
        } else if solver == Some("") {
            return Err(Error::NoSolver);
        }
        let program = solver.filter(|solver| !solver.eq_ignore_ascii_case(builtin::NAME));
        Ok((encoding.map(parse_encoding).transpose()?, program.map(str::to_owned)))
    })
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Encoding::named(name).ok_or_else(|| Error::UnknownEncoding(name.to_owned()))
    }
}

impl From<&Config> for Setup {
    fn from(config: &Config) -> Self {
        Setup {
            encoding: config.encoding.map(Encoding::name),
            program: config.program.clone(),
            ..Setup::default()
        }
    }
}

impl fmt::Display for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Setup::from(self).fmt(f)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.program.is_some() { "sat" } else { self.inside.engine() })?;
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
