//! The DIMACS edge format: `p edge VERTICES EDGES`, then a line `e A B` for each edge.

use itertools::Itertools;

use super::edges::{Edges, edge, join, note_direction};
use super::line::{Line, lines, whole};
use crate::board::Network;
use crate::board::quoted;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Notes;

/// Whether `line` is a header or an edge, rather than an edge at a vertex called `p` or `e`.
pub(super) fn opens(line: Line) -> bool {
    let (keyword, rest) = line.keyword();
    let numbers = rest.fields().filter(|field| whole(field).is_some()).count();
    let is_format = rest.fields().next().is_some_and(|word| word.eq_ignore_ascii_case("edge"));
    let is_short = rest.fields().nth(3).is_none() && !line.text.contains(':');
    matches!(keyword.as_str(), "P" | "E") && numbers > 1 && is_short || keyword == "P" && is_format
}

struct Header {
    line: usize,
    order: u32,
    size: usize,
}

pub(super) fn read(text: &str, notes: &mut Notes) -> Result<Network, ReadError> {
    let (mut header, mut edges, mut last) = (None::<Header>, Edges::new(), 0);
    for line in lines(text) {
        let (keyword, rest) = line.keyword();
        match (keyword.as_str(), header.as_ref().map(|header| header.order)) {
            ("C", _) => continue,
            ("P", None) => header = Some(read_header(rest)?),
            ("P", Some(_)) => return Err(line.fail("a second 'p' line: a file holds one graph")),
            ("E", Some(order)) => edges.push(edge(rest, order, notes)?),
            ("E", None) => return Err(line.fail("an edge before the line 'p edge VERTICES EDGES'")),
            ("A", Some(order)) => {
                note_direction(line, notes);
                edges.push(edge(rest, order, notes)?);
            }
            ("N", _) => notes.pass(line.number, "vertex weight", line.text),
            ("D" | "V", _) => notes.pass(line.number, "geometry", line.text),
            ("X", _) => notes.pass(line.number, "parameter", line.text),
            (_, None) => notes.pass(line.number, "title", line.text),
            // The PACE challenges leave out the `e`.
            (_, Some(order)) if line.is_numeric() => edges.push(edge(line, order, notes)?),
            _ => return Err(line.fail(format!("expected 'e A B', found {}", quoted(line.text)))),
        }
        last = line.number;
    }
    let Header { line, order, size } = header.ok_or(ReadError::Empty("graph"))?;
    let found = edges.len();
    let network = join(Network::on_span(1..=order)?, edges, notes)?;
    let (distinct, promise) = (network.edges().len(), format!("line {line} promises {size} edges"));
    if found < size && found == distinct && 2 * found == size {
        notes.say(format!("{promise} and the file has {found}: taken to count each edge twice"));
    } else if found < size {
        return Err(ReadError::at(
            last,
            format!("the file is cut short: {promise}, but it has {found}"),
        ));
    } else if distinct > size {
        return Err(ReadError::at(last, format!("{promise}, but the file has {distinct}")));
    }
    Ok(network)
}

fn read_header(rest: Line) -> Result<Header, ReadError> {
    const FORMATS: [&str; 7] = ["edge", "edges", "col", "clq", "sp", "tw", "hcp"];
    let is_format = |word: &&str| FORMATS.iter().any(|format| format.eq_ignore_ascii_case(word));
    let counts = rest.fields().skip_while(is_format).collect_tuple();
    let counts = counts.and_then(|(order, size)| Some((order, size.parse().ok()?)));
    let (order, size) = counts.ok_or_else(|| {
        rest.fail(format!("expected 'edge VERTICES EDGES' after 'p', found {}", quoted(rest.text)))
    })?;
    Ok(Header { line: rest.number, order: rest.order(order)?, size })
}
