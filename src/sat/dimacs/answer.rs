//! What SAT solvers print, read a line at a time.
//!
//! | Line | Meaning |
//! |---|---|
//! | `v 1 -2 … 0` | Part of a model, which ends at the `0`. It may come before or after the verdict. |
//! | `1 -2 … 0` | The same, in the result file of MiniSat or Glucose |
//! | `v x1 -x2 …` | Part of a model of an OPB file. It ends with the last variable, or else at a verdict or at `c Answer`. |
//! | `s SATISFIABLE`, `SAT`, `s OPTIMUM FOUND` | There is a model |
//! | `s UNSATISFIABLE`, `UNSAT` | There is none, or none beyond those printed |
//! | `s SOLUTIONS 92` | picosat has printed them all |
//! | `s UNKNOWN`, `s INDETERMINATE`, `INDET`, `c UNKNOWN` | The solver gave up |
//!
//! Every other line is a comment or a solver's statistics.

use super::read::{literal, named_literal};
use crate::sat::cnf::Lit;

type Reading<T> = Result<T, String>;

/// A solver's last word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// It printed at least one model.
    Satisfiable,
    /// It found that there is no model.
    Unsatisfiable,
    /// It gave up.
    Unknown,
}

impl Claim {
    /// What a line such as `s SATISFIABLE` says, if it is one.
    pub(crate) fn of(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().take(4).collect();
        match words.strip_prefix(&["s"]).or(words.strip_prefix(&["S"])).unwrap_or(&words) {
            ["SAT" | "SATISFIABLE"] | ["OPTIMUM", "FOUND"] => Some(Claim::Satisfiable),
            ["UNSAT" | "UNSATISFIABLE"] => Some(Claim::Unsatisfiable),
            ["UNKNOWN" | "INDET" | "INDETERMINATE" | "TIMEOUT"] => Some(Claim::Unknown),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(crate) struct AnswerReader {
    variables: usize,
    /// The model being read.
    model: Vec<Lit>,
    /// Whether its literals are names, so that no `0` ends it.
    is_named: bool,
    models: u64,
    claim: Option<Claim>,
    /// How many times the solver has said "satisfiable": each one promises a model.
    promised: u64,
    /// Whether the lines so far hold anything but models.
    has_comments: bool,
}

impl AnswerReader {
    /// A reader of answers to a formula with this many variables.
    pub fn new(variables: usize) -> Self {
        AnswerReader { variables, ..AnswerReader::default() }
    }

    /// Reads the next line, and returns the models that end on it.
    pub fn read(&mut self, line: &str) -> Reading<Vec<Vec<Lit>>> {
        let mut words = line.split_whitespace().peekable();
        let is_number = |word: &str| word.parse::<i64>().is_ok();
        match words.peek().copied() {
            None => {}
            Some("v") if self.variables == 0 && line.trim() == "v" => {
                return Ok(vec![self.end_model()]);
            }
            Some("v" | "V") => return self.read_literals(words.skip(1)),
            Some(first @ ("p" | "*"))
                if line.contains(if first == "p" { "cnf" } else { "#variable=" }) =>
            {
                return Err("it is a formula, not an answer".into());
            }
            // Among statistics, a line that begins with a number need not be a model.
            Some(first)
                if is_number(first) && (!self.has_comments || words.clone().all(is_number)) =>
            {
                return self.read_literals(words);
            }
            Some(first) => {
                let is_break = first == "s" || line.starts_with("c Answer");
                let ended = if is_break { self.end_named_model() } else { None };
                self.read_words(&line.to_ascii_uppercase())?;
                return Ok(ended.into_iter().collect());
            }
        }
        Ok(Vec::new())
    }

    /// Ends a model that has named only some of the variables, if one is being read.
    pub fn end_named_model(&mut self) -> Option<Vec<Lit>> {
        self.is_named.then(|| self.end_model())
    }

    fn end_model(&mut self) -> Vec<Lit> {
        self.models += 1;
        self.is_named = false;
        std::mem::take(&mut self.model)
    }

    fn read_literals<'a>(
        &mut self,
        words: impl Iterator<Item = &'a str>,
    ) -> Reading<Vec<Vec<Lit>>> {
        let mut ended = Vec::new();
        for word in words {
            if matches!(word, "-" | "x" | "-x") {
                return Err("it is truncated in the middle of a model".to_owned());
            } else if let Some(lit) = named_literal(word, self.variables)? {
                self.model.push(lit);
                self.is_named = true;
                if self.model.len() == self.variables {
                    ended.push(self.end_model());
                }
                continue;
            }
            match literal(word, self.variables)? {
                Some(lit) => self.model.push(lit),
                None => ended.push(self.end_model()),
            }
        }
        Ok(ended)
    }

    fn read_words(&mut self, line: &str) -> Reading<()> {
        let words: Vec<_> = line.split_whitespace().take(4).collect();
        let claim = match words.strip_prefix(&["S"]).unwrap_or(&words) {
            ["C", "UNKNOWN"] if self.claim.is_none() => Claim::Unknown,
            ["SOLUTIONS", count] if count.parse() == Ok(self.models) => Claim::Unsatisfiable,
            ["SOLUTIONS", count] => {
                return Err(format!(
                    "it counts {count} solutions, but holds {} models",
                    self.models
                ));
            }
            _ => {
                let Some(claim) = Claim::of(line) else {
                    self.has_comments = true;
                    return Ok(());
                };
                claim
            }
        };
        if !self.model.is_empty() {
            return Err("it is truncated: a model lacks its final 0".to_owned());
        }
        self.promised += u64::from(claim == Claim::Satisfiable);
        self.claim = Some(claim);
        Ok(())
    }

    /// What the whole answer amounts to.
    pub fn finish(&self) -> Reading<Claim> {
        let problem = match (self.models, self.claim) {
            _ if self.is_named => "it is truncated in the middle of a model",
            _ if !self.model.is_empty() => "it is truncated: its last model lacks its final 0",
            (0, _) if self.promised > 0 => {
                "it says satisfiable, but holds no model (minisat and glucose write that only to \
                 a result file: minisat CNF RESULT)"
            }
            (0, Some(claim)) => return Ok(claim),
            (0, None) => {
                "it holds neither a model nor a verdict: it is truncated, or not a solver's"
            }
            (models, _) if models < self.promised => "it is truncated: its last model is missing",
            (_, None) if self.has_comments => {
                "it is truncated: it ends before the solver's verdict"
            }
            _ => return Ok(Claim::Satisfiable),
        };
        Err(problem.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Reading<(usize, Claim)> {
        let (mut reader, mut models) = (AnswerReader::new(3), 0);
        for line in text.lines() {
            models += reader.read(line)?.len();
        }
        Ok((models, reader.finish()?))
    }

    #[test]
    fn every_dialect_is_read() {
        use Claim::*;
        for (text, models, claim) in [
            ("c banner\ns SATISFIABLE\nv 1 -2\nv 3 0\nc exit 10", 1, Satisfiable),
            ("SAT\n1 -2 3 0", 1, Satisfiable),
            ("v 1 -2 3 0", 1, Satisfiable),
            ("c Answer: 1\nv 1 2 3 0\nc Answer: 2\nv 1 2 -3 0\ns SATISFIABLE", 2, Satisfiable),
            ("s SATISFIABLE\nv 1 2 3 0\ns SATISFIABLE\nv 1 2 -3 0\ns SOLUTIONS 2", 2, Satisfiable),
            ("s SATISFIABLE\nv 1 2 3 0\ns UNSATISFIABLE", 1, Satisfiable),
            ("| 100 | 3 |\nrestarts : 1\n\nUNSATISFIABLE", 0, Unsatisfiable),
            ("s SOLUTIONS 0", 0, Unsatisfiable),
            ("c UNKNOWN\nc exit 0", 0, Unknown),
            ("s INDETERMINATE", 0, Unknown),
            ("INDET", 0, Unknown),
        ] {
            assert_eq!(read(text), Ok((models, claim)), "{text}");
        }
    }

    #[test]
    fn damage_is_named() {
        for (text, cause) in [
            ("", "neither a model nor a verdict"),
            ("s SATISFIABLE\nv 1 -2", "truncated"),
            ("s SATISFIABLE\nv 1 -", "truncated"),
            ("s SATISFIABLE\nv 1 -2\ns SATISFIABLE\nv 1 2 3 0", "truncated"),
            ("s SATISFIABLE\nv 1 2 3 0\ns SATISFIABLE", "truncated"),
            ("c Answer: 1\nv 1 2 3 0", "truncated"),
            ("SATISFIABLE", "holds no model"),
            ("s SATISFIABLE\ns UNSATISFIABLE", "holds no model"),
            ("s SATISFIABLE\nv 1 2 3 0\ns SOLUTIONS 2", "holds 1 models"),
            ("s SATISFIABLE\nv 1 2 3 4 0", "another formula"),
            ("SAT\n1 two 3 0", "'two' is no literal"),
            ("p cnf 3 1\n1 2 0", "a formula"),
        ] {
            assert!(read(text).is_err_and(|problem| problem.contains(cause)), "{text}");
        }
    }
}
