//! Exports: DIMACS CNF or OPB under the lab's own header, which names the puzzle.
//!
//! ```text
//! c puzzlelab format 1
//! c puzzle queens 4
//! c encoding pairwise
//! c varname 1 queen(a4)       one line for each of the puzzle's own variables
//! c p show 1 2 … 16 0         the same variables, for model counters
//! p cnf 16 84
//! ```
//!
//! An OPB file has the same comments, after `*` and below its own header.
//!
//! The counts in a header must be exact, so a formula is generated twice: to count it, then to write it.

use std::io::Write;
use std::sync::Arc;

use itertools::Itertools;

use super::encodings::{encoder, parse_name, scheme};
use super::symmetry::constrain;
use crate::board::{PuzzleError, quoted};
use crate::families;
use crate::instance::{AsInstance, Instance};
use crate::puzzle::Puzzle;
use crate::run::{Budget, Stats};
use crate::sat::cnf::{Cnf, Formula, Sink};
use crate::sat::dimacs::comment::{Mark, WIDTH, marked_comments};
use crate::sat::dimacs::read::read_cnf;
use crate::sat::dimacs::write::Writer;
use crate::sat::encoding::Encoding;
use crate::sat::error::{Error, Result};
use crate::sat::opb;
use crate::sat::opb::read::{Constraints, read_opb, telling_line};
use crate::sat::search::scheme::Scheme;

/// The version of the comments and of the variable numbering that this release writes.
pub const FORMAT_VERSION: u32 = 1;

/// Reads a puzzle from its words in a file.
pub(super) type ParsePuzzle<P> = fn(&str) -> std::result::Result<P, PuzzleError>;

/// Writes `puzzle` as DIMACS CNF with exactly one model for each solution, and returns its size.
///
/// The same arguments always give the same bytes, and the formula is never held in memory.
pub fn encode(
    puzzle: &Puzzle,
    encoding: Encoding,
    out: &mut dyn Write,
    budget: &Budget,
) -> Result<Stats> {
    encode_instance(puzzle.instance(), Some(encoding.name()), false, out, budget)
        .map(|(_, size)| size)
}

/// As [`encode`], for a puzzle of any family, in the encoding with this name or else in its
/// default one. Also returns the name.
///
/// With `breaks_symmetry`, only some solutions have a model: at least one of each class.
pub fn encode_instance(
    puzzle: &dyn Instance,
    encoding: Option<&str>,
    breaks_symmetry: bool,
    out: &mut dyn Write,
    budget: &Budget,
) -> Result<(&'static str, Stats)> {
    let encoding = exportable(puzzle, encoding)?;
    let scheme = scheme(puzzle, encoding, budget)?;
    let build = |formula: &mut Formula| constrain(formula, puzzle, &*scheme, breaks_symmetry);
    let size = write(out, puzzle, encoding, &*scheme, budget, build)?;
    Ok((encoding, size))
}

/// As [`encode_instance`], but as the pseudo-Boolean constraints of an OPB file.
///
/// The puzzle's own variables have the same numbers. What an encoding says about a sum is one or
/// two linear constraints, and any other clause is one. The size counts constraints as `clauses`.
pub fn encode_opb(
    puzzle: &dyn Instance,
    encoding: Option<&str>,
    breaks_symmetry: bool,
    out: &mut dyn Write,
    budget: &Budget,
) -> Result<(&'static str, Stats)> {
    let encoding = exportable(puzzle, encoding)?;
    let scheme = &*scheme(puzzle, encoding, budget)?;
    let mut build = |formula: &mut Formula| constrain(formula, puzzle, scheme, breaks_symmetry);
    let (variables, constraints) = fill(&mut opb::write::DryRun, scheme, budget, &mut build)?;
    let mut file = opb::write::Writer::new(out);
    file.header(variables, constraints)?;
    describe(&mut file, puzzle, encoding, scheme, budget)?;
    Ok((encoding, stats(fill(&mut file, scheme, budget, &mut build)?)))
}

/// The names of the encodings in which `puzzle` can be exported, the default first.
pub fn export_encodings(puzzle: &dyn Instance) -> Vec<&'static str> {
    let names = puzzle.encoders().into_iter().map(|encoder| encoder.name);
    let able = names.filter(|name| exportable(puzzle, Some(name)).is_ok());
    able.sorted_by_key(|&name| name != puzzle.export_encoding()).collect()
}

/// The encoding with this name, or else the default one. Fails unless it is self-contained.
pub(crate) fn exportable(puzzle: &dyn Instance, name: Option<&str>) -> Result<&'static str> {
    let encoding = name.map_or(Ok(puzzle.export_encoding()), parse_name)?;
    match encoder(puzzle, encoding)?.is_self_contained {
        true => Ok(encoding),
        false => Err(Error::not_self_contained(encoding, puzzle.export_encoding())),
    }
}

