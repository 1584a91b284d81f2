//! The limits that messages name.

/// The most squares of a tour's board, vertices of a graph, and queens on a board.
pub const MAX_SIZE: u32 = 100_000_000;
