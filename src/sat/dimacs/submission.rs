//! A CNF file as people really write one: the header and the zeros may be missing, and variables may have names.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::board::quoted;
use crate::format::error::ReadError;
use crate::sat::opb::read::telling_line;

/// The greatest variable that solvers take.
const MOST_VARIABLE: u64 = i32::MAX as u64;
/// Names of one shape, such as `x_1_2`, get their numbers from a range of this size.
const RANGE: u64 = 1 << 40;

/// Someone's formula, with their own numbers for its variables.
#[derive(Default)]
pub(crate) struct Submission {
    literals: Vec<i64>,
    /// Where each clause ends in `literals`, and the line on which it begins.
    ends: Vec<(usize, usize)>,
    /// How many variables a solver would see, where they are numbers.
    pub declared: Option<u64>,
    /// The names that comments or the clauses themselves give to variables.
    pub names: HashMap<u64, String>,
    /// The line of the header, and the variables and clauses that it promises if it can be read.
    pub header: Option<(usize, Option<[u64; 2]>)>,
    /// Whether the last clause lacks its 0.
    pub is_unfinished: bool,
    pub has_named_literals: bool,
    pub notes: Vec<String>,
}

impl Submission {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn clause(&self, index: usize) -> &[i64] {
        &self.literals[index.checked_sub(1).map_or(0, |last| self.ends[last].0)..self.ends[index].0]
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[i64]> + Clone {
        (0..self.len()).map(|index| self.clause(index))
    }

    pub fn line(&self, clause: usize) -> usize {
        self.ends[clause].1
    }

    pub fn read(text: &str) -> Result<Self, ReadError> {
        if let Some(line) = telling_line(text) {
            let cause = "it is OPB, with pseudo-Boolean constraints, and not DIMACS CNF: give clauses, \
                         such as 'encode --format dimacs' writes";
            return Err(ReadError::at(line, cause));
        }
        // SATLIB ends its files with a line `%` and a stray 0.
        let lines = (1..).zip(text.lines().map(str::trim)).take_while(|(_, line)| *line != "%");
        let body = lines.clone().filter(|(_, line)| !is_comment(line) && header(line).is_none());
        let has_zeros = body.clone().any(|(_, line)| words(line).last() == Some("0"));
        let sample = body.flat_map(|(_, line)| words(line)).filter(|&word| word != "0").take(1000);
        let (numbers, others) =
            sample.fold((0, 0), |(numbers, others), word| match word.parse::<i128>() {
                Ok(_) => (numbers + 1, others),
                Err(_) => (numbers, others + usize::from(is_name(word))),
            });
        let mut file = Submission { has_named_literals: others > numbers, ..Submission::default() };
        let (mut names, mut first_line) = (Names::default(), None);
        let header_line =
            lines.clone().find(|(_, line)| header(line).is_some()).map_or(0, |(number, _)| number);
        for (number, line) in lines {
            if let Some(sizes) = header(line) {
                file.header = Some((number, sizes));
            } else if let ["c", "varname", variable, name] =
                line.split_whitespace().take(5).collect_vec()[..]
            {
                file.names.extend(variable.parse().ok().zip(Some(name.to_owned())));
            } else if !is_comment(line) {
                let read = |word| {
                    if file.has_named_literals { names.literal(word) } else { literal(word) }
                };
                let (literals, faults): (Vec<_>, Vec<_>) = words(line).map(read).partition_result();
                let is_title = file.literals.is_empty()
                    && (number < header_line || faults.len() >= literals.len());
                match faults.into_iter().next() {
                    Some(_) if is_title => file.notes.push(format!(
                        "line {number} is no clause and no comment: solvers will refuse it"
                    )),
                    Some(cause) => return Err(ReadError::Malformed { line: number, cause }),
                    None if literals.is_empty() => {}
                    None => {
                        for literal in literals.into_iter().chain((!has_zeros).then_some(0)) {
                            let begins = *first_line.get_or_insert(number);
                            file.literals.extend((literal != 0).then_some(literal));
                            file.ends.extend(
                                first_line
                                    .take_if(|_| literal == 0)
                                    .map(|_| (file.literals.len(), begins)),
                            );
                        }
                    }
                }
            }
        }
        if let Some(line) = first_line {
            file.is_unfinished = true;
            file.ends.push((file.literals.len(), line));
            file.notes.push(format!(
                "the last clause, on line {line}, lacks its 0: the file may be cut off"
            ));
        }
        if file.ends.is_empty() && file.header.is_none() {
            return Err(ReadError::Empty("clause"));
        }
        file.notes.extend(
            (!has_zeros && file.len() > 0)
                .then(|| "no clause ends in 0, so each line was read as one".to_owned()),
        );
        file.names
            .extend(names.numbers.into_iter().map(|(name, number)| (number, name.to_owned())));
        file.compare_with_header();
        Ok(file)
    }

