//! Adjacency matrices, with or without the names of their rows and columns.

use std::borrow::Cow;

use itertools::Itertools;

use super::edges::{Edges, join};
use super::line::{Line, lines, value, whole};
use super::record::{Record, Style};
use crate::board::Network;
use crate::board::quoted;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Notes;

/// The most lines above a matrix: titles, its size and the names of its columns.
const MOST_ABOVE: usize = 8;

/// How many lines are looked at to tell a damaged matrix from a list.
const MOST_CHECKED: usize = 100;

/// The graph, if `text` is a matrix or a damaged one.
pub(super) fn read(text: &str, notes: &mut Notes) -> Option<Result<Network, ReadError>> {
    let lines = lines(text).filter(|line| !line.is_rule());
    let style = Style::of(&lines.clone().take(MOST_ABOVE + 8).collect_vec());
    let records = lines.clone().map(|line| row(style, line));
    let width = records.clone().take(MOST_ABOVE + 2).last()?.words.len();
    let height = lines.take(width + MOST_ABOVE + 1).count();
    for (order, is_labelled) in [(width, false), (width.saturating_sub(1), true)] {
        if order > 1 && (order..=order + MOST_ABOVE).contains(&height) {
            let above = records.clone().take(height - order).collect_vec();
            let matrix = Matrix::new(records.clone().skip(above.len()), order, is_labelled);
            if let Some(matrix) = matrix.filter(|matrix| matrix.fits_below(&above)) {
                return Some(matrix.network(&above, notes));
            }
        }
    }
    damage(&records.take(MOST_CHECKED).collect_vec()).map(Err)
}

/// What is wrong with a table that is no matrix, if it is mostly 0 and 1, as no list of edges is.
fn damage(records: &[Record]) -> Option<ReadError> {
    let is_bit = |word: &Cow<str>| matches!(whole(word), Some(0 | 1));
    let is_row = |row: &&Record| {
        let bits = row.words.iter().filter(|word| is_bit(word)).count();
        // `0 2 1` is an edge with a weight.
        let is_edge = row.words.len() == 3 && bits < 3 && row.has_numbers();
        bits > 1 && row.words.len() > 2 && 2 * bits >= row.words.len() && !is_edge
    };
    let rows = records.iter().skip_while(|row| !is_row(row)).collect_vec();
    let widths = rows.iter().copied().filter(is_row).map(|row| row.words.len()).collect_vec();
    if 3 * widths.len() <= 2 * rows.len().max(2) {
        return None;
    }
    let (_, width) = widths.into_iter().sorted().dedup_with_count().max()?;
    let labels = usize::from(!rows.iter().all(|row| row.words.first().is_some_and(is_bit)));
    let is_odd =
        |row: &&&Record| row.words.len() != width || !row.words[labels..].iter().all(is_bit);
    let (line, columns) = (rows.last()?.line, width - labels);
    Some(match rows.iter().find(is_odd) {
        Some(Record { line, .. }) => line.fail(format!("expected {columns} entries of 0 or 1, found {}", quoted(line.text))),
        None => line.fail(format!("the matrix must be square, with only titles above it, but its rows have {columns} entries")),
    })
}

/// A row, which may be written without spaces as `0110`.
fn row(style: Style, line: Line) -> Record {
    let mut record = style.record(line);
    if line.text.len() > 1 && line.text.bytes().all(|byte| matches!(byte, b'0' | b'1')) {
        record.words = line.text.split_inclusive(['0', '1']).map(Cow::Borrowed).collect();
    }
    record
}

struct Matrix<'a> {
    rows: Vec<Line<'a>>,
    /// Empty if the rows have none.
    labels: Vec<Cow<'a, str>>,
    /// The row and column of each entry other than 0, in order.
    arcs: Edges,
    /// The first entry other than 0 and 1.
    weight: Option<(Line<'a>, Cow<'a, str>)>,
}

impl<'a> Matrix<'a> {
    fn new(
        rows: impl Iterator<Item = Record<'a>>,
        order: usize,
        is_labelled: bool,
    ) -> Option<Self> {
        let mut matrix = Matrix { rows: vec![], labels: vec![], arcs: vec![], weight: None };
        for (a, row) in (0..).zip(rows) {
            if row.words.len() != order + usize::from(is_labelled) || !row.links.is_empty() {
                return None;
            }
            let mut words = row.words.into_iter();
            matrix.labels.extend(words.by_ref().take(is_labelled.into()));
            for (b, word) in (0..).zip(words) {
                let entry = value(&word).filter(|&entry| entry >= 0.0)?;
                matrix.arcs.extend((entry != 0.0).then_some((a, b)));
                if entry != 0.0 && entry != 1.0 && matrix.weight.is_none() {
                    matrix.weight = Some((row.line, word));
                }
            }
            matrix.rows.push(row.line);
        }
        Some(matrix)
    }

