//! The rows of one solution, and what every puzzle needs to read them.

use itertools::Itertools;

use super::entry::{Entry, Form};
use super::item::{Item, Shape, Value};
use super::reading::Reading;
use super::row::Kind;
use crate::board::{Square, quoted};

/// How a kind of puzzle reads its solutions.
pub(crate) trait Layouts {
    /// The outline of a solution, for a file that may have width and height `swapped`.
    fn shape(&self, swapped: bool) -> Shape;

    fn read(&self, block: Block, entry: &mut Entry);

    /// Whether items have names, which [`Layouts::name`] knows.
    fn has_names(&self) -> bool {
        false
    }

    /// The number of the name that `text` begins with, and its length.
    fn name(&self, _text: &str) -> Option<(u32, usize)> {
        None
    }
}

pub(crate) struct Block<'a> {
    pub text: &'a str,
    pub shape: &'a Shape,
    pub reading: &'a Reading,
    pub kind: Kind,
    pub is_keyed: bool,
    pub items: Vec<Item>,
    /// The line and the length of each row.
    pub rows: &'a [(usize, usize)],
}

/// Where in each tuple its step is, and the values that name one place or two.
pub(crate) struct Roles {
    pub step: Option<usize>,
    pub places: Vec<usize>,
}

impl Block<'_> {
    /// The items of each row, after its line.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &[Item])> + Clone {
        self.rows
            .iter()
            .scan(&self.items[..], |rest, &(line, len)| Some((line, rest.split_off(..len)?)))
    }

    /// Each tuple after its line. The tuples of a list have one item.
    pub fn tuples(&self) -> impl Iterator<Item = (usize, &[Item])> + Clone {
        self.rows().flat_map(|(line, items)| {
            items.chunks(self.kind.arity()).map(move |tuple| (line, tuple))
        })
    }

    /// Tells the fields by their values, where so many `coordinates` make a place: a step has more
    /// values than the board has lines, and a field that never changes says nothing.
    pub fn roles(&self, coordinates: usize) -> Roles {
        let (arity, side) = (self.kind.arity(), self.shape.width.max(self.shape.height));
        let values = |field: usize| {
            self.items[field..].iter().step_by(arity).unique().take(side + 1).count()
        };
        let (squares, mut fields): (Vec<_>, Vec<_>) =
            (0..arity).partition(|&field| self.items[field].is_square());
        if let Some(step) = self.reading.step.filter(|_| arity > 1) {
            return Roles {
                step: Some(step),
                places: (0..arity).filter(|&field| field != step).collect(),
            };
        }
        let needed = if squares.is_empty() { coordinates } else { 0 };
        while fields.len() > needed
            && let Some(at) = fields.iter().position(|&field| values(field) == 1)
        {
            fields.remove(at);
        }
        let spare = fields.len().saturating_sub(needed);
        let may_count = needed != 1 && spare > 0;
        let steps = fields
            .iter()
            .copied()
            .filter(|&field| may_count && values(field) > side)
            .take(spare)
            .collect_vec();
        let has_odd_field = spare > 0 && (needed == 0 || fields.len() % 2 == 1);
        let step = steps.last().or(fields.first().filter(|_| has_odd_field)).copied();
        fields.retain(|&field| !steps.contains(&field) && Some(field) != step);
        fields.truncate(fields.len() / coordinates * coordinates);
        Roles { step, places: if squares.is_empty() { fields } else { squares } }
    }

    /// The form of places that these `fields` name.
    pub fn form(&self, fields: &[usize]) -> Form {
        match fields {
            [] | [_] if self.kind == Kind::Squares => Form::Squares,
            [field, ..] if self.items[*field].is_square() && self.kind != Kind::Numbers => {
                Form::Squares
            }
            [_] => self.reading.coded.unwrap_or(Form::Indices),
            _ => Form::Pairs,
        }
    }

    /// The square that one item or a pair names in the entry's form, as the file sees the board. Else a defect.
    #[inline]
    pub fn square(&self, entry: &mut Entry, line: usize, items: &[Item]) -> Option<Square> {
        if let (Value::Square(code), None) = (items[0].value(), self.reading.turned)
            && let (x, y) = self.shape.coordinates(code)
            && (x as usize) < self.shape.width
            && (y as usize) < self.shape.height
        {
            return Some(Square::new(x, y));
        }
        self.square_by_axes(entry, line, items)
    }

    fn square_by_axes(&self, entry: &mut Entry, line: usize, items: &[Item]) -> Option<Square> {
        let (axes, base) =
            (self.reading.axes(entry.form), self.reading.base(entry.form).unwrap_or(1));
        let Shape { width, height, .. } = *self.shape;
        let sides = if axes.row_first { [height, width] } else { [width, height] };
        let mut indices =
            |[a, b]: [u32; 2]| entry.index(a, base, sides[0]).zip(entry.index(b, base, sides[1]));
        let pair = match (items[0].value(), items.get(1).map(|item| item.value())) {
            (Value::Square(code), _) => Some(self.shape.coordinates(code))
                .filter(|&(a, b)| (a as usize) < sides[0] && (b as usize) < sides[1]),
            (Value::Number(a), Some(Value::Number(b))) => indices([a, b]),
            (Value::Number(_), None) if self.kind == Kind::Squares => None,
            (Value::Number(both), None) if self.reading.coded == Some(Form::Digits) => {
                indices([both / 10, both % 10])
            }
            (Value::Number(index), None) => entry
                .index(index, base, width * height)
                .map(|index| (index / sides[1] as u32, index % sides[1] as u32)),
            _ => None,
        };
        let Some((a, b)) = pair else {
            self.stray(entry, line, items, "square of the board");
            return None;
        };
        let (x, y) = if axes.row_first { (b, a) } else { (a, b) };
        Some(Square::new(x, if axes.from_top { height as u32 - 1 - y } else { y }))
    }

    /// Records that `items` stand where `wanted` should.
    pub fn stray(&self, entry: &mut Entry, line: usize, items: &[Item], wanted: &str) {
        let written = |item: &Item| match item.value() {
            Value::Number(number) => number.to_string(),
            Value::Square(code) => {
                Square::new(self.shape.coordinates(code).0, self.shape.coordinates(code).1)
                    .to_string()
            }
            Value::Mark(mark) => mark.to_uppercase().to_string(),
            Value::Text(_) => item.text(self.text).to_owned(),
        };
        let misfits = usize::from(!items.iter().all(|&item| self.shape.fits(item)));
        let written = std::cell::LazyCell::new(|| quoted(&items.iter().map(written).join(",")));
        let shown = if entry.defects.len() < Entry::MOST_DEFECTS { written.as_str() } else { "" };
        entry.misfit(misfits, line, format_args!("{shown} is no {wanted}"));
    }
}
