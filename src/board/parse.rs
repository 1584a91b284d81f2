//! Reading squares and numbers as users write them.

use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use super::error::PuzzleError;
use super::square::Square;

impl Square {
    /// Reads squares set apart by commas or spaces, such as `a1,(2,3),H8`.
    pub fn parse_list(text: &str) -> Result<Vec<Square>, PuzzleError> {
        let mut squares = Vec::new();
        let is_gap = |c: char| c == ',' || c.is_whitespace();
        let mut rest = text.trim_start_matches(is_gap);
        while !rest.is_empty() {
            let end = if rest.starts_with('(') {
                rest.find(')').map(|close| close + 1)
            } else {
                rest.find(is_gap)
            };
            let (name, tail) = rest.split_at(end.unwrap_or(rest.len()));
            squares.push(name.parse()?);
            rest = tail.trim_start_matches(is_gap);
        }
        Ok(squares)
    }

    /// Fails unless the square lies on a board of this size.
    pub(crate) fn within(self, width: u32, height: u32) -> Result<Self, PuzzleError> {
        if self.x < width && self.y < height {
            return Ok(self);
        }
        let last = Square::new(width - 1, height - 1);
        Err(PuzzleError::OffBoard { square: self, last })
    }

    fn from_coordinates(text: &str) -> Option<Self> {
        let (x, y) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
        Some(Square::new(number(x)?, number(y)?))
    }

    fn from_name(text: &str) -> Option<Self> {
        let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
        let file = letters.bytes().try_fold(0u32, |file, letter| {
            let value = u32::from(letter.to_ascii_lowercase() - b'a') + 1;
            file.checked_mul(26)?.checked_add(value)
        })?;
        Some(Square::new(file.checked_sub(1)?, number(digits)?.checked_sub(1)?))
    }
}

/// Reads plain decimal digits, which `str::parse` would also take with a sign.
pub(crate) fn number(text: &str) -> Option<u32> {
    let text = text.trim();
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

impl FromStr for Square {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let name = text.trim();
        Square::from_name(name)
            .or_else(|| Square::from_coordinates(name))
            .ok_or_else(|| PuzzleError::Square(text.to_owned()))
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_go_both_ways() {
        for (name, x, y) in [("a1", 0, 0), ("z9", 25, 8), ("aa10", 26, 9), ("aaa1", 702, 0)] {
            assert_eq!(name.parse(), Ok(Square::new(x, y)));
            assert_eq!(Square::new(x, y).to_string(), name);
        }
    }

    #[test]
    fn lists_mix_names_and_coordinates() {
        let squares = [Square::new(0, 0), Square::new(2, 3), Square::new(7, 7)];
        assert_eq!(Square::parse_list("a1,(2, 3), H8").unwrap(), squares);
    }

    #[test]
    fn broken_names_are_errors() {
        for name in ["", "a", "1", "a0", "a+1", "é1", "(1)", "(1,-1)", "zzzzzzzzzz1"] {
            assert!(name.parse::<Square>().is_err(), "{name}");
        }
    }
}
