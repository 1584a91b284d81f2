//! What a file's text leaves open.

use itertools::iproduct;

use super::entry::Form;
use super::item::{Shape, Subject};
use super::row::{Kind, Row};

/// One way to read a file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    /// The first number, 0 or 1, for each [`Form::numbers`]. Without one it is 1, and a graph keeps its own.
    pub bases: [Option<u32>; 2],
    /// The file's board has the puzzle's width and height swapped.
    pub swapped: bool,
    pub(super) ends: Ends,
    /// Grids stand side by side.
    pub(super) panels: bool,
    /// Whether each row of numbers has a label on its left, and on its right.
    pub(super) labels: [bool; 2],
    /// Rows that count 1, 2, 3, … label the columns: all such rows, or only one that comes first.
    pub(super) rulers: Option<bool>,
    /// A row of so many numbers is one tuple. With `wraps`, any row is several.
    pub(super) arity: usize,
    pub(super) wraps: bool,
    /// A tour over many lines ends with its first place again.
    pub(super) returns: bool,
    /// What a list of numbers holds, if not columns or move numbers.
    pub coded: Option<Form>,
    /// The place in a tuple of its step, where the values do not show it.
    pub(super) step: Option<usize>,
    /// The axes of pairs and of coded squares, and other axes for one form.
    pub(super) axes: Axes,
    pub(super) turned: Option<(Form, Axes)>,
    /// The marks of a piece and of an empty square.
    pub marks: [char; 2],
}

/// Where a solution that is still too short ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Ends {
    /// A list with its row, and a grid with its last row or at a gap.
    #[default]
    AtRow,
    /// At a blank line, a heading or an outer bracket.
    AtGap,
    /// Only where the next row would overfill it.
    WhenFull,
}

/// What the two coordinates of a square are. The default is `(x,y)` from the bottom left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Axes {
    pub row_first: bool,
    pub from_top: bool,
}

impl Axes {
    pub const MATRIX: Axes = Axes { row_first: true, from_top: true };

    fn words(self) -> String {
        let names = if self.row_first {
            "(row, column)"
        } else if self.from_top {
            "(column, row)"
        } else {
            "(x,y)"
        };
        format!("as {names} from the {} left", if self.from_top { "top" } else { "bottom" })
    }
}

impl Reading {
    pub fn base(&self, form: Form) -> Option<u32> {
        self.bases[form.numbers()?]
    }

    /// Whether numbers in so many rows name squares. Where rows are not wrapped, several are a grid.
    pub fn is_coded(&self, rows: usize) -> bool {
        self.coded.is_some() && (rows == 1 || self.ends != Ends::AtRow)
    }

    pub fn axes(&self, form: Form) -> Axes {
        match (self.turned, form) {
            (Some((turned, axes)), _) if turned == form => axes,
            (_, Form::Squares) => Axes::default(),
            (_, Form::Pairs | Form::Indices | Form::Digits) => self.axes,
            _ => Axes::MATRIX,
        }
    }

    /// Takes a row's labels off, and settles its kind.
    pub(super) fn apply(&self, row: &mut Row, shape: &Shape) {
        let is_numbers = row.kind == Kind::Numbers && row.sentence.is_none();
        if is_numbers && self.labels[0] && row.items.len() > 1 {
            row.index = row.items.remove(0).number();
        }
        if is_numbers && self.labels[1] && row.items.len() > 1 {
            row.items.pop();
        }
        let (count, is_placement) = (row.items.len(), shape.subject == Subject::Placement);
        row.kind = match row.kind {
            Kind::Numbers | Kind::Squares | Kind::Tuples(_) if count == self.arity => {
                Kind::Tuples(count)
            }
            _ if is_numbers
                && self.wraps
                && count % 2 == 0
                && (!is_placement || count >= 2 * shape.len) =>
            {
                Kind::Tuples(2)
            }
            _ if is_numbers && is_placement && row.is_matrix() => Kind::Cells,
            kind => kind,
        };
    }

    /// Whether the form with other axes is one of numbers that name squares.
    pub fn has_turned_pairs(&self) -> bool {
        self.turned.is_some_and(|(form, _)| form.numbers() == Some(1))
    }

    /// This reading with other axes for one of the `forms`, which may then show what another does.
    pub fn turns(self, forms: &[Form]) -> impl Iterator<Item = Reading> {
        let forms =
            forms.iter().filter(|form| !matches!(form, Form::Drawing | Form::Grid | Form::Flat));
        iproduct!(forms, [true, false], [true, false], [self.swapped, false]).map(
            move |(&form, row_first, from_top, swapped)| Reading {
                turned: Some((form, Axes { row_first, from_top })),
                swapped,
                ..self
            },
        )
    }

    /// What this reading assumes of a file with these `forms`, in words, but for its bases.
    pub fn assumptions(&self, forms: &[Form]) -> Vec<String> {
        let has_axes = |&&form: &&Form| {
            form.numbers() == Some(1) || self.turned.is_some_and(|turned| turned.0 == form)
        };
        let piece = format!("with '{}' for a queen", self.marks[0]);
        let all = [
            (self.marks[0] != 'q' && forms.contains(&Form::Drawing), piece.as_str()),
            (self.panels, "side by side"),
            (self.labels != [false; 2], "with row labels"),
            (self.rulers.is_some(), "with column labels"),
        ];
        let holding =
            all.into_iter().filter(|(holds, _)| *holds).map(|(_, words)| words.to_owned());
        forms.iter().filter(has_axes).map(|&form| self.axes(form).words()).chain(holding).collect()
    }
}
