//! The limits that messages name.

/// The most squares of a tour's board, vertices of a graph, and queens on a board.
pub const MAX_SIZE: u32 = 100_000_000;

/// The most leaps of a piece.
pub(crate) const MAX_LEAPS: usize = 256;

/// The most characters in the name of a vertex.
pub(crate) const MAX_NAME_CHARS: usize = 200;
