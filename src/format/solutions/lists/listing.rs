//! What a puzzle's solutions list.

use crate::board::Board;
use crate::format::solutions::entry::Form;
use crate::format::spelling::Spelling;

/// What the items of a solution are.
pub(crate) enum Listing<'a> {
    /// One of `most` values for each of `len` places, which a file may call by their `keys`.
    /// Colours may have names.
    Values { len: usize, most: usize, keys: Spelling<'a>, has_colours: bool },
    /// A square grid of digits. The puzzle has 0 in its empty cells, and a file may show it too.
    Digits { side: usize, puzzle: &'a [u8] },
    /// Some of so many options in any order, by their numbers or by a line that tells which.
    Subset(usize, Find<'a>),
    /// So many squares of a board, in any order.
    Squares(&'a Board, usize),
    /// A label for each square, in rows from the top, and the solution that labels stand for.
    Labels(&'a Board, Interpret<'a>),
    /// A literal of each of these variables, which are in order, of a formula with so many.
    Literals(&'a [u32], usize),
}

type Find<'a> = Box<dyn Fn(&str) -> Option<u32> + 'a>;
type Interpret<'a> = Box<dyn Fn(&[&str]) -> Vec<u32> + 'a>;

impl Listing<'_> {
    /// The length and the number of the rows, if solutions may be drawn as a grid.
    pub fn sides(&self, swapped: bool) -> Option<(usize, usize)> {
        let (width, height) = match self {
            Listing::Digits { side, .. } => (*side, *side),
            Listing::Squares(board, _) | Listing::Labels(board, _) => {
                (board.width() as usize, board.height() as usize)
            }
            _ => return None,
        };
        Some(if swapped { (height, width) } else { (width, height) })
    }

    /// The cells of a solution that is written as one list in this form, if that is fixed.
    pub(super) fn len(&self, form: Form) -> Option<usize> {
        match (self, form) {
            (_, Form::Model) => None,
            (Listing::Values { len, .. }, Form::Keyed) => Some(2 * len),
            (Listing::Literals(variables, _), Form::Keyed) => Some(2 * variables.len()),
            (Listing::Values { len, .. }, _) => Some(*len),
            (Listing::Digits { side, .. }, _) => Some(side * side),
            (Listing::Squares(_, count), Form::Pairs) => Some(2 * count),
            (Listing::Squares(_, count), _) => Some(*count),
            _ => None,
        }
    }
}
