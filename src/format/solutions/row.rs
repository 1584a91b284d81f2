//! What a line is cut into: rows of items, or the reason why it has none.

use itertools::Itertools;

use super::item::{Item, Shape, Subject, Value};

/// Why a line is part of no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Reason {
    #[error("blank")]
    Blank,
    #[error("a rule or a frame")]
    Rule,
    #[error("a comment")]
    Comment,
    #[error("a heading or a remark")]
    Words,
    #[error("column labels")]
    Labels,
    #[error("a size, a count or statistics")]
    Figures,
    #[error("it says that there is no solution")]
    Nothing,
    #[error("the empty board")]
    EmptyBoard,
    #[error("it does not match the pattern")]
    Unmatched,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    #[default]
    Numbers,
    Squares,
    /// The marks of a drawn board.
    Cells,
    /// How far a row's only mark stands from the left.
    Indent,
    /// Labelled items or moves, with so many values each.
    Tuples(usize),
    /// A SAT solver's literals: twice the variable, plus one if it is false.
    Model,
}

impl Kind {
    pub fn is_grid(self, shape: &Shape) -> bool {
        self == Kind::Cells || self == Kind::Numbers && shape.subject == Subject::Numbering
    }

    /// The values of one item.
    pub fn arity(self) -> usize {
        if let Kind::Tuples(arity) = self { arity } else { 1 }
    }
}

/// What the words beside some numbers speak of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Topic {
    #[default]
    Other,
    Places,
    Figures,
    /// It begins as `Solution 2` does.
    Solutions,
}

/// At least one item. An item of another kind than the row's is damage.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub lines: [usize; 2],
    pub kind: Kind,
    pub items: Vec<Item>,
    /// The [`name`] of the words before it, or 0, and the number among them.
    pub label: u64,
    pub index: Option<u32>,
    /// A blank line, a heading or an outer bracket comes before it.
    pub after_gap: bool,
    /// It begins as a list does, so it is no count or heading, however short.
    pub is_cut: bool,
    /// Its tuples are `key = value`.
    pub is_keyed: bool,
    /// Set for the values of a line of words, which is a heading unless enough like it follow.
    pub sentence: Option<Topic>,
}

impl Row {
    pub fn new(kind: Kind, items: Vec<Item>) -> Self {
        Row { kind, items, ..Row::default() }
    }

    /// Whether it counts from 0 or 1 along `width` columns, perhaps after a corner.
    pub fn is_ruler(&self, width: usize) -> bool {
        let Some(first @ (0 | 1)) = self.items[0].number() else { return false };
        width > 1
            && self.kind == Kind::Numbers
            && self.sentence.is_none()
            && (width..=width + 1 - first as usize).contains(&self.items.len())
            && (first..).zip(&self.items).all(|(number, item)| item.number() == Some(number))
    }

    /// Whether it is numbered headings, such as `Row 1, Row 2, …`.
    pub fn counts_up(&self) -> bool {
        let mut steps = self.items.iter().map(|item| item.number()).tuple_windows();
        self.sentence.is_some()
            && self.kind.arity() == 1
            && steps.all(|(a, b)| a.zip(b).is_some_and(|(a, b)| a.abs_diff(b) <= 1))
    }

    /// Whether `next` may be the next row of the same solution.
    pub fn goes_on_with(&self, next: &Row) -> bool {
        let mut fields = self.items.iter().zip(&next.items).take(self.kind.arity());
        let label = |row: &Row| row.sentence.map_or(0, |_| row.label);
        self.kind == next.kind
            && (!self.is_ruled() || next.is_ruled())
            && label(self) == label(next)
            && match self.kind {
                Kind::Tuples(_) => fields.all(|(a, b)| a.is_square() == b.is_square()),
                // A model without a final 0 ends where its first variable comes again.
                Kind::Model => fields.all(|(a, b)| {
                    a.number().map(|code| code / 2) != b.number().map(|code| code / 2)
                }),
                _ => true,
            }
    }

    /// Whether each tuple ends in 0 or 1, as where a solver lists every square with its value.
    pub fn is_table_of_bits(&self) -> bool {
        self.items
            .chunks(self.kind.arity())
            .all(|tuple| matches!(tuple[tuple.len() - 1].number(), Some(0 | 1)))
    }

    /// Whether it is one mark over and over, of a kind that rules are drawn with too.
    pub fn is_ruled(&self) -> bool {
        self.kind == Kind::Cells
            && matches!(self.items[0].value(), Value::Mark('-' | '_' | '*' | '#'))
            && self.items.iter().all_equal()
    }

    /// Whether it has the zeros of a row of a 0/1 matrix.
    pub fn is_matrix(&self) -> bool {
        let zeros = self.items.iter().filter(|item| item.number() == Some(0)).count();
        self.items.len() >= 3 && 2 * zeros >= self.items.len()
    }
}

pub(super) enum Piece {
    Row(Row),
    Passed([usize; 2], Reason),
    Unread([usize; 2], String),
}

/// A number that stands for a word in any letter case.
pub(super) fn name(word: &str) -> u64 {
    word.bytes()
        .fold(1, |name: u64, byte| name.wrapping_mul(257) ^ u64::from(byte.to_ascii_lowercase()))
}

pub(super) const SOLUTION_WORDS: &str =
    "solution sol answer result tour path no model lösung solución";
pub(super) const STEP_WORDS: &str = "step move position order time";
const PLACE_WORDS: &str = "row col column x y rank file square queen knight move step vertex node";
pub(super) const FIGURE_WORDS: &str = "total totals sum sums count counts time times seconds ms nodes conflicts \
    clauses restarts decisions unique distinct fundamental calls backtracks solutions tours";

/// Whether `word` is in the `list`, which has spaces between its words.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.as_bytes()
        .split(|&byte| byte == b' ')
        .any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

impl Topic {
    /// The topic of some words. Where they speak of both, it is `first`.
    pub fn of<'a>(words: impl Iterator<Item = &'a str> + Clone, first: Topic) -> Self {
        let has = |list| words.clone().any(|word| is_among(word, list));
        match (has(PLACE_WORDS), has(FIGURE_WORDS)) {
            (true, true) => first,
            (true, false) => Topic::Places,
            (false, true) => Topic::Figures,
            (false, false) if words.clone().take(1).any(|word| is_among(word, SOLUTION_WORDS)) => {
                Topic::Solutions
            }
            (false, false) => Topic::Other,
        }
    }
}
