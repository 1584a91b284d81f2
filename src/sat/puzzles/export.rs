//! DIMACS CNF, with the puzzle in its comments.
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
//! The header's counts must be exact, so a formula is generated twice: to count it, then to write it.

use std::fmt::Display;
use std::io::{self, Write};

use itertools::Itertools;

use crate::puzzle::{Budget, Puzzle, Stats, quoted};
use crate::sat::cnf::{Cnf, Formula, Lit, Sink};
use crate::sat::dimacs::comment::{WIDTH, comments, write_comment};
use crate::sat::encoding::Encoding;
use crate::sat::error::{Error, Result};
use crate::sat::search::scheme::{Scheme, scheme};

/// The version of the comments and of the variable numbering that this release writes.
pub const FORMAT_VERSION: u32 = 1;

/// The most variables that a file may declare.
pub(crate) const MAX_VARIABLES: usize = 1 << 27;
const WRITING: &str = "cannot write the formula";

/// Writes `puzzle` as DIMACS CNF with exactly one model for each solution, and returns its size.
///
/// The same arguments always give the same bytes, and the formula is never held in memory.
pub fn encode(
    puzzle: &Puzzle,
    encoding: Encoding,
    out: &mut dyn Write,
    budget: &Budget,
) -> Result<Stats> {
    encoding.require_fit(puzzle)?;
    if !encoding.is_self_contained() {
        return Err(Error::NotSelfContained);
    }
    let scheme = scheme(puzzle, encoding, budget)?;
    write(out, puzzle, encoding, &*scheme, budget, |formula| scheme.constrain(formula))
}

/// Writes the comments, the header, and the clauses that `build` makes.
pub(crate) fn write(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    encoding: Encoding,
    scheme: &dyn Scheme,
    budget: &Budget,
    build: impl Fn(&mut Formula) -> Result,
) -> Result<Stats> {
    let (own, mut nowhere) = (scheme.own().len(), ());
    let mut dry_run = Formula::new(own, &mut nowhere, budget);
    build(&mut dry_run)?;
    let (variables, clauses) = (dry_run.variables as u64, dry_run.clauses);

    let mut file = Writer(out);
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
    writeln!(file.0, "p cnf {variables} {clauses}").map_err(Error::io(WRITING))?;
    build(&mut Formula::new(own, &mut file, budget))?;
    Ok(Stats { variables: Some(variables), clauses: Some(clauses), ..Stats::default() })
}

struct Writer<'a>(&'a mut dyn Write);

impl Sink for Writer<'_> {
    fn add(&mut self, clause: &[Lit]) -> Result {
        write_clause(self.0, clause).map_err(Error::io(WRITING))
    }

    fn comment(&mut self, text: &dyn Display) -> Result {
        write_comment(self.0, &text.to_string()).map_err(Error::io(WRITING))
    }
}

/// Writes the literals of a clause, then `0` and the end of the line.
pub(crate) fn write_clause(out: &mut dyn Write, clause: &[Lit]) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for lit in clause {
        out.write_all(digits.format(lit.to_dimacs()).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(b"0\n")
}

/// Reads a literal of one of the first `variables`, or `None` for the `0` that ends a list.
pub(crate) fn literal(word: &str, variables: usize) -> std::result::Result<Option<Lit>, String> {
    match word.parse::<isize>() {
        Ok(0) => Ok(None),
        Ok(number) if number.unsigned_abs() <= variables => Ok(Some(Lit::from_dimacs(number))),
        Ok(number) => Err(format!(
            "variable {} belongs to another formula, as this one has {variables}",
            number.unsigned_abs()
        )),
        Err(_) => Err(format!("{} is no literal", quoted(word))),
    }
}

/// A formula that the lab wrote, read back.
#[derive(Clone, Debug)]
pub struct Export {
    puzzle: Puzzle,
    encoding: Encoding,
    pub(crate) variables: usize,
    pub(crate) cnf: Cnf,
}

impl Export {
    /// Reads the text of a file. Its clauses may have been changed since the lab wrote it.
    pub fn parse(text: &str, budget: &Budget) -> Result<Self> {
        let field = |name: &str| {
            let found = comments(text).find(|&(_, keyword, _)| keyword == name);
            found.map(|(line, _, value)| (line, value)).ok_or_else(|| {
                Error::Unusable(format!(
                    "it has no 'c {name}' line: give a formula that 'puzzlelab encode' wrote, \
                     with its comments"
                ))
            })
        };
        let (line, version) = field("puzzlelab")?;
        if !version.split_whitespace().eq(["format", &FORMAT_VERSION.to_string()]) {
            let known = format!("this release reads format {FORMAT_VERSION}");
            return Err(Error::at(line)(format!("it has {}, but {known}", quoted(&version))));
        }
        let puzzle =
            field("puzzle").and_then(|(line, text)| text.parse().map_err(Error::at(line)))?;
        let encoding =
            field("encoding").and_then(|(line, text)| text.parse().map_err(Error::at(line)))?;
        let (variables, cnf) = read_clauses(text, budget)?;
        Ok(Export { puzzle, encoding, variables, cnf })
    }

    /// The puzzle that the formula states.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its encoding.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }
}

/// The number of variables, and the clauses.
fn read_clauses(text: &str, budget: &Budget) -> Result<(usize, Cnf)> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('c'));
    let no_header = || Error::Unusable("it is cut short: it has no 'p cnf' line".to_owned());
    let (number, header) = lines.next().ok_or_else(no_header)?;
    let (variables, clauses) = read_header(header).ok_or_else(|| {
        Error::at(number)(format!("{} is no header such as 'p cnf 64 744'", quoted(header)))
    })?;
    if variables > MAX_VARIABLES {
        return Err(Error::at(number)(format!("the limit is {MAX_VARIABLES} variables")));
    }

    let (mut cnf, mut clause) = (Cnf::default(), Vec::new());
    for (number, line) in lines {
        budget.poll(number)?;
        for word in line.split_whitespace() {
            match literal(word, variables).map_err(Error::at(number))? {
                Some(lit) => clause.push(lit),
                None => cnf.push(clause.drain(..)),
            }
        }
    }
    if cnf.len() != clauses || !clause.is_empty() {
        return Err(Error::Unusable(format!(
            "it is cut short or was edited: its header promises {clauses} clauses, and it holds {}{}",
            cnf.len(),
            if clause.is_empty() { "" } else { " and part of another" }
        )));
    }
    Ok((variables, cnf))
}

fn read_header(line: &str) -> Option<(usize, usize)> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["p", "cnf", variables, clauses] => variables.parse().ok().zip(clauses.parse().ok()),
        _ => None,
    }
}
