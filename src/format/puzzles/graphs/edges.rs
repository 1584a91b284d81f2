//! The edges of a file as they are read, and the graph that they make.

use super::line::{Line, value};
use super::record::{Record, Style};
use crate::board::Network;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Notes;

/// Pairs of labels.
pub(super) type Edges = Vec<(u32, u32)>;

/// The edge on a line of a format that numbers its vertices from 1 to `order`.
pub(super) fn edge(line: Line, order: u32, notes: &mut Notes) -> Result<(u32, u32), ReadError> {
    let record = Style::LOOSE.record(line);
    let has_many_numbers = record.words.iter().take_while(|word| value(word).is_some()).count() > 3;
    let (a, b) = record.ends().filter(|_| !has_many_numbers).ok_or_else(|| line.no_edge())?;
    let edge = (line.vertex(a, 1..=order)?, line.vertex(b, 1..=order)?);
    note_rest(&record, record.words[2..].iter().map(|word| &**word), notes);
    Ok(edge)
}

/// Notes what `record` holds beside its edges: a direction, a remark and these `extras`.
pub(super) fn note_rest<'a>(
    record: &Record,
    mut extras: impl Iterator<Item = &'a str>,
    notes: &mut Notes,
) {
    let Line { number, text } = record.line;
    if record.is_directed {
        note_direction(record.line, notes);
    }
    match extras.next() {
        Some(word) if value(word).is_some() => notes.pass(number, "weight in", text),
        Some(_) => notes.pass(number, "remark in", text),
        None if !record.remark.is_empty() => notes.pass(number, "remark in", text),
        None => {}
    }
}

pub(super) fn note_direction(line: Line, notes: &mut Notes) {
    notes.pass(line.number, "direction, as graphs are undirected, of", line.text);
}

/// The graph of `vertices` and `edges`, with a note on those that it drops.
pub(super) fn join(
    vertices: Network,
    edges: Edges,
    notes: &mut Notes,
) -> Result<Network, ReadError> {
    let (listed, loops) = (edges.len(), edges.iter().filter(|(a, b)| a == b).count());
    let network = vertices.joined(edges, Edges::new())?;
    let repeats = listed - loops - network.edges().len();
    for (count, kind) in [(loops, "self-loop"), (repeats, "repeated edge")] {
        if count > 0 {
            notes.say(format!("passed over {count} {kind}{}", if count > 1 { "s" } else { "" }));
        }
    }
    Ok(network)
}
