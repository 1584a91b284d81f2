//! Squares and their names: `a1` is bottom left, and after `z` come `aa`, `ab`, ….

use std::cmp::Ordering;
use std::fmt;

use serde::{Serialize, Serializer};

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
