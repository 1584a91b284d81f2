//! Graph files.
//!
//! Formats that announce themselves are tried first, and what is left is a table: a matrix, or a
//! list of edges. Where a file says how much is to come, one that is cut short is an error.

mod counts;
mod dimacs;
mod edges;
mod graph6;
mod heading;
mod line;
mod list;
mod matrix;
mod record;
mod tsplib;

use crate::board::Network;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::{Noted, Notes};

/// The undirected graph in `text`, with the file's own vertex numbers or names.
pub fn read_graph(text: &str) -> Result<Network, ReadError> {
    Ok(read_graph_noted(text)?.value)
}

/// As [`read_graph`], with notes on what was passed over.
pub fn read_graph_noted(text: &str) -> Result<Noted<Network>, ReadError> {
    Notes::during(|notes| {
        if let Some(network) = graph6::read(text, notes) {
            return network;
        }
        for line in line::lines(text).take_while(|line| !line.is_numeric()).take(line::SAMPLE) {
            if dimacs::opens(line) {
                return dimacs::read(text, notes);
            } else if tsplib::opens(line) {
                return tsplib::read(text, notes);
            } else if let Some(format) = foreign(line.text) {
                return Err(line.fail(format!(
                    "this is {format}, which is not read: save it as an edge list"
                )));
            }
        }
        line::note_comments(text, notes);
        matrix::read(text, notes).unwrap_or_else(|| list::read(text, notes))
    })
}

/// The format that begins with `line`, if its keywords could be taken for the names of vertices.
fn foreign(line: &str) -> Option<&'static str> {
    let line = line.to_ascii_lowercase();
    let starts = |words: &[&str]| words.iter().any(|word| line.starts_with(word));
    match () {
        _ if starts(&["<?xml", "<graphml", "<gexf"]) => Some("XML"),
        _ if starts(&["*vertices", "*network"]) => Some("Pajek's format"),
        _ if starts(&["graph [", "graph[", "node ["]) => Some("GML"),
        _ if starts(&["graph", "digraph", "strict "]) && line.contains('{') => Some("DOT"),
        _ if starts(&["{\""]) && line.contains(':') || line == "{" => Some("a JSON object"),
        _ => None,
    }
}
