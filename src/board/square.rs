//! Squares and their names: `a1` is bottom left, and after `z` come `aa`, `ab`, ….

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::PuzzleError;

/// A square, ordered by rank and then by file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// The file, from 0 at the left.
    pub x: u32,
    /// The rank, from 0 at the bottom.
    pub y: u32,
}

impl Square {
    /// The square on file `x` and rank `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Square { x, y }
    }

    /// The letters of file `x`.
    pub fn file_name(x: u32) -> String {
        Square::file_letters(x, &mut [0; 7]).iter().copied().map(char::from).collect()
    }

    /// The letters of file `x`, written into the end of `room`.
    pub(crate) fn file_letters(x: u32, room: &mut [u8; 7]) -> &[u8] {
        let (mut first, mut rest) = (room.len(), u64::from(x) + 1);
        while rest > 0 {
            first -= 1;
            room[first] = b'a' + ((rest - 1) % 26) as u8;
            rest = (rest - 1) / 26;
        }
        &room[first..]
    }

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

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Square::file_name(self.x), u64::from(self.y) + 1)
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl Ord for Square {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Square {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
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
