//! One solution of N-queens: a list of columns, a list of squares, or a drawn board.

use itertools::Itertools;

use super::puzzle::Queens;
use crate::board::Square;
use crate::format::solutions::{
    Axes, Block, Entry, Form, Item, Kind, Layouts, Shape, Subject, UNKNOWN, Value,
};

impl Layouts for Queens {
    fn shape(&self, _swapped: bool) -> Shape {
        let n = self.size() as usize;
        Shape {
            subject: Subject::Placement,
            len: n,
            width: n,
            height: n,
            ragged: Vec::new(),
            most: self.size(),
        }
    }

    fn read(&self, block: Block, entry: &mut Entry) {
        match block.kind {
            Kind::Cells => drawing(self, &block, entry),
            Kind::Indent => indented(self, &block, entry),
            Kind::Numbers | Kind::Tuples(1)
                if block.reading.coded.is_none() && !block.items[0].is_square() =>
            {
                columns(self, &block, entry)
            }
            _ => squares(self, &block, entry),
        }
    }
}

fn columns(puzzle: &Queens, block: &Block, entry: &mut Entry) {
    let (n, base) = (block.shape.len, block.reading.base(Form::Columns).unwrap_or(1));
    if block.items.len() != n {
        entry.miscount(entry.lines[0], "it", block.items.len(), "number", n);
    }
    entry.prepare(block.items.len());
    for (row, (line, item)) in block.tuples().enumerate() {
        match item[0].number().map(|number| entry.ranged(line, number, base, n)) {
            Some(column) => entry.set(row, column.unwrap_or(UNKNOWN), line),
            None => block.stray(entry, line, item, "column number"),
        }
    }
    let Axes { row_first, from_top } = block.reading.axes(Form::Columns);
    if !(row_first && from_top) && entry.damage == 0 {
        for (a, b) in (0..).zip(std::mem::replace(&mut entry.places, vec![UNKNOWN; n])) {
            let (x, y) = if row_first { (b, a) } else { (a, b) };
            place(
                puzzle,
                entry,
                entry.lines[0],
                if from_top { puzzle.square(y, x) } else { Square::new(x, y) },
            );
        }
    }
}

fn squares(puzzle: &Queens, block: &Block, entry: &mut Entry) {
    let (n, mut fields) = (block.shape.len, block.roles(2).places);
    // A solver lists every square with its value: `x[1,2] = 0`.
    let (arity, last) = (block.kind.arity(), block.kind.arity() - 1);
    let has_values = (2..=3).contains(&arity) && block.items.len() == arity * n * n && n > 1;
    fields = if has_values || arity == 1 { (0..last.max(1)).collect() } else { fields };
    let tuples = block.tuples().filter(|(_, tuple)| !has_values || tuple[last].number() != Some(0));
    entry.form = block.form(&fields);
    let count = tuples.clone().count()
        * fields.len().div_ceil(if entry.form == Form::Pairs { 2 } else { 1 });
    if count != n {
        return entry.miscount(entry.lines[0], "it", count, "queen", n);
    }
    if block.is_keyed && entry.form == Form::Pairs {
        return keyed(puzzle, block, entry);
    }
    entry.prepare(n);
    for (line, tuple) in tuples {
        let items = fields.iter().map(|&field| tuple[field]).collect_vec();
        if let Some(square) = block.square(entry, line, &items) {
            place(puzzle, entry, line, square);
        }
    }
}

/// `Q1 = 2, Q3 = 1, …`: the columns, in the order of keys that count from 0 or 1 by themselves.
fn keyed(puzzle: &Queens, block: &Block, entry: &mut Entry) {
    let tuples = block.tuples().sorted_by_key(|(_, tuple)| tuple[0].number()).collect_vec();
    let first = tuples[0].1[0].number().map_or(1, |key| key.min(1));
    if let Some((key, (line, _))) =
        (first..).zip(&tuples).find(|(key, (_, tuple))| tuple[0].number() != Some(*key))
    {
        entry.defect(
            *line,
            format_args!("its labels do not count through the rows: {key} is missing or repeated"),
        );
    }
    let (rows, items): (Vec<_>, _) =
        tuples.iter().map(|&(line, tuple)| ((line, 1), tuple[1])).unzip();
    entry.form = Form::Columns;
    columns(puzzle, &Block { kind: Kind::Numbers, items, rows: &rows, ..*block }, entry);
}

