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

use super::puzzle::{Ground, Rules, Tour};
use super::random;
use super::sat::OWN_ENCODINGS;
use crate::board::{Board, Leaper, PuzzleError};
use crate::format::puzzles::shape::read_shape_noted;
use crate::format::spelling::{Spelling, shown};
use crate::instance::dimensions::Dimensions;
use crate::instance::notation::{Audience, Notation, write_option};
use crate::instance::words::Words;
use crate::instance::words::graph::{read_network, write_network};
use crate::instance::{BuildError, Instance, Kind, PuzzleOption};

pub(crate) const TOUR: &str = "tour";
pub(crate) const GRAPH: &str = "graph";

pub(crate) const KINDS: &[Kind] = &[
    Kind {
        size_help: Some("WxH or N for a tour"),
        is_size: |spec| spec.parse::<Board>().is_ok(),
        options: &[PIECE, START, END, CLOSED, HOLE, SYMMETRY, MAGIC],
        own_encodings: OWN_ENCODINGS,
        examples: &[
            "tour 3x4",
            "tour 3x3 --hole b2 --closed",
            "tour 4x4 --piece 0,1 --closed --symmetry half-turn",
            "tour 3x3 --piece 0,1+1,1+1,2 --start b3 --magic",
        ],
        generators: &[random::HOLES],
        ..Kind::new(TOUR, "A leaper's tour of a board", |words| Ok(Arc::new(read_board(words)?)))
    },
    Kind {
        options: &[START, END, CLOSED],
        examples: &[
            "graph 1..5 --edges 1-2,1-3,1-5,2-3,2-4,3-4,4-5 --fixed 2-3 --closed",
            "graph Bern,Genf,Sion --edges Bern-Genf,Bern-Sion,Genf-Sion --start Bern",
        ],
        own_encodings: OWN_ENCODINGS,
        generators: &[random::EDGES],
        has_names: true,
        ..Kind::new(GRAPH, "A Hamiltonian path or cycle in a graph file", |words| {
            Ok(Arc::new(read_graph(words)?))
        })
    },
];

const PIECE: PuzzleOption = option(
    "piece",
    "knight (the default), camel, giraffe, zebra, antelope, or leaps such as 0,3+2,2",
)
.taking("PIECE");
const START: PuzzleOption =
    option("start", "The first square, such as a1 or (0,0), or the first vertex").taking("SQ");
const END: PuzzleOption = option("end", "The last square or vertex").taking("SQ");
const CLOSED: PuzzleOption =
    option("closed", "Only circuits, each counted once whatever its start and direction");
const HOLE: PuzzleOption = option("hole", "Squares to leave out of the board").taking_squares();
const SYMMETRY: PuzzleOption = option("symmetry", "Only circuits whose drawing has this symmetry")
    .taking("half-turn|quarter-turn|mirror");
const MAGIC: PuzzleOption = option(
    "magic",
    "Only tours whose move numbers have one sum in all rows and one in all columns",
);

const fn option(name: &'static str, help: &'static str) -> PuzzleOption {
    PuzzleOption::flag("Tours", name, help)
}

pub(crate) fn read_board(words: &mut Words) -> Result<Tour, BuildError> {
    let board = words.size_or_file(read_shape_noted)?;
    let leaper = words.take("piece").map_or(Ok(Leaper::knight()), str::parse)?;
    let ground = Ground::Board(board.with_holes(&words.squares("hole")?)?, leaper);
    read_rules(words, ground, Ground::parse_place)
}

pub(crate) fn read_graph(words: &mut Words) -> Result<Tour, BuildError> {
    let network = read_network(words)?;
    let place = if network.name().is_empty() { Ground::parse_word } else { Ground::parse_place };
    read_rules(words, Ground::Graph(network), place)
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

impl Dimensions for Tour {
    fn solution_len(&self) -> usize {
        self.length()
    }

    fn item_bound(&self) -> usize {
        self.place_bound()
    }

    fn scale(&self) -> Option<(&'static str, usize)> {
        self.board()?.scale()
    }
}