/// Writes the comments, the header, and the clauses that `build` makes.
pub(super) fn write(
    out: &mut dyn Write,
    puzzle: &dyn Instance,
    encoding: &str,
    scheme: &dyn Scheme,
    budget: &Budget,
    mut build: impl FnMut(&mut Formula) -> Result,
) -> Result<Stats> {
    let (variables, clauses) = fill(&mut (), scheme, budget, &mut build)?;
    let mut file = Writer(out);
    describe(&mut file, puzzle, encoding, scheme, budget)?;
    file.header(variables, clauses)?;
    fill(&mut file, scheme, budget, &mut build).map(stats)
}

/// Hands `sink` what `build` makes, and returns the numbers of variables and clauses.
fn fill(
    sink: &mut dyn Sink,
    scheme: &dyn Scheme,
    budget: &Budget,
    build: &mut dyn FnMut(&mut Formula) -> Result,
) -> Result<(usize, u64)> {
    let mut formula = Formula::new(scheme.own().len(), sink, budget);
    build(&mut formula)?;
    Ok((formula.variables, formula.clauses))
}

fn stats((variables, clauses): (usize, u64)) -> Stats {
    Stats { variables: Some(variables as u64), clauses: Some(clauses), ..Stats::default() }
}

/// Writes the comments that name the puzzle and its variables.
fn describe(
    file: &mut dyn Sink,
    puzzle: &dyn Instance,
    encoding: &str,
    scheme: &dyn Scheme,
    budget: &Budget,
) -> Result {
    let own = scheme.own().len();
    file.comment(&format_args!("puzzlelab format {FORMAT_VERSION}"))?;
    file.comment(&format_args!("puzzle {}", puzzle.to_text()))?;
    file.comment(&format_args!("encoding {encoding}"))?;
    for index in 0..own {
        budget.poll(index as u64)?;
        file.comment(&format_args!("varname {} {}", index + 1, scheme.name(index)))?;
    }
    // CryptoMiniSat aborts on a second projection line, and drat-trim on a long one. With one model
    // for each solution, a counter needs none.
    let projection = format!("p show {}", (1..=own.min(WIDTH)).chain([0]).join(" "));
    if projection.len() <= WIDTH {
        file.comment(&projection)?;
    }
    Ok(())
}

/// A formula that the lab wrote, read back.
#[derive(Clone, Debug)]
pub struct Export<P = Puzzle> {
    pub(super) puzzle: P,
    encoding: &'static str,
    pub(super) variables: usize,
    /// The clauses of a DIMACS file.
    pub(super) cnf: Cnf,
    /// The constraints of an OPB file.
    pub(super) linear: Constraints,
}

impl Export {
    /// Reads the text of a DIMACS or OPB file. Its clauses may have been changed since the lab wrote it.
    pub fn parse(text: &str, budget: &Budget) -> Result<Self> {
        Export::read(text, str::parse, released_name, budget)
    }

    /// The puzzle that the formula states.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its encoding.
    pub fn encoding(&self) -> Encoding {
        Encoding::named(self.encoding).expect("`parse` takes no other encoding")
    }
}

fn released_name(name: &str) -> Result<&'static str> {
    name.parse().map(Encoding::name)
}

impl Export<Arc<dyn Instance>> {
    /// As [`Export::parse`], for a puzzle of any family.
    pub fn parse_any(text: &str, budget: &Budget) -> Result<Self> {
        Export::read(text, families::parse, parse_name, budget)
    }
}

impl<P: AsInstance> Export<P> {
    /// The puzzle that the formula states.
    pub fn instance(&self) -> &dyn Instance {
        self.puzzle.instance()
    }

    /// The name of its encoding.
    pub fn encoding_name(&self) -> &'static str {
        self.encoding
    }

    pub(super) fn read(
        text: &str,
        parse_puzzle: ParsePuzzle<P>,
        parse_encoding: fn(&str) -> Result<&'static str>,
        budget: &Budget,
    ) -> Result<Self> {
        let mark = if telling_line(text).is_some() { Mark::Opb } else { Mark::Dimacs };
        let field = |name: &str| {
            let found = marked_comments(text, mark).find(|&(_, keyword, _)| keyword == name);
            found.map(|(line, _, value)| (line, value)).ok_or_else(|| {
                Error::Unusable(format!(
                    "it has no '{} {name}' line: give a formula that 'puzzlelab encode' wrote, \
                     with its comments",
                    mark.sign()
                ))
            })
        };
        let (line, version) = field("puzzlelab")?;
        if !version.split_whitespace().eq(["format", &FORMAT_VERSION.to_string()]) {
            let known = format!("this release reads format {FORMAT_VERSION}");
            return Err(Error::at(line)(format!("it has {}, but {known}", quoted(&version))));
        }
        let (line, words) = field("puzzle")?;
        let puzzle = parse_puzzle(&words).map_err(Error::at(line))?;
        let (line, name) = field("encoding")?;
        let encoding = parse_encoding(&name).map_err(Error::at(line))?;
        let (mut cnf, mut linear) = Default::default();
        let variables;
        match mark {
            Mark::Dimacs => (variables, cnf) = read_cnf(text, budget)?,
            Mark::Opb => (variables, linear) = read_opb(text, budget)?,
        }
        Ok(Export { puzzle, encoding, variables, cnf, linear })
    }
}