    /// The names of the columns, if `record` gives them.
    fn header<'r>(&self, record: &'r Record<'a>) -> Option<&'r [Cow<'a, str>]> {
        let corner = record.words.len().checked_sub(self.rows.len())?;
        let names = &record.words[corner..];
        let counts = names
            .iter()
            .map(|name| whole(name))
            .tuple_windows()
            .all(|(a, b)| a.zip(b).is_some_and(|(a, b)| b.checked_sub(a) == Some(1)));
        let is_header = match self.labels.is_empty() {
            true => {
                corner == 0
                    && names.iter().all_unique()
                    && (counts || names.iter().all(|name| value(name).is_none()))
            }
            false => {
                let is_entry = |corner: &Cow<str>| value(corner).is_some() && self.weight.is_some();
                corner < 2
                    && !record.words[..corner].iter().any(is_entry)
                    && names.iter().sorted().eq(self.labels.iter().sorted())
            }
        };
        is_header.then_some(names)
    }

    /// Whether these lines above, and the entries, are those of a matrix rather than of a list.
    fn fits_below(&self, above: &[Record<'a>]) -> bool {
        let order = self.rows.len();
        let header = above.last().and_then(|record| self.header(record));
        let is_title = |record: &Record| {
            let numbers = record.words.iter().filter(|word| value(word).is_some()).count();
            let is_size = numbers < 3
                && record.words.first().and_then(|word| whole(word)) == Some(order as u32);
            is_size || 2 * numbers <= record.words.len() && !record.has_numbers()
        };
        let has_loops = self.arcs.iter().any(|(a, b)| a == b);
        let is_plain =
            self.weight.is_none() || !has_loops && (order > 3 || self.one_way().is_none());
        // Two rows of two numbers are a list, unless both they and the columns have names.
        let is_small = order == 2
            && (header.is_none() || self.labels.iter().all(|label| value(label).is_some()));
        above[..above.len() - usize::from(header.is_some())].iter().all(is_title)
            && (is_plain || header.is_some() && !self.labels.is_empty())
            && !is_small
            && self.labels.iter().all_unique()
    }

    /// An entry whose mirror image is 0, unless only a triangle is filled in.
    fn one_way(&self) -> Option<(u32, u32)> {
        let is_triangle = self.arcs.iter().filter(|(a, b)| a != b).map(|(a, b)| a < b).all_equal();
        let lone = self.arcs.iter().find(|&&(a, b)| self.arcs.binary_search(&(b, a)).is_err());
        lone.copied().filter(|_| !is_triangle)
    }

    fn network(mut self, above: &[Record<'a>], notes: &mut Notes) -> Result<Network, ReadError> {
        let header = above.last().and_then(|record| self.header(record));
        for title in &above[..above.len() - usize::from(header.is_some())] {
            notes.pass(title.line.number, "title", title.line.text);
        }
        if header.is_some_and(|names| !self.labels.is_empty() && names != self.labels) {
            return Err(self.rows[0].fail("the rows must be in the order of the columns"));
        }
        if let Some((a, b)) = self.one_way() {
            let (row, column) = (a + 1, b + 1);
            return Err(self.rows[a as usize].fail(format!(
                "row {row} has an edge in column {column}, but row {column} has none in column {row}: graphs are undirected, so make the matrix symmetric"
            )));
        }
        if let Some((line, weight)) = &self.weight {
            notes.pass(line.number, "weights, such as", weight);
        }
        if self.arcs.iter().all(|&(a, b)| self.arcs.binary_search(&(b, a)).is_ok()) {
            self.arcs.retain(|(a, b)| a <= b);
        } else {
            notes.say(
                "only one triangle of the matrix is filled in: its edges are taken as undirected",
            );
        }
        let names = header.unwrap_or(&self.labels);
        let numbers: Option<Vec<u32>> = match names {
            [] => Some((1..=self.rows.len() as u32).collect()),
            _ => names.iter().map(|name| whole(name)).collect(),
        };
        let (vertices, labels) = match numbers {
            Some(labels) => (Network::on_labels(labels.clone())?, labels),
            None => {
                let network =
                    Network::on_names(names.iter().map(|name| name.to_string()).collect())?;
                let labels = names.iter().filter_map(|name| network.vertex_named(name));
                let labels = labels.map(|vertex| network.label(vertex)).collect();
                (network, labels)
            }
        };
        self.arcs
            .iter_mut()
            .for_each(|arc| *arc = (labels[arc.0 as usize], labels[arc.1 as usize]));
        join(vertices, self.arcs, notes)
    }
}
