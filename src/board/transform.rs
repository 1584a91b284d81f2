//! The eight rotations and reflections of a square board; the first four also fit any rectangle.

use super::square::Square;

/// A rotation or reflection of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// No change.
    Identity,
    /// Rotation by 180°.
    HalfTurn,
    /// Swaps left and right.
    MirrorFiles,
    /// Swaps top and bottom.
    MirrorRanks,
    /// Rotation by 90°, anticlockwise.
    QuarterTurn,
    /// Rotation by 90°, clockwise.
    QuarterTurnBack,
    /// Reflection in the diagonal through `a1`.
    Diagonal,
    /// Reflection in the other diagonal.
    Antidiagonal,
}

impl Transform {
    /// The transforms that map a rectangle of this size to itself, the identity first.
    pub fn of_rectangle(width: u32, height: u32) -> &'static [Transform] {
        use Transform::*;
        const ALL: [Transform; 8] = [
            Identity,
            HalfTurn,
            MirrorFiles,
            MirrorRanks,
            QuarterTurn,
            QuarterTurnBack,
            Diagonal,
            Antidiagonal,
        ];
        if width == height { &ALL } else { &ALL[..4] }
    }

    /// The image of a square of a rectangle that this transform fits.
    pub fn apply(self, Square { x, y }: Square, width: u32, height: u32) -> Square {
        let (far_x, far_y) = (width - 1 - x, height - 1 - y);
        let (x, y) = match self {
            Transform::Identity => (x, y),
            Transform::HalfTurn => (far_x, far_y),
            Transform::MirrorFiles => (far_x, y),
            Transform::MirrorRanks => (x, far_y),
            Transform::QuarterTurn => (far_y, x),
            Transform::QuarterTurnBack => (y, far_x),
            Transform::Diagonal => (y, x),
            Transform::Antidiagonal => (far_y, far_x),
        };
        Square { x, y }
    }

    /// Whether this transform fits the rectangle and maps a sorted set of its squares to itself.
    pub(crate) fn fixes(self, squares: &[Square], width: u32, height: u32) -> bool {
        let stays = |&square| squares.binary_search(&self.apply(square, width, height)).is_ok();
        Transform::of_rectangle(width, height).contains(&self) && squares.iter().all(stays)
    }
}
