//! The steps of a DRAT proof, read from its text form or its binary form.
//!
//! | | Text | Binary |
//! |---|---|---|
//! | Add a clause | `1 -2 0` | `a`, the literals, a zero byte |
//! | Delete one | `d 1 -2 0` | `d`, the literals, a zero byte |
//!
//! A binary literal is twice its variable, plus 1 if it is negative. It takes seven bits a byte,
//! the lowest first, and every byte but the last has its top bit set.

use std::fmt::Display;
use std::io::{self, BufRead};

use crate::board::quoted;
use crate::run::Budget;
use crate::sat::error::{Error, Result};

/// More bytes than any literal has in text.
const LONGEST_WORD: usize = 40;

/// What a step does with its clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Add,
    Delete,
}

pub(super) struct ProofReader<'a, R> {
    bytes: io::Bytes<R>,
    budget: &'a Budget,
    is_binary: bool,
    bytes_read: u64,
    lines_ended: u64,
    /// The line of the last word in text, or the number of the last step in binary.
    position: u64,
    word: Vec<u8>,
}

impl<'a, R: BufRead> ProofReader<'a, R> {
    /// Tells the form from the first buffer of `input`: text never begins with `a`, and has no zero byte.
    pub fn new(mut input: R, budget: &'a Budget) -> Result<Self> {
        let is_binary = match input.fill_buf().map_err(unreadable)? {
            [b'a', ..] => true,
            [b'd', rest @ ..] => rest.contains(&0),
            _ => false,
        };
        let (bytes, word) = (input.bytes(), Vec::new());
        Ok(Self { bytes, budget, is_binary, bytes_read: 0, lines_ended: 0, position: 0, word })
    }

    /// Reads the next step, with its literals in DIMACS numbering, or `None` at the proof's end.
    pub fn step(&mut self, clause: &mut Vec<i64>) -> Result<Option<Action>> {
        clause.clear();
        if self.is_binary { self.binary_step(clause) } else { self.text_step(clause) }
    }

    /// The error for a fault in the step that was read last.
    pub fn reject(&self, fault: impl Display) -> Error {
        let unit = if self.is_binary { "step" } else { "line" };
        Error::Rejected(format!("{unit} {} of the proof: {fault}", self.position))
    }

    fn cut_short(&self) -> Error {
        self.reject("it is cut short, and ends before a contradiction")
    }

    fn byte(&mut self) -> Result<Option<u8>> {
        self.bytes_read += 1;
        self.budget.poll(self.bytes_read)?;
        self.bytes.next().transpose().map_err(unreadable)
    }

    fn binary_step(&mut self, clause: &mut Vec<i64>) -> Result<Option<Action>> {
        self.position += 1;
        let action = match self.byte()? {
            None => return Ok(None),
            Some(b'a') => Action::Add,
            Some(b'd') => Action::Delete,
            Some(_) => return Err(self.reject("it begins with neither 'a' nor 'd'")),
        };
        loop {
            match self.binary_number()? {
                0 => return Ok(Some(action)),
                1 => return Err(self.reject("-0 is no literal")),
                code => clause.push((code / 2) as i64 * if code % 2 == 0 { 1 } else { -1 }),
            }
        }
    }

    fn binary_number(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?.ok_or_else(|| self.cut_short())?;
            number |= u128::from(byte & 0x7f) << shift;
            if let (..0x80, Ok(number)) = (byte, number.try_into()) {
                return Ok(number);
            } else if byte < 0x80 {
                break;
            }
        }
        Err(self.reject("a literal has more than 64 bits"))
    }

    fn text_step(&mut self, clause: &mut Vec<i64>) -> Result<Option<Action>> {
        let mut action = Action::Add;
        while self.next_word()? {
            let word = std::str::from_utf8(&self.word).ok().filter(|word| !word.contains('\0'));
            let word = word.ok_or_else(|| {
                Error::Unusable("the proof is neither text nor binary DRAT".to_owned())
            })?;
            match word.parse() {
                Ok(0) => return Ok(Some(action)),
                Ok(literal) => clause.push(literal),
                Err(_) if word == "d" && clause.is_empty() => action = Action::Delete,
                Err(_) => return Err(self.reject(format_args!("{} is no literal", quoted(word)))),
            }
        }
        if clause.is_empty() { Ok(None) } else { Err(self.cut_short()) }
    }

    /// Reads the next word outside a comment into `word`, and says whether there was one.
    fn next_word(&mut self) -> Result<bool> {
        self.word.clear();
        let mut in_comment = false;
        while let Some(byte) = self.byte()? {
            if !byte.is_ascii_whitespace() && !in_comment {
                self.position = self.lines_ended + 1;
                self.word.push(byte);
                if self.word.len() < LONGEST_WORD {
                    continue;
                }
            }
            if self.word == b"c" {
                self.word.clear();
                in_comment = true;
            }
            if byte == b'\n' {
                self.lines_ended += 1;
                in_comment = false;
            }
            if !self.word.is_empty() {
                break;
            }
        }
        Ok(!self.word.is_empty() && self.word != b"c")
    }
}

fn unreadable(source: io::Error) -> Error {
    Error::io("cannot read the proof")(source)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(proof: &[u8]) -> std::result::Result<Vec<(Action, Vec<i64>)>, String> {
        let (budget, mut clause, mut steps) = (Budget::default(), Vec::new(), Vec::new());
        let mut reader = ProofReader::new(proof, &budget).unwrap();
        while let Some(action) = reader.step(&mut clause).map_err(|error| error.to_string())? {
            steps.push((action, clause.clone()));
        }
        Ok(steps)
    }

    #[test]
    fn both_forms_give_the_same_steps() {
        let expected = vec![(Action::Delete, vec![16, -24, 5]), (Action::Add, vec![-64, 8192])];
        for proof in [
            &b"d 16 -24 5 0\n-64 8192 0\n"[..],
            b"c hello 1 0\r\nd 16 -24\n\t5 0 -64 8192 0 c 3 0\nc",
            // The first step's bytes are those of the text "d 1\n".
            b"d\x20\x31\x0a\0a\x81\x01\x80\x80\x01\0",
        ] {
            assert_eq!(steps(proof), Ok(expected.clone()));
        }
    }

    #[test]
    fn damage_is_named() {
        for (proof, cause) in [
            (&b"1 0\n\n2 x 0"[..], "line 3 of the proof: 'x' is no literal"),
            (b"1 0\n2", "line 2 of the proof: it is cut short"),
            (b"99999999999999999999 0", "is no literal"),
            (b"a\x02\0a\x82", "step 2 of the proof: it is cut short"),
            (b"a\x02\0x", "neither 'a' nor 'd'"),
            (b"a\x01\0", "-0"),
            (b"a\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02\0", "64 bits"),
            (b"a\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff", "64 bits"),
            (b"\x1f\x8b\x08\0", "neither text nor binary"),
        ] {
            assert!(steps(proof).unwrap_err().contains(cause), "{cause}");
        }
    }
}
