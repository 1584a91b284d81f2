//! A puzzle's own text form: its command-line words, on one line, needing no other file.
//!
//! ```text
//! queens 8 --place a8 --block b1,c2
//! tour 6x6 --piece zebra --hole a1 --start b1 --closed --symmetry half-turn --magic
//! graph 1..3,7 --edges 1-2,2-3,3-7 --fixed 1-2 --end 7
//! graph Bern,New%20York --edges Bern-New%20York --start Bern
//! ```
//!
//! Exported files carry this form, so whatever it once wrote must always read back.

use std::collections::HashMap;
use std::fmt::{self, Write};
use std::str::FromStr;

use itertools::Itertools;

use super::{
    Ground, Leaper, MAX_SIZE, Network, Puzzle, PuzzleError, Queens, Rules, Square, Tour, names,
};
use crate::board::number;

impl Puzzle {
    /// The whole puzzle as one line, which [`FromStr`] reads back.
    ///
    /// [`Display`](fmt::Display) gives the same line, except that it shows a named graph by its name.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        self.write_text(&mut text, false).expect("writing to a string cannot fail");
        text
    }

    /// The puzzle as a heading shows it: cut short where its givens or holes make it long.
    pub fn title(&self) -> String {
        let title = self.to_string();
        match title.char_indices().nth(100) {
            Some((cut, _)) => format!("{}…", &title[..cut]),
            None => title,
        }
    }

    fn write_text(&self, out: &mut dyn Write, by_name: bool) -> fmt::Result {
        let tour = match self {
            Puzzle::Tour(tour) => tour,
            Puzzle::Queens(queens) => {
                write!(out, "queens {}", queens.size())?;
                write_option(out, "place", queens.placed())?;
                return write_option(out, "block", queens.blocked());
            }
        };
        match tour.ground() {
            Ground::Board(board, leaper) => {
                write!(out, "tour {}x{}", board.width(), board.height())?;
                write_option(out, "piece", (*leaper != Leaper::knight()).then_some(leaper))?;
                write_option(out, "hole", board.holes())?;
            }
            Ground::Graph(network) if by_name && !network.name().is_empty() => {
                write!(out, "graph {}", network.name())?;
            }
            Ground::Graph(network) => write_network(out, network)?,
        }
        let rules = tour.rules();
        let place = |place| match tour.ground() {
            Ground::Graph(network) if by_name && !network.name().is_empty() => {
                names::shown(&tour.place_name(place)).into_owned()
            }
            ground => ground.word(place),
        };
        write_option(out, "start", rules.start.map(place))?;
        write_option(out, "end", rules.end.map(place))?;
        out.write_str(if rules.closed { " --closed" } else { "" })?;
        write_option(out, "symmetry", rules.symmetry)?;
        out.write_str(if rules.magic { " --magic" } else { "" })
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_text(f, true)
    }
}

/// Writes ` --name a,b,c`, or nothing if there are no values.
fn write_option(
    out: &mut dyn Write,
    name: &str,
    values: impl IntoIterator<Item: fmt::Display>,
) -> fmt::Result {
    let mut values = values.into_iter().peekable();
    match values.peek() {
        Some(_) => write!(out, " --{name} {}", values.format(",")),
        None => Ok(()),
    }
}

fn write_network(out: &mut dyn Write, network: &Network) -> fmt::Result {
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
    write!(out, "graph {}", runs.format(","))?;
    let edge = |&(a, b): &(u32, u32)| format!("{}-{}", network.word(a), network.word(b));
    write_option(out, "edges", network.edges().iter().map(edge))?;
    write_option(out, "fixed", network.fixed().iter().map(edge))
}

impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let mut words = text.split_whitespace();
        let (kind, size) = words.next_tuple().ok_or_else(|| unreadable(text))?;
        let mut options = Options::new(words)?;
        let puzzle = match kind {
            "queens" => {
                let (placed, blocked) = (options.squares("--place")?, options.squares("--block")?);
                size.parse::<Queens>()?.with_givens(&placed, &blocked)?.into()
            }
            "tour" => {
                let board =
                    size.parse::<super::Board>()?.with_holes(&options.squares("--hole")?)?;
                let leaper = options.take("--piece").map_or(Ok(Leaper::knight()), str::parse)?;
                options.tour(Ground::Board(board, leaper))?.into()
            }
            "graph" => {
                let network = vertices(size)?;
                let edges = options.edges("--edges", &network)?;
                let fixed = options.edges("--fixed", &network)?;
                options.tour(Ground::Graph(network.joined(edges, fixed)?))?.into()
            }
            _ => return Err(unreadable(kind)),
        };
        options.0.keys().min().map_or(Ok(puzzle), |unknown| Err(unreadable(unknown)))
    }
}

