//! The symmetries that can be asked of a drawing on a board.

use std::fmt;
use std::str::FromStr;

use super::error::PuzzleError;
use super::rectangle::Board;
use super::transform::Transform;

/// A symmetry that the drawing of a circuit must have. The direction of travel may reverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// Unchanged by a rotation through 180°.
    HalfTurn,
    /// Unchanged by a rotation through 90°.
    QuarterTurn,
    /// Unchanged by the left-right mirror or by the top-bottom mirror.
    Mirror,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: [Symmetry; 3] = [Symmetry::HalfTurn, Symmetry::QuarterTurn, Symmetry::Mirror];

    /// The transforms, of which at least one must fix the drawing, that also fix `board`.
    ///
    /// If there are none, the board lacks the symmetry and the puzzle has no solution.
    pub fn transforms(self, board: &Board) -> Vec<Transform> {
        let choices: &[Transform] = match self {
            Symmetry::HalfTurn => &[Transform::HalfTurn],
            Symmetry::QuarterTurn => &[Transform::QuarterTurn],
            Symmetry::Mirror => &[Transform::MirrorFiles, Transform::MirrorRanks],
        };
        board.symmetries().into_iter().filter(|transform| choices.contains(transform)).collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Symmetry::HalfTurn => "half-turn",
            Symmetry::QuarterTurn => "quarter-turn",
            Symmetry::Mirror => "mirror",
        })
    }
}

impl FromStr for Symmetry {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let found = Symmetry::ALL.into_iter().find(|s| text.eq_ignore_ascii_case(&s.to_string()));
        found.ok_or_else(|| PuzzleError::Symmetry(text.to_owned()))
    }
}
