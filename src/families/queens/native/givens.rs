//! Givens that contradict each other, which no search is needed to see.

use std::collections::HashMap;

use crate::families::queens::puzzle::Queens;
use crate::run::Line;

/// The reason why the givens leave no solution, if two of them clash.
pub(crate) fn clash(puzzle: &Queens) -> Option<String> {
    let mut owners = HashMap::new();
    for &queen in puzzle.placed() {
        if puzzle.blocked().binary_search(&queen).is_ok() {
            return Some(format!("a queen is given on {queen}, which is blocked"));
        }
        let (x, y) = (i64::from(queen.x), i64::from(queen.y));
        let lines =
            [(Line::Row, y), (Line::Column, x), (Line::Diagonal, x + y), (Line::Diagonal, x - y)];
        for (direction, (along, index)) in lines.into_iter().enumerate() {
            if let Some(other) = owners.insert((direction, index), queen) {
                return Some(format!(
                    "the given queens on {other} and {queen} attack each other along a {along}"
                ));
            }
        }
    }
    None
}
