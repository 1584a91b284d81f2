//! The board, the piece and what is asked of them.

use std::str::FromStr;

use itertools::Itertools;

use crate::board::{Board, Leaper, PuzzleError, quoted};
use crate::instance::dimensions::Dimensions;
use crate::instance::symmetries::{Convention, Map, Symmetries};

/// A solution holds the cells of the pieces, in increasing order.
#[derive(Debug)]
pub(super) struct Pieces {
    pub board: Board,
    pub piece: Piece,
    pub count: u32,
    /// The pieces must occupy or attack every square, and may attack one another.
    pub dominate: bool,
    /// Opposite edges of the board are joined.
    pub torus: bool,
}

#[derive(Debug)]
pub(super) struct Piece {
    pub name: String,
    /// Whether it rides along ranks and files, and along diagonals.
    pub straight: bool,
    pub diagonal: bool,
    pub leaps: Vec<(i64, i64)>,
}

impl FromStr for Piece {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let mut name = text.to_ascii_lowercase();
        let (straight, diagonal, leaper) = match name.as_str() {
            "queen" => (true, true, None),
            "rook" => (true, false, None),
            "bishop" => (false, true, None),
            "amazon" => (true, true, Some(Leaper::knight())),
            "king" => (false, false, Some(Leaper::new([(0, 1), (1, 1)])?)),
            _ => {
                let leaper: Leaper = text.parse().map_err(|error| match error {
                    PuzzleError::Piece(_) => PuzzleError::Other(format!(
                        "unknown piece {}: use queen, rook, bishop, king, amazon, knight, camel, \
                         giraffe, zebra, antelope, or leaps such as 0,3+2,2",
                        quoted(text)
                    )),
                    other => other,
                })?;
                name = leaper.to_string();
                (false, false, Some(leaper))
            }
        };
        Ok(Piece {
            name,
            straight,
            diagonal,
            leaps: leaper.iter().flat_map(Leaper::moves).collect(),
        })
    }
}

impl Pieces {
    /// How many diagonals run each way on a torus: the greatest common divisor of its sides.
    pub fn torus_diagonals(&self) -> i64 {
        let (width, height) = (self.board.width(), self.board.height());
        (1..=width).rfind(|d| width % d == 0 && height % d == 0).map_or(1, Into::into)
    }
}

impl Dimensions for Pieces {
    fn solution_len(&self) -> usize {
        self.count as usize
    }

    fn item_bound(&self) -> usize {
        self.board.area()
    }

    fn scale(&self) -> Option<(&'static str, usize)> {
        self.board.scale()
    }

    fn unit(&self) -> &'static str {
        "pieces"
    }
}

impl Symmetries for Pieces {
    fn convention(&self) -> Convention {
        let ignored = self.torus.then_some("the shifts of the torus");
        Convention {
            things: "placements",
            identity: "rotations and reflections count apart",
            ignored,
        }
    }

    fn maps(&self) -> Vec<Map> {
        self.board.symmetries().into_iter().map(Map::of).collect()
    }

    fn image(&self, map: Map, cells: &[u32]) -> Vec<u32> {
        cells.iter().map(|&cell| self.board.image(map.transform, cell)).sorted().collect()
    }
}
