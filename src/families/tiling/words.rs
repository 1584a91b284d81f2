//! A tiling in words: `tiling 8x8 --tiles pentominoes --hole d4,e4,d5,e5`.

use std::fmt::{self, Write};
use std::sync::Arc;

use itertools::Itertools;

use super::puzzle::Tiling;
use super::tiles::{self, Tile};
use crate::board::Board;
use crate::cover::{Covered, Family};
use crate::format::puzzles::shape::read_shape_noted;
use crate::format::solutions::Listing;
use crate::format::spelling::Spelling;
use crate::instance::notation::{Audience, Notation, write_option};
use crate::instance::words::{Words, inline};
use crate::instance::{BuildError, Instance, Kind, PuzzleOption};

const SETS: [&str; 4] = ["pentominoes", "tetrominoes", "trominoes", "dominoes"];
/// The same sets as files, with `;` for the end of a line.
const DRAWINGS: [&str; 4] = [
    ".FF;FF;.F;;IIIII;;LLLL;L;;NNN;..NN;;PPP;PP;;TTT;.T;.T;;U.U;UUU;;V;V;VVV;;W;WW;.WW;;.X;XXX;.X;;YYYY;.Y;;ZZ;.Z;.ZZ",
    "IIII;;LLL;L;;OO;OO;;.SS;SS;;TTT;.T",
    "III;;LL;L",
    "DD",
];

pub(crate) const KINDS: &[Kind] = &[Kind {
    size_help: Some("WxH for a tiling"),
    is_size: |spec| spec.parse::<Board>().is_ok(),
    options: &[
        PuzzleOption {
            keywords: &SETS,
            ..option("tiles", "pentominoes (the default), tetrominoes, trominoes, dominoes, or a file of drawn tiles").taking("SET|FILE")
        },
        option("reuse", "Use each tile any number of times, and not just once"),
        option("hole", "squares that take no tile").taking_squares(),
    ],
    examples: &[
        "tiling 4x4 --tiles dominoes --reuse",
        "tiling 3x2 --tiles trominoes",
        "tiling 3x3 --tiles A;;B;B;;CC;CC;;D --hole a1",
        "tiling 4x4 --tiles tetrominoes --reuse",
    ],
    has_names: true,
    ..Kind::new("tiling", "A tiling of a board or a drawn shape with polyominoes", read)
}];

const fn option(name: &'static str, help: &'static str) -> PuzzleOption {
    PuzzleOption::flag("Tilings", name, help)
}

fn read(words: &mut Words) -> Result<Arc<dyn Instance>, BuildError> {
    let board = words.size_or_file(read_shape_noted)?.with_holes(&words.squares("hole")?)?;
    let word = words.take("tiles").unwrap_or(SETS[0]);
    let set = SETS.iter().position(|set| set.eq_ignore_ascii_case(word));
    let (file, tiles) = words.document(set.map_or(word, |set| DRAWINGS[set]), tiles::read)?;
    let source = (set.map(|set| SETS[set].to_owned()).or(file), set.is_none());
    Ok(Covered::new(Tiling::new(board, tiles, words.take("reuse").is_some(), source))?)
}

/// A tile as a file has it.
fn drawing((tile, label): (&Tile, char)) -> String {
    let row = |cells: &[(i32, i32)]| {
        let mark = |column| {
            if cells.contains(&(cells[0].0, column)) { label } else { '.' }
        };
        (0..=cells[cells.len() - 1].1).map(mark).collect::<String>()
    };
    tile.shapes[tile.shapes.len() - 1].chunk_by(|a, b| a.0 == b.0).map(row).join("\n")
}

