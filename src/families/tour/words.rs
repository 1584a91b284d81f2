//! A tour in words, read and written.
//!
//! ```text
//! tour 6x6 --piece zebra --hole a1 --start b1 --closed --symmetry half-turn --magic
//! graph 1..3,7 --edges 1-2,2-3,3-7 --fixed 1-2 --end 7
//! graph Bern,New%20York --edges Bern-New%20York --start Bern
//! ```
//!
//! A user gives a graph as a file. Stored puzzles spell it out, as the last two lines do.

use std::fmt::{self, Write};
use std::sync::Arc;

use itertools::Itertools;

use super::files::{read_graph_noted, read_shape_noted};
use super::leaper::Leaper;
use super::names;
use super::network::Network;
use super::puzzle::{Ground, Rules, Tour};
use crate::board::{Board, MAX_SIZE, PuzzleError, number};
use crate::format::spelling::{Spelling, shown};
use crate::instance::dimensions::Dimensions;
use crate::instance::notation::{Audience, Notation, write_option};
use crate::instance::words::Words;
use crate::instance::{BuildError, Instance, Kind, PuzzleOption};

pub(crate) const TOUR: &str = "tour";
pub(crate) const GRAPH: &str = "graph";

pub(crate) const KINDS: &[Kind] = &[
    Kind {
        name: TOUR,
        about: "A leaper's tour of a board",
        size_help: Some("WxH or N for a tour"),
        options: &[PIECE, START, END, CLOSED, HOLE, SYMMETRY, MAGIC],
        examples: &[
            "tour 3x4",
            "tour 3x3 --hole b2 --closed",
            "tour 4x4 --piece 0,1 --closed --symmetry half-turn",
            "tour 3x3 --piece 0,1+1,1+1,2 --start b3 --magic",
        ],
        own_encodings: &[],
        has_names: false,
        is_size: |spec| spec.parse::<Board>().is_ok(),
        read: |words| Ok(Arc::new(read_board(words)?)),
    },
    Kind {
        name: GRAPH,
        about: "A Hamiltonian path or cycle in a graph file",
        size_help: None,
        options: &[START, END, CLOSED],
        examples: &[
            "graph 1..5 --edges 1-2,1-3,1-5,2-3,2-4,3-4,4-5 --fixed 2-3 --closed",
            "graph Bern,Genf,Sion --edges Bern-Genf,Bern-Sion,Genf-Sion --start Bern",
        ],
        own_encodings: &[],
        has_names: true,
        is_size: |_| false,
        read: |words| Ok(Arc::new(read_graph(words)?)),
    },
];

const PIECE: PuzzleOption = option(
    "piece",
    Some("PIECE"),
    "knight (the default), camel, giraffe, zebra, antelope, or leaps such as 0,3+2,2",
);
const START: PuzzleOption =
    option("start", Some("SQ"), "The first square, such as a1 or (0,0), or the first vertex");
const END: PuzzleOption = option("end", Some("SQ"), "The last square or vertex");
const CLOSED: PuzzleOption =
    option("closed", None, "Only circuits, each counted once whatever its start and direction");
const HOLE: PuzzleOption = PuzzleOption {
    is_list: true,
    ..option("hole", Some("SQ,…"), "Squares to leave out of the board")
};
const SYMMETRY: PuzzleOption = option(
    "symmetry",
    Some("half-turn|quarter-turn|mirror"),
    "Only circuits whose drawing has this symmetry",
);
const MAGIC: PuzzleOption = option(
    "magic",
    None,
    "Only tours whose move numbers have one sum in all rows and one in all columns",
);

const fn option(
    name: &'static str,
    value: Option<&'static str>,
    help: &'static str,
) -> PuzzleOption {
    PuzzleOption { name, value, is_list: false, heading: "Tours", help }
}

pub(crate) fn read_board(words: &mut Words) -> Result<Tour, BuildError> {
    let board = words.size_or_file(read_shape_noted)?;
    let leaper = words.take("piece").map_or(Ok(Leaper::knight()), str::parse)?;
    let ground = Ground::Board(board.with_holes(&words.squares("hole")?)?, leaper);
    read_rules(words, ground, Ground::parse_place)
}

pub(crate) fn read_graph(words: &mut Words) -> Result<Tour, BuildError> {
    if let Some((name, network)) = words.file(read_graph_noted)? {
        return read_rules(words, Ground::Graph(network.named(name)), Ground::parse_place);
    }
    let network = vertices(words.spec)?;
    let [edges, fixed] = ["edges", "fixed"].map(|name| edges(words.take(name), &network));
    read_rules(words, Ground::Graph(network.joined(edges?, fixed?)?), Ground::parse_word)
}

fn read_rules(
    words: &mut Words,
    ground: Ground,
    place: fn(&Ground, &str) -> Result<u32, PuzzleError>,
) -> Result<Tour, BuildError> {
    let rules = Rules {
        start: words.take("start").map(|name| place(&ground, name)).transpose()?,
        end: words.take("end").map(|name| place(&ground, name)).transpose()?,
        closed: words.take("closed").is_some(),
        symmetry: words.take("symmetry").map(str::parse).transpose()?,
        magic: words.take("magic").is_some(),
    };
    Ok(Tour::new(ground, rules)?)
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

impl Instance for Tour {}

impl Notation for Tour {
    fn kind(&self) -> &'static str {
        if self.board().is_some() { TOUR } else { GRAPH }
    }

    fn size_label(&self) -> String {
        match self.board() {
            Some(board) => format!("{}x{}", board.width(), board.height()),
            None => format!("of {} vertices", self.length()),
        }
    }

    fn write_words(&self, out: &mut dyn Write, audience: Audience) -> fmt::Result {
        let by_name = audience == Audience::People
            && matches!(self.ground(), Ground::Graph(network) if !network.name().is_empty());
        write!(out, "{} ", self.kind())?;
        match self.ground() {
            Ground::Board(board, leaper) => {
                out.write_str(&self.size_label())?;
                write_option(out, "piece", (*leaper != Leaper::knight()).then_some(leaper))?;
                write_option(out, "hole", board.holes())?;
            }
            Ground::Graph(network) if by_name => out.write_str(network.name())?,
            Ground::Graph(network) => write_network(out, network)?,
        }
        let rules = self.rules();
        let place = |place| match by_name {
            true => shown(&self.place_name(place)).into_owned(),
            false => self.ground().word(place),
        };
        write_option(out, "start", rules.start.map(place))?;
        write_option(out, "end", rules.end.map(place))?;
        out.write_str(if rules.closed { " --closed" } else { "" })?;
        write_option(out, "symmetry", rules.symmetry)?;
        out.write_str(if rules.magic { " --magic" } else { "" })
    }

    fn spelling(&self) -> Spelling<'_> {
        self.ground().spelling()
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
    write!(out, "{}", runs.format(","))?;
    let edge = |&(a, b): &(u32, u32)| format!("{}-{}", network.word(a), network.word(b));
    write_option(out, "edges", network.edges().iter().map(edge))?;
    write_option(out, "fixed", network.fixed().iter().map(edge))
}

impl Dimensions for Tour {
    fn solution_len(&self) -> usize {
        self.length()
    }

    fn item_bound(&self) -> usize {
        self.place_bound()
    }

    fn scale(&self) -> Option<(&'static str, usize)> {
        let square = self.board().filter(|board| board.width() == board.height());
        square.map(|board| ("side of the board", board.width() as usize))
    }
}
