//! The ways in which a solution can break the rules.

use crate::board::{Square, Symmetry};
use crate::run::Line;

/// One broken rule. Indices count from 0, and the messages count from 1. Places are given by name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Fault {
    #[error("it has {found} instead of {expected} {items}")]
    Length { items: &'static str, found: usize, expected: usize },
    #[error("the queen of row {} is off the board", .row + 1)]
    QueenOffBoard { row: usize },
    #[error("the queens on {first} and {second} attack each other along a {along}")]
    Attack { first: Square, second: Square, along: Line },
    #[error("the given queen on {0} is missing")]
    GivenMissing(Square),
    #[error("a queen stands on the blocked square {0}")]
    Blocked(Square),
    #[error("step {} lands on {place}, which is not part of the puzzle", .index + 1)]
    Outside { index: usize, place: String },
    #[error("step {} visits {place} again", .index + 1)]
    Revisited { index: usize, place: String },
    #[error("{place} is never visited")]
    Unvisited { place: String },
    #[error("the step from {from} to {to} is no {kind}")]
    NoMove { index: usize, from: String, to: String, kind: String },
    #[error("it is not closed: the step from {last} back to {first} is no {kind}")]
    NotClosed { last: String, first: String, kind: String },
    #[error("a circuit needs at least three places")]
    ShortCircuit,
    #[error("it starts on {found} instead of {expected}")]
    WrongStart { found: String, expected: String },
    #[error("it ends on {found} instead of {expected}")]
    WrongEnd { found: String, expected: String },
    #[error("it leaves out the fixed edge {0}-{1}")]
    FixedEdgeUnused(String, String),
    #[error("it lacks {0} symmetry")]
    NotSymmetric(Symmetry),
    #[error("it is not magic: {first} sums to {first_sum}, but {second} to {second_sum}")]
    NotMagic { first: String, first_sum: u64, second: String, second_sum: u64 },
    #[error("{0}")]
    Other(String),
}