    /// Notes what is wrong with the header.
    fn compare_with_header(&mut self) {
        let (last, clauses) = (
            self.literals.iter().map(|literal| literal.unsigned_abs()).max().unwrap_or(0),
            self.len() as u64,
        );
        let promised =
            self.header.and_then(|header| header.1).map_or(0, |[variables, _]| variables);
        self.declared = (!self.has_named_literals).then_some(last.max(promised));
        let right = format!("'p cnf {} {clauses}'", last.max(promised));
        self.notes.extend(match self.header {
            _ if self.has_named_literals => {
                Some("its variables are names, which solvers will refuse".to_owned())
            }
            None => Some(format!("it lacks the header {right}")),
            Some((_, Some([variables, count]))) if variables >= last && count == clauses => None,
            Some((line, _)) => {
                Some(format!("the header on line {line} is wrong: it should be {right}"))
            }
        });
    }
}

fn is_comment(line: &str) -> bool {
    let mut signs = line.trim_start_matches('"').chars();
    let is_c =
        matches!(signs.next(), Some('c' | 'C')) && !is_name(words(line).next().unwrap_or(""));
    is_c || line.starts_with(['%', '#', '*']) || line.starts_with("//") || line.starts_with("```")
}

/// The sizes in a header, if `line` is one.
fn header(line: &str) -> Option<Option<[u64; 2]>> {
    let mut words = line.trim_start_matches('"').starts_with(['p', 'P']).then(|| words(line))?;
    let is_header =
        words.next()?.eq_ignore_ascii_case("p") && words.next()?.eq_ignore_ascii_case("cnf");
    is_header
        .then(|| words.map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok())
}

/// The words of a line, up to any remark. Lists such as `[1, -2]` and `a v b` are clauses too.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_call = line.contains('(') && line.contains(char::is_alphabetic);
    let is_gap = move |c: char| {
        c.is_whitespace() || ";|∨\"'".contains(c) || !is_call && ",[]{}()".contains(c)
    };
    let words = line.split(is_gap).map(|word| word.trim_end_matches(','));
    let words = words
        .enumerate()
        .take_while(|&(at, word)| at == 0 || !matches!(word, "c" | "#" | "%" | "//"));
    words.map(|(_, word)| word).filter(|word| !matches!(*word, "" | "v" | "or" | "OR"))
}

fn literal(word: &str) -> Result<i64, String> {
    let number: i128 = word.parse().map_err(|_| format!("{} is no literal", quoted(word)))?;
    let wrapped = [32, 64]
        .into_iter()
        .map(|bits| (1 << bits) - number)
        .find(|&variable| (1..1 << 24).contains(&variable));
    match (number.unsigned_abs() <= MOST_VARIABLE.into(), wrapped) {
        (true, _) => Ok(number as i64),
        (_, Some(variable)) => Err(format!(
            "{word} is no literal: it looks like -{variable}, printed as an unsigned number"
        )),
        _ => Err(format!("{} is no literal: the limit is {MOST_VARIABLE} variables", quoted(word))),
    }
}

fn is_name(word: &str) -> bool {
    let name = word.trim_start_matches(['-', '~', '!', '¬']);
    name.starts_with(char::is_alphabetic) && name.contains(|c: char| c.is_ascii_digit() || c == '(')
}

/// Numbers for names that keep their digits, so that `Q23` is 24 and `x_2_3` is 2004, in a range for each shape.
#[derive(Default)]
struct Names<'a> {
    numbers: HashMap<&'a str, u64>,
    taken: HashSet<u64>,
    shapes: HashMap<String, u64>,
}

impl<'a> Names<'a> {
    fn literal(&mut self, word: &'a str) -> Result<i64, String> {
        if !is_name(word) {
            return if word == "0" {
                Ok(0)
            } else {
                Err(format!("{} is no name of a variable", quoted(word)))
            };
        }
        let name = word.trim_start_matches(['-', '~', '!', '¬']);
        let number = *self.numbers.entry(name).or_insert_with(|| {
            let groups = name
                .split(|c: char| !c.is_ascii_digit())
                .filter_map(|digits| digits.parse::<u32>().ok());
            let digits =
                groups.fold(0, |number, group| (1000 * number + u64::from(group)) % (RANGE / 2));
            let next = self.shapes.len() as u64;
            let range =
                *self.shapes.entry(name.replace(|c: char| c.is_ascii_digit(), "")).or_insert(next)
                    % (1 << 22)
                    * RANGE;
            let spare = range + RANGE / 2 + self.taken.len() as u64;
            [range + digits + 1, spare]
                .into_iter()
                .find(|&number| self.taken.insert(number))
                .unwrap_or(spare)
        });
        Ok(if name.len() < word.len() { -(number as i64) } else { number as i64 })
    }
}
