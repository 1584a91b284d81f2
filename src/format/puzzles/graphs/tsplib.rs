//! TSPLIB's HCP format: lines of `KEYWORD : value`, then sections of numbers.

use std::iter::Peekable;

use super::edges::{Edges, edge, join};
use super::line::{Line, lines, value};
use crate::board::Network;
use crate::board::quoted;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Notes;

/// The format's other sections, which say nothing about the edges.
const IDLE_SECTIONS: [&str; 6] = [
    "NODE_COORD_SECTION",
    "DISPLAY_DATA_SECTION",
    "EDGE_WEIGHT_SECTION",
    "DEPOT_SECTION",
    "DEMAND_SECTION",
    "TOUR_SECTION",
];

pub(super) fn opens(line: Line) -> bool {
    let (keyword, rest) = line.keyword();
    match keyword.as_str() {
        "TYPE" => {
            line.text.starts_with("TYPE") && rest.fields().count() == 1
                || rest.text.eq_ignore_ascii_case("HCP")
        }
        "DIMENSION" => line.text.contains(':') || value(rest.text).is_some(),
        other => other == "EDGE_DATA_SECTION",
    }
}

pub(super) fn read(text: &str, notes: &mut Notes) -> Result<Network, ReadError> {
    let mut lines = lines(text).filter(|line| !line.is_c()).peekable();
    let (mut order, mut adjacency, mut last) = (None, false, 0);
    let (mut edges, mut fixed) = (None, Edges::new());
    while let Some(line) = lines.next() {
        last = line.number;
        let (keyword, rest) = line.keyword();
        let is = |wanted: &str| {
            rest.fields().next().is_some_and(|word| word.eq_ignore_ascii_case(wanted))
        };
        let stated = order.ok_or_else(|| line.fail("the edges come before the DIMENSION line"));
        let misplaced = || line.fail(format!("{} is out of place in HCP", quoted(line.text)));
        match keyword.as_str() {
            "TYPE" if !is("HCP") => {
                return Err(
                    line.fail(format!("the TYPE is {}, but must be HCP", quoted(rest.text)))
                );
            }
            "DIMENSION" if order.is_none() => order = Some(line.order(rest.text)?),
            "EDGE_DATA_FORMAT" if is("EDGE_LIST") || is("ADJ_LIST") => adjacency = is("ADJ_LIST"),
            "EDGE_DATA_SECTION" if edges.is_none() && rest.text.is_empty() => {
                edges = Some(section(line, &mut lines, (stated?, adjacency), notes)?);
            }
            "FIXED_EDGES" | "FIXED_EDGES_SECTION" if rest.text.is_empty() => {
                fixed.extend(section(line, &mut lines, (stated?, false), notes)?);
            }
            "NAME" | "COMMENT" | "TYPE" | "EOF" => {}
            "DIMENSION"
            | "EDGE_DATA_FORMAT"
            | "EDGE_DATA_SECTION"
            | "FIXED_EDGES"
            | "FIXED_EDGES_SECTION" => return Err(misplaced()),
            idle if IDLE_SECTIONS.contains(&idle) => {
                notes.pass(line.number, "section", line.text);
                while lines
                    .next_if(|line| line.fields().all(|field| value(field).is_some()))
                    .is_some()
                {}
            }
            _ if line.is_numeric() => return Err(misplaced()),
            key if !rest.text.is_empty() && (key.contains('_') || line.text.contains(':')) => {
                notes.pass(line.number, "key", line.text);
            }
            _ if order.is_none() => notes.pass(line.number, "title", line.text),
            _ => return Err(misplaced()),
        }
    }
    let cut_short = || ReadError::at(last, "the file is cut short: it has no EDGE_DATA_SECTION");
    let (order, edges) = order.zip(edges).ok_or_else(cut_short)?;
    let network = join(Network::on_span(1..=order)?, edges, notes)?;
    if fixed.is_empty() {
        return Ok(network);
    }
    let edges = network.edges().iter().map(|&(a, b)| (a + 1, b + 1)).collect();
    Ok(network.joined(edges, fixed)?)
}

/// The edges after `heading`: one a line, or for `adjacency` a vertex, its neighbours and `-1`.
fn section<'a>(
    heading: Line<'a>,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    (order, adjacency): (u32, bool),
    notes: &mut Notes,
) -> Result<Edges, ReadError> {
    let is_heading = |line: &Line| {
        line.text.starts_with(char::is_alphabetic) && {
            let (keyword, _) = line.keyword();
            keyword == "EOF" || keyword == "FIXED_EDGES" || keyword.ends_with("_SECTION")
        }
    };
    let (mut edges, mut from, mut last) = (Edges::new(), None, heading);
    while let Some(line) = lines.next_if(|line| !is_heading(line)) {
        last = line;
        if from.is_none() && line.fields().all(|field| field == "-1") {
            return Ok(edges);
        } else if !adjacency && line.fields().nth(2) == Some("-1") {
            return Err(
                line.fail("these are lists of neighbours: add 'EDGE_DATA_FORMAT : ADJ_LIST'")
            );
        } else if !adjacency {
            edges.push(edge(line, order, notes)?);
            continue;
        }
        let mut words = line.fields().peekable();
        while let Some(word) = words.next() {
            match (word, from) {
                ("-1", None) if words.peek().is_none() => return Ok(edges),
                ("-1", Some(_)) => from = None,
                (_, None) => from = Some(line.vertex(word, 1..=order)?),
                (_, Some(from)) => edges.push((from, line.vertex(word, 1..=order)?)),
            }
        }
    }
    match lines.peek().is_some() && from.is_none() {
        true => Ok(edges),
        false => Err(last.fail("the file is cut short: its edges do not end in -1 or EOF")),
    }
}