/// The columns are as far apart as all the differences between the marks allow.
fn indented(puzzle: &Queens, block: &Block, entry: &mut Entry) {
    entry.form = Form::Drawing;
    let (n, offsets) = (block.shape.len, block.items.iter().filter_map(|item| item.number()));
    if block.items.len() != n {
        return entry.miscount(entry.lines[0], "the board", block.items.len(), "row", n);
    }
    let (left, right) = offsets.clone().minmax().into_option().unwrap_or_default();
    let is_pitch = |pitch: &u32| offsets.clone().all(|offset| (offset - left) % pitch == 0);
    let pitch = (1..=((right - left) / (n as u32 / 2).max(1)).min(16)).rfind(is_pitch).unwrap_or(1);
    entry.prepare(n);
    for ((row, offset), &(line, _)) in (0..).zip(offsets.clone()).zip(block.rows) {
        match (offset - left) / pitch {
            column if (column as usize) < n => {
                place(puzzle, entry, line, puzzle.square(row, column))
            }
            _ => entry.misfit(n, line, "its marks do not line up in columns"),
        }
    }
}

fn drawing(puzzle: &Queens, block: &Block, entry: &mut Entry) {
    let (n, [queen, empty]) = (block.shape.len, block.reading.marks);
    entry.form = Form::Drawing;
    let mut rows = block.rows().collect_vec();
    if rows.len() != n && block.items.len() == n * n {
        rows = block.tuples().step_by(n).map(|(line, _)| line).zip(block.items.chunks(n)).collect();
    }
    if rows.len() != n {
        entry.misfits = if rows.iter().any(|row| row.1.len() == n) { 0 } else { n };
        return entry.miscount(entry.lines[0], "the board", rows.len(), "row", n);
    }
    entry.prepare(n);
    for (row, (line, cells)) in (0..).zip(rows) {
        if cells.len() != n {
            entry.miscount(line, &format!("row {}", row + 1), cells.len(), "cell", n);

            continue;
        }
        for (column, &cell) in (0..).zip(cells).filter(|(_, cell)| cell.number() != Some(0)) {
            match cell.value() {
                Value::Number(1) | Value::Mark('1') if empty != '1' => {
                    place(puzzle, entry, line, puzzle.square(row, column))
                }
                Value::Mark(mark) if mark == queen => {
                    place(puzzle, entry, line, puzzle.square(row, column))
                }
                Value::Mark(mark)
                    if mark == empty
                        || "0xo".contains(mark)
                        || !mark.is_alphanumeric() && mark != '?' => {}
                _ => block.stray(entry, line, &[cell], "queen and no empty square"),
            }
        }
        if entry.places[row as usize] == UNKNOWN {
            entry.defect(line, format_args!("row {} has no queen", row + 1));
        }
    }
    // A board has N cells for each queen. One that shows no queen in any way is not understood.
    let is_plain = |item: &Item| {
        [Value::Number(0), Value::Mark('.'), Value::Mark(empty)].contains(&item.value())
    };
    let is_strange = entry.damage >= n
        && block.items.len() == n * n
        && entry.places.iter().all(|&at| at == UNKNOWN)
        && !block.items.iter().all(is_plain);
    entry.misfits = if is_strange { n } else { entry.misfits.div_ceil(n) };
}

/// Puts a queen on `square`. A solution has no room for two in a row, so that attack is a defect.
fn place(puzzle: &Queens, entry: &mut Entry, line: usize, square: Square) {
    let row = puzzle.row(square);
    match entry.places[row as usize] {
        UNKNOWN => entry.set(row as usize, square.x, line),
        column if column == square.x => {
            entry.defect(line, format_args!("{square} is listed twice"))
        }
        column => {
            let first = puzzle.square(row, column);
            entry.defect(
                line,
                format_args!("the queens on {first} and {square} attack each other along a row"),
            );
        }
    }
}
