//! A numbering that a user states: by a formula, or by a name for each number.

use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;

use super::arithmetic::Expression;
use super::numbers::{Numbering, Vocabularies};
use crate::board::quoted;
use crate::instance::vocabulary::Vocabulary;

/// How the puzzle variables of someone's formula are numbered.
#[derive(Clone, Debug)]
pub struct Variables(Source);

#[derive(Clone, Debug)]
enum Source {
    Formula(String, Expression),
    /// Each variable's line, number and name.
    Map(Vec<(usize, u64, String)>),
}

/// Why a formula or a map is no numbering of a puzzle's variables.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NumberingError(pub(crate) String);

impl Variables {
    /// By integer arithmetic, such as `10*row+col`. Rows, columns, steps and vertices count from 1.
    pub fn formula(text: &str) -> Result<Self, NumberingError> {
        let expression = text.parse().map_err(NumberingError)?;
        Ok(Variables(Source::Formula(text.split_whitespace().collect(), expression)))
    }

    /// By a line for each variable: its number, then its name as `encode` writes it, such as `17 queen(a6)`.
    pub fn map(text: &str) -> Result<Self, NumberingError> {
        let mut names = Vec::new();
        for (line, written) in (1..).zip(text.lines()) {
            let written = written.trim().trim_start_matches("c varname ").replace(['"', '\''], "");
            let (number, name) =
                written.split_once(|c: char| !c.is_ascii_digit()).unwrap_or((&written, ""));
            let name: String =
                name.trim_matches([' ', '\t', ',', ';', ':', '=']).split_whitespace().collect();
            match number.parse() {
                Ok(number @ 1..) if name.ends_with(')') => names.push((line, number, name)),
                // A title, a header, a comment or an empty row.
                Err(_)
                    if number.is_empty()
                        && (!name.ends_with(')')
                            || names.is_empty() && !name.contains(char::is_numeric)
                            || written.starts_with(['#', '%'])) => {}
                _ => {
                    return Err(NumberingError(format!(
                        "line {line}: {} is no number and name, such as '17 queen(a6)'",
                        quoted(&written)
                    )));
                }
            }
        }
        Ok(Variables(Source::Map(names)))
    }

    /// One numbering or more: a formula over moves may be for arcs or for edges.
    pub(crate) fn numberings<'a>(
        &self,
        vocabularies: &Vocabularies<'a>,
    ) -> Result<Vec<Numbering<'a>>, NumberingError> {
        let numberings = match &self.0 {
            Source::Formula(text, expression) => {
                let numbering = |vocabulary: &Rc<dyn Vocabulary + 'a>| {
                    let number = |variable| match expression
                        .value(|word| vocabulary.field(variable, word))?
                    {
                        number @ 1.. => Ok(number as u64),
                        number => Err(format!(
                            "it gives {} the number {number}, but numbers begin at 1",
                            vocabulary.name(variable)
                        )),
                    };
                    let numbers =
                        (0..vocabulary.len()).map(number).collect::<Result<_, String>>()?;
                    distinct(Numbering {
                        vocabulary: vocabulary.clone(),
                        numbers,
                        source: text.clone(),
                    })
                };
                let (fitting, causes): (Vec<_>, Vec<_>) =
                    vocabularies.iter().map(numbering).partition_result();
                let cause =
                    causes.first().map_or("the puzzle has too many variables", String::as_str);
                Some(fitting)
                    .filter(|fitting| !fitting.is_empty())
                    .ok_or(format!("bad formula {}: {cause}", quoted(text)))
            }
            Source::Map(names) => mapped(names, vocabularies)
                .map(|only| vec![only])
                .map_err(|cause| format!("bad map: {cause}")),
        };
        numberings.map_err(NumberingError)
    }
}

fn mapped<'a>(
    names: &[(usize, u64, String)],
    vocabularies: &Vocabularies<'a>,
) -> Result<Numbering<'a>, String> {
    let pairs = names.iter().map(|(_, number, name)| (*number, name.as_str()));
    let kinds = vocabularies.iter().map(|vocabulary| vocabulary.kind()).join(" or ");
    let numbering = by_names(pairs, vocabularies, "its number in the map")
        .ok_or(format!("it names no variable such as {kinds}"))?;
    if let Some((line, _, name)) = names.iter().duplicates_by(|entry| entry.2.to_lowercase()).next()
    {
        return Err(format!("line {line}: {} is there twice", quoted(name)));
    }
    // An export's arcs to its extra place are no puzzle variables. Any other name of their kind is a slip.
    let (kind, used) = (numbering.vocabulary.kind(), numbering.numbers.iter().counts());
    let is_alike = |name: &str| {
        name.split('(')
            .next()
            .zip(kind.split('(').next())
            .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
    };
    match names.iter().find(|(_, number, name)| {
        !used.contains_key(number) && is_alike(name) && !name.contains("hub")
    }) {
        Some((line, _, name)) => {
            Err(format!("line {line}: the puzzle has no variable {}", quoted(name)))
        }
        None => distinct(numbering.clone()),
    }
}

/// The numbering of the vocabulary that has the most of these names, in any letter case, if one has any.
pub(crate) fn by_names<'a, 'n>(
    names: impl Iterator<Item = (u64, &'n str)>,
    vocabularies: &Vocabularies<'a>,
    source: &str,
) -> Option<Numbering<'a>> {
    let (exact, folded): (HashMap<_, _>, HashMap<_, _>) =
        names.map(|(number, name)| ((name, number), (name.to_lowercase(), number))).unzip();
    let numberings = vocabularies.iter().filter(|_| !exact.is_empty()).map(|vocabulary| {
        let number = |name: String| {
            exact.get(name.as_str()).or_else(|| folded.get(&name.to_lowercase())).copied()
        };
        let numbers = (0..vocabulary.len())
            .map(|variable| number(vocabulary.name(variable)).unwrap_or(0))
            .collect();
        Numbering { vocabulary: vocabulary.clone(), numbers, source: source.to_owned() }
    });
    let named =
        |numbering: &Numbering| numbering.numbers.iter().filter(|&&number| number > 0).count();
    numberings.max_by_key(named).filter(|numbering| named(numbering) > 0)
}

/// Fails if two variables have one number.
fn distinct(numbering: Numbering) -> Result<Numbering, String> {
    let Some(&number) = numbering.numbers.iter().filter(|&&number| number > 0).duplicates().next()
    else {
        return Ok(numbering);
    };
    let sharing = numbering.numbers.iter().positions(|&other| other == number).take(2);
    Err(format!(
        "{} both have the number {number}",
        sharing.map(|variable| numbering.vocabulary.name(variable)).format(" and ")
    ))
}
