//! Brendan McKay's graph6 and sparse6: a graph on one line, six bits to a character.
//!
//! Vertices count from 0, as in nauty, Sage and NetworkX.

use super::edges::{Edges, join};
use super::line::Line;
use crate::board::Network;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Notes;
use crate::format::text::filled_lines;

/// The graph, if that is how `text` is written.
pub(super) fn read(text: &str, notes: &mut Notes) -> Option<Result<Network, ReadError>> {
    let is_comment =
        |text: &str| text.starts_with(['#', '%']) || text.starts_with("```") && text.len() < 20;
    let lines = filled_lines(text).map(|(number, text)| Line { number, text });
    let mut data = lines.clone().filter(|line| !is_comment(line.text));
    // A title has other signs than the code, and more or fewer words than an edge.
    let is_title = |line: &Line| {
        line.text.starts_with(char::is_alphabetic)
            && line.fields().count() != 2
            && Code::of(line.text).is_none_or(|code| !code.is_whole())
    };
    let titles = data.clone().take(4).take_while(is_title).count();
    let is_alone = data.clone().nth(1).is_none();
    let line = data.nth(if is_alone { 0 } else { titles })?;
    let code = Code::of(line.text)?;
    if !code.is_whole() {
        let is_meant =
            line.text.starts_with(">>") || is_alone && line.text.matches('|').count() != 1;
        let cause = "this is no edge, and as graph6 it is cut short or too long";
        return is_meant.then(|| Err(line.fail(cause)));
    }
    if let Some(second) = data.next() {
        let cause = "a second graph: a file holds one, so pick it with head or sed";
        return Code::of(second.text).filter(Code::is_whole).map(|_| Err(second.fail(cause)));
    }
    for other in lines.filter(|other| other.number != line.number) {
        notes.pass(other.number, "text", other.text);
    }
    Some(line.order(&code.order.to_string()).and_then(|order| {
        let edges = if code.is_sparse { code.sparse_edges() } else { code.dense_edges() };
        join(Network::on_span(0..=order - 1)?, edges, notes)
    }))
}

struct Code<'a> {
    is_sparse: bool,
    order: u64,
    body: &'a [u8],
}

impl<'a> Code<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let text = text.trim_start_matches(">>graph6<<").trim_start_matches(">>sparse6<<");
        let (is_sparse, text) = text.strip_prefix(':').map_or((false, text), |rest| (true, rest));
        let (digits, body) = match text.as_bytes() {
            bytes if !bytes.iter().all(|byte| (b'?'..=b'~').contains(byte)) => None,
            [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
            [b'~', rest @ ..] => rest.split_at_checked(3),
            bytes => bytes.split_at_checked(1),
        }?;
        let order = digits.iter().fold(0, |order, digit| order << 6 | u64::from(digit - b'?'));
        Some(Code { is_sparse, order, body })
    }

    fn is_whole(&self) -> bool {
        let pairs = u128::from(self.order) * u128::from(self.order.saturating_sub(1)) / 2;
        self.is_sparse || pairs.div_ceil(6) == self.body.len() as u128
    }

    fn bits(&self) -> impl Iterator<Item = bool> {
        self.body.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - b'?') >> bit & 1 == 1))
    }

    /// The bits are the upper triangle of the adjacency matrix, column by column.
    fn dense_edges(&self) -> Edges {
        let pairs = (0..self.order as u32).flat_map(|b| (0..b).map(move |a| (a, b)));
        pairs.zip(self.bits()).filter_map(|(pair, is_edge)| is_edge.then_some(pair)).collect()
    }

    /// Each group of bits says whether to go on to the next vertex, and then names a vertex: a
    /// neighbour if it is no greater, and otherwise the one to jump to.
    fn sparse_edges(&self) -> Edges {
        let width = u64::BITS - (self.order - 1).leading_zeros();
        let (mut bits, mut edges, mut at) = (self.bits(), Edges::new(), 0);
        while let Some(advances) = bits.next() {
            let named = (0..width).try_fold(0, |high, _| Some(high << 1 | u64::from(bits.next()?)));
            at += u64::from(advances);
            match named {
                Some(named) if named > at => at = named,
                Some(named) if at < self.order => edges.push((named as u32, at as u32)),
                _ => break,
            }
        }
        edges
    }
}
