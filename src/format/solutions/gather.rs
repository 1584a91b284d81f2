//! The second stage: rows gather into blocks, each of which may be one solution.

use itertools::Itertools;

use super::item::{Item, Shape, Subject, Value};
use super::ledger::Ledger;
use super::panels::Panels;
use super::reading::{Ends, Reading};
use super::row::{Kind, Piece, Reason, Row};

pub(super) struct Gatherer<'a> {
    shape: &'a Shape,
    reading: &'a Reading,
    ledger: Ledger<'a>,
    /// The rows of the open block as one, each one's line and length, and the numbers that label them.
    block: Row,
    rows: Vec<(usize, usize)>,
    indices: Vec<u32>,
}

impl<'a> Gatherer<'a> {
    pub fn new(ledger: Ledger<'a>) -> Self {
        let (block, rows, indices) = Default::default();
        Gatherer { shape: ledger.shape, reading: ledger.reading, ledger, block, rows, indices }
    }

    pub fn run(mut self, mut pieces: impl Iterator<Item = Piece>) {
        let mut panels = Panels::default();
        while !self.ledger.is_stopped
            && let Some(piece) = pieces.next()
        {
            match piece {
                Piece::Passed(lines, reason) => self.ledger.pass(lines, reason),
                Piece::Unread(lines, cause) => self.ledger.refuse(lines, lines[0], &cause),
                Piece::Row(row) if !self.reading.panels => self.push(row),
                Piece::Row(row) => {
                    let is_grid = matches!(row.kind, Kind::Numbers | Kind::Cells);
                    if !is_grid || row.after_gap && self.reading.ends != Ends::WhenFull {
                        panels.take().for_each(|row| self.push(row));
                    }
                    if is_grid { panels.deal(&row, self.shape.width) } else { self.push(row) }
                }
            }
        }
        panels.take().for_each(|row| self.push(row));
        self.flush();
        self.ledger.close();
    }

    fn push(&mut self, mut row: Row) {
        if row.after_gap && self.reading.ends != Ends::WhenFull {
            self.flush();
        }
        match self.trimming(&row) {
            Some(reason) => self.ledger.pass(row.lines, reason),
            None => {
                self.reading.apply(&mut row, self.shape);
                self.add(row);
            }
        }
    }

    /// Why a row only goes with a grid, if it does.
    fn trimming(&self, row: &Row) -> Option<Reason> {
        let (width, [piece, empty]) = (self.shape.width, self.reading.marks);
        let is_sign = |item: &Item| matches!(item.value(), Value::Mark(mark) if mark != piece && !mark.is_alphanumeric() && mark != '?');
        let is_rule = match row.kind {
            Kind::Cells => {
                let is_row =
                    !row.items.iter().all_equal() || row.items[0].value() == Value::Mark(empty);
                row.items.iter().all(is_sign) && !(is_row && row.items.len() == width)
            }
            // A row of holes.
            _ => {
                self.shape.has_holes()
                    && row.items.len() > 1
                    && row.items.iter().all(|item| item.number() == Some(0))
            }
        };
        let is_first = self.ledger.solutions == 0 && self.rows.is_empty();
        let is_ruler = self.reading.rulers.is_some_and(|everywhere| everywhere || is_first)
            && row.is_ruler(width);
        is_rule.then_some(Reason::Rule).or(is_ruler.then_some(Reason::Labels))
    }

    fn add(&mut self, mut row: Row) {
        let (shape, ends, count) = (self.shape, self.reading.ends, row.items.len());
        let whole = shape.len * if row.kind == Kind::Cells { shape.len } else { row.kind.arity() };
        // Holes may be drawn or left out, so such a grid is always measured in rows.
        let by_rows = row.kind.is_grid(shape) && (ends == Ends::AtRow || shape.has_holes());
        let (width, height) =
            (shape.width, if shape.has_holes() { shape.ragged.len() } else { shape.height });
        let is_whole =
            count >= whole && !(by_rows && count <= width && height > 1) && row.kind != Kind::Model;
        let by_items = !by_rows && matches!(row.kind, Kind::Numbers | Kind::Squares | Kind::Cells);
        let (wanted, open) = (whole + usize::from(self.reading.returns), self.block.items.len());
        // A size or a count is shorter than the rows below it.
        let follows_scrap = self.rows.len() == 1
            && open <= 2
            && count > open
            && row.kind == Kind::Numbers
            && shape.ragged.first().is_none_or(|&first| first > open);
        if is_whole
            || follows_scrap
            || !self.block.goes_on_with(&row)
            || by_items && 2 * open + count > 2 * wanted
        {
            self.flush();
        }
        self.rows.push((row.lines[0], count));
        self.indices.extend(row.index);
        let is_ended = match row.kind {
            Kind::Model => row.items[count - 1].number() == Some(0),
            _ if by_rows => self.rows.len() == height && (count == width || shape.has_holes()),
            _ => {
                by_items && self.block.items.len() + count >= wanted
                    || ends == Ends::AtRow && count > row.kind.arity()
            }
        };
        if self.rows.len() == 1 {
            self.block = row;
            self.block.items.reserve(if is_ended || is_whole || self.block.sentence.is_some() {
                0
            } else {
                whole.min(1 << 12).saturating_sub(count)
            });
        } else {
            self.block.lines[1] = row.lines[1];
            self.block.items.append(&mut row.items);
        }
        if is_ended || is_whole {
            self.flush();
        }
    }

    /// Ends the open block, which may hold several solutions of equal length.
    fn flush(&mut self) {
        if self.rows.is_empty() {
            return;
        }
        let (block, len) = (std::mem::take(&mut self.block), self.shape.len);
        let (arity, is_placement) = (block.kind.arity(), self.shape.subject == Subject::Placement);
        let count = block.items.len() / arity;
        let sizes: &[usize] = match block.kind {
            Kind::Cells => &[len * len],
            // A tour has one place more if it returns, and one move fewer if it does not.
            Kind::Tuples(_) if !is_placement => &[len, len + 1, len - 1],
            Kind::Tuples(2 | 3) if count == len * len && block.is_table_of_bits() => &[],
            Kind::Numbers if self.rows.len() > 1 || self.shape.has_holes() => &[],
            Kind::Model => &[],
            _ => &[len],
        };
        let is_ordered = self.indices.is_sorted() || self.indices.iter().rev().is_sorted();
        match sizes.iter().find(|&&size| size > 2 && count >= size && count % size == 0) {
            _ if !is_ordered
                && self.indices.len() == self.rows.len()
                && block.kind.is_grid(self.shape) =>
            {
                self.ledger.refuse(
                    block.lines,
                    block.lines[0],
                    "the numbers that label these rows are out of order",
                );
            }
            Some(&size) if size < count && !block.counts_up() => {
                let mut lines =
                    self.rows.iter().flat_map(|&(line, len)| std::iter::repeat_n(line, len));
                for items in block.items.chunks(size * arity) {
                    let runs = lines.by_ref().take(items.len()).dedup_with_count();
                    let rows = runs.map(|(len, line)| (line, len)).collect_vec();
                    let last = rows[rows.len() - 1].0;
                    let lines = [
                        rows[0].0,
                        if last == self.rows[self.rows.len() - 1].0 {
                            block.lines[1]
                        } else {
                            last
                        },
                    ];
                    self.ledger
                        .enter(Row { lines, items: items.to_vec(), index: None, ..block }, &rows);
                }
            }
            _ => self.ledger.enter(block, &self.rows),
        }
        self.rows.clear();
        self.indices.clear();
    }
}
