//! Anyone's DIMACS file. One that holds less than its header promises is refused, as it may be cut off.

use itertools::Itertools;

use super::puzzle::Clauses;
use crate::board::quoted;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Noted;
use crate::format::text::filled_lines;
use crate::sat::cnf::{Cnf, Lit};
use crate::sat::dimacs::comment::comments;
use crate::sat::dimacs::submission::Submission;

const MOST_VARIABLES: u64 = 5_000_000;

pub(super) fn read(text: &str) -> Result<Noted<Clauses>, ReadError> {
    let file = Submission::read(text)?;
    if let Some((line, _)) = filled_lines(text)
        .find(|(_, line)| line.starts_with("p "))
        .filter(|_| file.header.is_none())
    {
        return Err(ReadError::at(line, "it is the header of another format than 'p cnf'"));
    } else if file.is_unfinished && !text.ends_with('\n') {
        return Err(ReadError::at(
            file.line(file.len() - 1),
            "the last clause lacks its 0, and may be cut off",
        ));
    }
    let first = if file.len() > 0 { file.line(0) } else { 1 };
    let variables = file
        .declared
        .ok_or_else(|| ReadError::at(first, "its variables are names, and DIMACS takes numbers"))?;
    let beyond = |most: u64| {
        file.clauses().position(|clause| clause.iter().any(|literal| literal.unsigned_abs() > most))
    };
    if let Some((line, sizes)) = file.header {
        let [most, clauses] =
            sizes.ok_or_else(|| ReadError::at(line, "it is no header such as 'p cnf 64 744'"))?;
        if let Some(clause) = beyond(most) {
            return Err(ReadError::at(
                file.line(clause),
                format!("it has a variable beyond the {most} of the header"),
            ));
        } else if clauses != file.len() as u64 {
            return Err(ReadError::at(
                line,
                format!("the header promises {clauses} clauses, and the file holds {}", file.len()),
            ));
        }
    }
    if variables > MOST_VARIABLES {
        let line = beyond(MOST_VARIABLES)
            .map_or(file.header.map_or(1, |header| header.0), |clause| file.line(clause));
        return Err(ReadError::at(line, format!("the limit is {MOST_VARIABLES} variables")));
    }
    let variables = variables as u32;
    let mut numbers = projection(text, variables)?.unwrap_or_else(|| (1..=variables).collect());
    let (shown, mut indices) = (numbers.len(), vec![0; variables as usize + 1]);
    numbers.extend(
        (1..=variables).filter(|number| numbers.binary_search(number).is_err()).collect_vec(),
    );
    numbers.iter().enumerate().for_each(|(index, &number)| indices[number as usize] = index);
    let mut cnf = Cnf::default();
    for clause in file.clauses() {
        cnf.push(clause.iter().map(|literal| {
            Lit::from_index(indices[literal.unsigned_abs() as usize], *literal > 0)
        }));
    }
    Ok(Noted { value: Clauses { file: None, numbers, shown, cnf }, notes: file.notes })
}

/// The variables of all lines `c p show … 0` and `c ind … 0`, in order, if there are such lines.
fn projection(text: &str, variables: u32) -> Result<Option<Vec<u32>>, ReadError> {
    let mut shown = None;
    for (line, keyword, rest) in comments(text) {
        let list = if keyword == "p" {
            rest.strip_prefix("show")
        } else {
            (keyword == "ind").then_some(&*rest)
        };
        let Some(list) = list
            .filter(|list| list.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-'))
        else {
            continue;
        };
        let shown = shown.get_or_insert_with(Vec::new);
        for word in list.split_whitespace().filter(|&word| word != "0") {
            let number = word.parse().ok().filter(|number| (1..=variables).contains(number));
            shown.push(number.ok_or_else(|| {
                ReadError::at(
                    line as usize,
                    format!("{} is none of the {variables} variables", quoted(word)),
                )
            })?);
        }
    }
    Ok(shown.map(|shown| shown.into_iter().sorted().dedup().collect()))
}

/// The text of a file that reads as `clauses`.
pub(super) fn write(Clauses { numbers, shown, cnf, .. }: &Clauses) -> String {
    let literal =
        |lit: &Lit| i64::from(numbers[lit.index()]) * if lit.is_positive() { 1 } else { -1 };
    let show = (*shown < numbers.len())
        .then(|| format!("c ind {}", numbers[..*shown].iter().chain([&0]).join(" ")));
    let clauses = cnf.iter().map(|clause| clause.iter().map(literal).chain([0]).join(" "));
    show.into_iter()
        .chain([format!("p cnf {} {}", numbers.len(), cnf.len())])
        .chain(clauses)
        .join("\n")
}
