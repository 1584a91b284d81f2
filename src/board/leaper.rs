//! Pieces that jump by fixed distances, in any direction.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::error::PuzzleError;
use super::limits::MAX_LEAPS;
use super::parse::number;

const NAMED: [(&str, (u32, u32)); 5] = [
    ("knight", (1, 2)),
    ("camel", (1, 3)),
    ("giraffe", (1, 4)),
    ("zebra", (2, 3)),
    ("antelope", (3, 4)),
];

/// A piece, as the set of its leaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaper {
    /// Sorted and distinct, each with its shorter distance first.
    leaps: Vec<(u32, u32)>,
}

impl Leaper {
    /// The most leaps that a piece may have.
    pub const MAX_LEAPS: usize = MAX_LEAPS;

    /// The piece with these leaps.
    pub fn new(leaps: impl IntoIterator<Item = (u32, u32)>) -> Result<Self, PuzzleError> {
        let ordered = leaps.into_iter().map(|(a, b)| (a.min(b), a.max(b)));
        let leaps = ordered.sorted().dedup().collect_vec();
        if leaps.contains(&(0, 0)) {
            return Err(PuzzleError::NullLeap);
        }
        if !(1..=Self::MAX_LEAPS).contains(&leaps.len()) {
            return Err(PuzzleError::LeapCount(leaps.len()));
        }
        Ok(Leaper { leaps })
    }

    /// The (1,2) leaper.
    pub fn knight() -> Self {
        Leaper { leaps: vec![(1, 2)] }
    }

    /// The leaps in order, each with its shorter distance first.
    pub fn leaps(&self) -> &[(u32, u32)] {
        &self.leaps
    }

    /// Every distinct move as `(dx, dy)`, sorted by `dy` and then `dx`.
    pub fn moves(&self) -> Vec<(i64, i64)> {
        self.leaps
            .iter()
            .map(|&(a, b)| (i64::from(a), i64::from(b)))
            .flat_map(|(a, b)| [(a, b), (b, a)])
            .flat_map(|(dx, dy)| [(dx, dy), (-dx, dy), (dx, -dy), (-dx, -dy)])
            .sorted_by_key(|&(dx, dy)| (dy, dx))
            .dedup()
            .collect()
    }
}

impl FromStr for Leaper {
    type Err = PuzzleError;

    /// Reads a name, or leaps written as `0,3+2,2` or `(0,3)(2,2)`. Names may be added up too.
    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let leap = |part: &str| match NAMED.iter().find(|(name, _)| part.eq_ignore_ascii_case(name))
        {
            Some(&(_, leap)) => Some(leap),
            None => {
                let bare = part.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
                let (a, b) = bare.unwrap_or(part).split_once(',')?;
                Some((number(a)?, number(b)?))
            }
        };
        let parts = text.split('+').map(str::trim);
        let leaps: Option<Vec<_>> = parts
            .flat_map(|part| part.split_inclusive(')').pad_using(1, |_| ""))
            .map(|part| leap(part.trim()))
            .collect();
        Leaper::new(leaps.ok_or_else(|| PuzzleError::Piece(text.to_owned()))?)
    }
}

impl fmt::Display for Leaper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMED.iter().find(|(_, leap)| self.leaps == [*leap]) {
            Some((name, _)) => f.write_str(name),
            None => {
                let leaps = self.leaps.iter().map(|(a, b)| format!("{a},{b}"));
                write!(f, "{}", leaps.format("+"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_piece_are_equal() {
        for text in ["0,3+2,2", "(0,3)(2,2)", "2,2 + 3,0", "(2,2)+(0, 3)", "(3,0) (2,2) (0,3)"] {
            let leaper: Leaper = text.parse().unwrap();
            assert_eq!(leaper.to_string(), "0,3+2,2");
            assert_eq!(leaper.moves().len(), 8);
        }
        assert_eq!("2,1".parse(), "KNIGHT".parse::<Leaper>());
    }

    #[test]
    fn broken_pieces_are_errors() {
        for text in ["", "rook", "1", "1,2,3", "1,2+", "(1,2", "-1,2", "0,0"] {
            assert!(text.parse::<Leaper>().is_err(), "{text}");
        }
    }
}
