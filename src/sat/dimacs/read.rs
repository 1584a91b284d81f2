//! Reading plain DIMACS CNF: the `p cnf` line and the clauses.

use crate::board::quoted;
use crate::run::Budget;
use crate::sat::cnf::{Cnf, Lit};
use crate::sat::error::{Error, Result};

/// The most variables that a file may declare.
pub(crate) const MAX_VARIABLES: usize = 1 << 27;

/// The number of variables, and the clauses. Comments are passed over.
pub(crate) fn read_cnf(text: &str, budget: &Budget) -> Result<(usize, Cnf)> {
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

/// Reads `x1`, `-x1` or `~x1`, as OPB names a literal, or `None` for any other word.
pub(crate) fn named_literal(
    word: &str,
    variables: usize,
) -> std::result::Result<Option<Lit>, String> {
    let name = word.strip_prefix(['-', '~']).unwrap_or(word);
    match name.strip_prefix('x').filter(|number| number.starts_with(|c: char| c.is_ascii_digit())) {
        Some(number) => Ok(literal(number, variables)?.map(|lit| lit ^ (name.len() < word.len()))),
        None => Ok(None),
    }
}
