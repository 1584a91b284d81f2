//! A graph in words. A user gives it as a file, and a stored puzzle spells it out:
//!
//! ```text
//! 1..3,7 --edges 1-2,2-3,3-7 --fixed 1-2
//! Bern,New%20York --edges Bern-New%20York
//! ```

use std::fmt::{self, Write};

use itertools::Itertools;

use super::error::BuildError;
use super::given::Words;
use crate::board::{MAX_SIZE, Network, PuzzleError, names, number};
use crate::format::puzzles::graphs::read_graph_noted;
use crate::instance::notation::write_option;

/// The graph in the file, under that file's name, or else the one that the words spell out.
pub(crate) fn read_network(words: &mut Words) -> Result<Network, BuildError> {
    if let Some((name, network)) = words.file(read_graph_noted)? {
        return Ok(network.named(name));
    }
    let network = vertices(words.spec)?;
    let [edges, fixed] = ["edges", "fixed"].map(|name| edges(words.take(name), &network));
    Ok(network.joined(edges?, fixed?)?)
}

/// The graph without edges on a list of names, or of numbers and their runs.
fn vertices(text: &str) -> Result<Network, PuzzleError> {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return Network::on_names(text.split(',').map(names::from_word).map_into().collect());
    }
    match span(text) {
        Some((first, last)) => Network::on_span(first..=last),
        None => Network::on_labels(labels(text)?),
    }
}

fn labels(text: &str) -> Result<Vec<u32>, PuzzleError> {
    let mut labels = Vec::new();
    for run in text.split(',') {
        let ends = span(run).or_else(|| number(run).map(|only| (only, only)));
        let (first, last) = ends.ok_or_else(|| PuzzleError::Text(run.to_owned()))?;
        let total = labels.len() + last.saturating_sub(first) as usize + 1;
        if total > MAX_SIZE as usize {
            return Err(PuzzleError::VertexCount(total));
        }
        labels.extend(first..=last);
    }
    Ok(labels)
}

fn span(text: &str) -> Option<(u32, u32)> {
    text.split_once("..").and_then(|(first, last)| number(first).zip(number(last)))
}

fn edges(list: Option<&str>, network: &Network) -> Result<Vec<(u32, u32)>, PuzzleError> {
    let label = |word: &str| network.parse_word(word).map(|vertex| network.label(vertex));
    let edge = |text: &str| {
        let (a, b) = text.split_once('-').ok_or_else(|| PuzzleError::Text(text.to_owned()))?;
        Ok((label(a)?, label(b)?))
    };
    list.into_iter().flat_map(|list| list.split(',')).map(edge).collect()
}

/// Spells out a graph.
pub(crate) fn write_network(out: &mut dyn Write, network: &Network) -> fmt::Result {
    let vertices = (0..network.order() as u32).map(|vertex| (vertex, vertex));
    let runs = vertices.coalesce(|run, next| {
        let follows =
            network.names().is_none() && network.label(run.1) + 1 == network.label(next.0);
        if follows { Ok((run.0, next.1)) } else { Err((run, next)) }
    });
    let runs = runs.map(|(first, last)| match first == last {
        true => network.word(first),
        false => format!("{}..{}", network.word(first), network.word(last)),
    });
    write!(out, "{}", runs.format(","))?;
    let edge = |&(a, b): &(u32, u32)| format!("{}-{}", network.word(a), network.word(b));
    write_option(out, "edges", network.edges().iter().map(edge))?;
    write_option(out, "fixed", network.fixed().iter().map(edge))
}
