//! A tour of a board or of a graph, and the rules that it must follow.

use crate::board::Leaper;
use crate::board::Network;
use crate::board::{Board, PuzzleError, Square, Symmetry};
use crate::format::spelling::Spelling;

/// What a tour runs over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ground {
    /// The squares of a board, joined by a piece's leaps.
    Board(Board, Leaper),
    /// The vertices of a graph.
    Graph(Network),
}

impl Ground {
    /// The place that a user writes as `name`: a square, or a vertex's number or name.
    pub fn parse_place(&self, name: &str) -> Result<u32, PuzzleError> {
        match self {
            Ground::Board(board, _) => {
                let square = name.parse::<Square>()?.within(board.width(), board.height())?;
                Ok(board.cell(square))
            }
            Ground::Graph(network) => network.parse_vertex(name),
        }
    }

    /// How places are written for people.
    pub(crate) fn spelling(&self) -> Spelling<'_> {
        match self {
            Ground::Board(board, _) => Spelling::Squares(board, "-"),
            Ground::Graph(network) => Spelling::of_vertices(network),
        }
    }

    /// A place as stored files write it: one word of ASCII letters, digits, `_` and `%`.
    pub(crate) fn word(&self, place: u32) -> String {
        match self {
            Ground::Board(board, _) => board.square(place).to_string(),
            Ground::Graph(network) => network.word(place),
        }
    }

    /// The place with this [word](Ground::word).
    pub(crate) fn parse_word(&self, word: &str) -> Result<u32, PuzzleError> {
        match self {
            Ground::Board(..) => self.parse_place(word),
            Ground::Graph(network) => network.parse_word(word),
        }
    }

    fn require_place(&self, place: u32) -> Result<(), PuzzleError> {
        match self {
            Ground::Board(board, _) => {
                let square = board.square(place).within(board.width(), board.height())?;
                board.contains(square).then_some(()).ok_or(PuzzleError::OnHole(square))
            }
            Ground::Graph(network) if place as usize >= network.order() => {
                Err(network.no_vertex(format!("at index {place}")))
            }
            Ground::Graph(_) => Ok(()),
        }
    }
}

/// What is asked of a tour beyond visiting every place once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    /// The first place. For a circuit that is not magic, it only says where the numbering begins.
    pub start: Option<u32>,
    /// The last place of an open tour.
    pub end: Option<u32>,
    /// The last place must be one move from the first.
    pub closed: bool,
    /// The symmetry of the drawing, which implies `closed`.
    pub symmetry: Option<Symmetry>,
    /// With the squares numbered from 1, all rows have one sum and all columns have one sum.
    pub magic: bool,
}

/// A Hamiltonian path or cycle problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tour {
    ground: Ground,
    rules: Rules,
}

impl Tour {
    /// The tour of `ground` under `rules`, if they fit together.
    pub fn new(ground: Ground, mut rules: Rules) -> Result<Self, PuzzleError> {
        rules.closed |= rules.symmetry.is_some();
        if rules.closed && rules.end.is_some() {
            return Err(PuzzleError::EndOfCircuit);
        }
        if matches!(ground, Ground::Graph(_)) && (rules.magic || rules.symmetry.is_some()) {
            return Err(PuzzleError::NeedsBoard);
        }
        for place in rules.start.into_iter().chain(rules.end) {
            ground.require_place(place)?;
        }
        let tour = Tour { ground, rules };
        match rules.start {
            Some(start) if rules.end == Some(start) && tour.length() > 1 => {
                Err(PuzzleError::StartIsEnd(tour.place_name(start)))
            }
            _ => Ok(tour),
        }
    }

    /// The board and piece, or the graph.
    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    /// The board, unless this is the tour of a graph.
    pub fn board(&self) -> Option<&Board> {
        match &self.ground {
            Ground::Board(board, _) => Some(board),
            Ground::Graph(_) => None,
        }
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many places a tour visits.
    pub fn length(&self) -> usize {
        match &self.ground {
            Ground::Board(board, _) => board.squares(),
            Ground::Graph(network) => network.order(),
        }
    }

    /// One more than the greatest place: the size of a table indexed by place.
    pub fn place_bound(&self) -> usize {
        self.board().map_or(self.length(), Board::area)
    }

    /// A place as users write it: a square, or a vertex's number or name.
    pub fn place_name(&self, place: u32) -> String {
        match self.board().is_none() && place as usize >= self.length() {
            true => format!("#{place}"),
            false => self.ground.spelling().word(place).to_string(),
        }
    }

    /// The name of each place, if this is the tour of a graph that names its vertices.
    pub(crate) fn names(&self) -> Option<&[String]> {
        match &self.ground {
            Ground::Board(..) => None,
            Ground::Graph(network) => network.names(),
        }
    }

    /// Whether a solution is a circuit, which counts once whatever its start and direction.
    ///
    /// In every other puzzle, closed magic tours included, each numbering is a solution of its own.
    pub fn counts_circuits(&self) -> bool {
        self.rules.closed && !self.rules.magic
    }

    /// Whether [`Tour::normalise`] would leave these places as they are.
    pub fn is_normal(&self, places: &[u32]) -> bool {
        match places {
            [first, second, .., last] if self.counts_circuits() => {
                second < last && Some(*first) == self.origin(places)
            }
            _ => true,
        }
    }

    fn origin(&self, circuit: &[u32]) -> Option<u32> {
        // No place is less than 0, and without holes that is the answer.
        let least = || {
            circuit
                .iter()
                .copied()
                .find(|&place| place == 0)
                .or_else(|| circuit.iter().copied().min())
        };
        self.rules.start.or_else(least)
    }

    /// Puts a circuit into its printed form: from the start, else from its least place, toward
    /// the lesser neighbour. Where [the numbering matters](Tour::counts_circuits), nothing changes.
    pub fn normalise(&self, places: &mut [u32]) {
        if !self.counts_circuits() || places.len() < 3 {
            return;
        }
        let first = self.origin(places);
        let shift = places.iter().position(|&place| Some(place) == first);
        places.rotate_left(shift.unwrap_or(0));
        if places[1] > places[places.len() - 1] {
            places[1..].reverse();
        }
    }
}