impl Notation for Tiling {
    fn kind(&self) -> &'static str {
        KINDS[0].name
    }

    fn size_label(&self) -> String {
        format!("{}x{}", self.board.width(), self.board.height())
    }

    fn write_words(&self, out: &mut dyn Write, audience: Audience) -> fmt::Result {
        let (name, is_file) = &self.source;
        let name = name.clone().filter(|_| !is_file || audience == Audience::People);
        let tiles = name.unwrap_or_else(|| {
            inline(&self.tiles.iter().zip(self.marks()).map(drawing).join("\n\n"))
        });
        write!(
            out,
            "tiling {} --tiles {tiles}{}",
            self.size_label(),
            if self.reuse { " --reuse" } else { "" }
        )?;
        write_option(out, "hole", self.board.holes())
    }

    fn spelling(&self) -> Spelling<'_> {
        Spelling::Rows(&self.labels, self.board.width() as usize)
    }
}

impl Tiling {
    /// A mark for each tile that gives it its label again.
    fn marks(&self) -> impl Iterator<Item = char> {
        let are_own =
            self.tiles.iter().map(|tile| tile.mark).eq(self.labels[1..].iter().copied().map(Some));
        self.tiles.iter().map(move |tile| tile.mark.filter(|_| are_own).unwrap_or('#'))
    }

    /// The solution that a file's labels stand for. If they are not the tiles' own, the shapes tell the tiles.
    fn interpret(&self, cells: &[&str]) -> Vec<u32> {
        let is_empty = |(place, cell): (u32, &str)| {
            cell == "."
                || !self.board.contains(self.square(place))
                    && !cell.starts_with(char::is_alphabetic)
        };
        let cells = (0..)
            .zip(cells.iter().copied())
            .map(|cell| if is_empty(cell) { "." } else { cell.1 })
            .collect_vec();
        let own = |cell: &&str| {
            self.labels
                .iter()
                .position(|&label| cell.parse() == Ok(label))
                .map(|label| label as u32)
        };
        if let Some(labels) =
            cells.iter().map(own).collect::<Option<Vec<_>>>().filter(|_| !self.reuse)
        {
            return labels;
        }
        let names = cells.iter().copied().sorted().dedup().collect_vec();
        let unknown = |cell: &&str| {
            if *cell == "." {
                0
            } else {
                (self.tiles.len() + 1 + names.partition_point(|name| name < cell)) as u32
            }
        };
        let (mut labels, mut unused) =
            (cells.iter().map(unknown).collect_vec(), (1..).zip(&self.tiles).collect_vec());
        for region in self.regions(&labels).iter().filter(|_| !self.reuse) {
            if let Some(at) =
                unused.iter().position(|(_, tile)| tile.shapes.contains(&self.shape(region)))
            {
                let label = unused.remove(at).0;
                region.iter().for_each(|&place| labels[place as usize] = label);
            }
        }
        labels
    }
}

impl Family for Tiling {
    fn listing(&self) -> Listing<'_> {
        Listing::Labels(&self.board, Box::new(|cells| self.interpret(cells)))
    }

    fn refute(&self, is_auto: bool) -> Option<String> {
        let (squares, sizes) =
            (self.board.squares(), self.tiles.iter().map(|tile| tile.shapes[0].len()));
        let (total, divisor) = (
            sizes.clone().sum::<usize>(),
            (1..=sizes.clone().min()?).rfind(|d| sizes.clone().all(|size| size % d == 0))?,
        );
        let dark = self
            .board
            .cells()
            .map(|cell| self.board.square(cell))
            .filter(|at| (at.x + at.y) % 2 == 0)
            .count();
        let is_balanced = |tile: &Tile| {
            2 * tile.shapes[0].iter().filter(|cell| (cell.0 + cell.1) % 2 == 0).count()
                == tile.shapes[0].len()
        };
        if !self.reuse && total != squares {
            Some(format!("the tiles have {total} squares in all, and the board has {squares}"))
        } else if squares % divisor != 0 {
            Some(format!(
                "each tile has a multiple of {divisor} squares, and the board has {squares}"
            ))
        } else {
            let text = || {
                format!(
                    "each tile covers as many dark squares as light ones, and the board has {dark} and {}",
                    squares - dark
                )
            };
            (is_auto && 2 * dark != squares && self.tiles.iter().all(is_balanced)).then(text)
        }
    }
}