fn unreadable(text: &str) -> PuzzleError {
    PuzzleError::Text(text.to_owned())
}

/// The graph without edges on a list of names, or of numbers and their runs.
fn vertices(text: &str) -> Result<Network, PuzzleError> {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return Network::on_names(text.split(',').map(names::from_word).map_into().collect());
    }
    match pair(text, "..") {
        Ok((first, last)) => Network::on_span(first..=last),
        Err(_) => Network::on_labels(labels(text)?),
    }
}

fn labels(text: &str) -> Result<Vec<u32>, PuzzleError> {
    let mut labels = Vec::new();
    for run in text.split(',') {
        let (first, last) = pair(run, "..").or_else(|_| pair(&format!("{run}..{run}"), ".."))?;
        let total = labels.len() + last.saturating_sub(first) as usize + 1;
        if total > MAX_SIZE as usize {
            return Err(PuzzleError::VertexCount(total));
        }
        labels.extend(first..=last);
    }
    Ok(labels)
}

fn pair(text: &str, between: &str) -> Result<(u32, u32), PuzzleError> {
    let numbers = text.split_once(between).and_then(|(a, b)| number(a).zip(number(b)));
    numbers.ok_or_else(|| unreadable(text))
}

/// The options that have not been used yet, with their values.
struct Options<'a>(HashMap<&'a str, &'a str>);

impl<'a> Options<'a> {
    fn new(mut words: impl Iterator<Item = &'a str>) -> Result<Self, PuzzleError> {
        let mut options = HashMap::new();
        while let Some(name) = words.next() {
            let value =
                if matches!(name, "--closed" | "--magic") { Some("") } else { words.next() };
            if options.insert(name, value.ok_or_else(|| unreadable(name))?).is_some() {
                return Err(unreadable(name));
            }
        }
        Ok(Options(options))
    }

    fn take(&mut self, name: &str) -> Option<&'a str> {
        self.0.remove(name)
    }

    fn squares(&mut self, name: &str) -> Result<Vec<Square>, PuzzleError> {
        Square::parse_list(self.take(name).unwrap_or(""))
    }

    fn edges(&mut self, name: &str, network: &Network) -> Result<Vec<(u32, u32)>, PuzzleError> {
        let label = |word| network.parse_word(word).map(|vertex| network.label(vertex));
        let edge = |text: &'a str| {
            let (a, b) = text.split_once('-').ok_or_else(|| unreadable(text))?;
            Ok((label(a)?, label(b)?))
        };
        self.take(name).into_iter().flat_map(|list| list.split(',')).map(edge).collect()
    }

    fn tour(&mut self, ground: Ground) -> Result<Tour, PuzzleError> {
        let rules = Rules {
            start: self.take("--start").map(|name| ground.parse_word(name)).transpose()?,
            end: self.take("--end").map(|name| ground.parse_word(name)).transpose()?,
            closed: self.take("--closed").is_some(),
            symmetry: self.take("--symmetry").map(str::parse).transpose()?,
            magic: self.take("--magic").is_some(),
        };
        Tour::new(ground, rules)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_reads_back() {
        for text in [
            "queens 8",
            "queens 8 --place a8 --block b1,c2",
            "tour 3x4 --start a1 --end c4",
            "tour 6x6 --piece 0,3+2,2 --hole a1 --start b1 --closed --symmetry half-turn --magic",
            "graph 1..3,7 --edges 1-2,2-3,3-7 --fixed 1-2 --end 7",
            "graph 0",
            "graph %31,Bern,New%20York,%68ub --edges %31-Bern,New%20York-%68ub --end New%20York",
        ] {
            assert_eq!(text.parse::<Puzzle>().unwrap().to_text(), text);
        }
    }

    #[test]
    fn nothing_is_skipped() {
        for text in
            ["queens", "queens 8 --closed", "tour 5 --start", "tour 5 --closed --closed", "rooks 8"]
        {
            assert!(text.parse::<Puzzle>().is_err(), "{text}");
        }
    }
}
