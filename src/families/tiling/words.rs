//! A tiling in words: `tiling 8x8 --tiles pentominoes --hole d4,e4,d5,e5`.

use std::fmt::{self, Write};
use std::sync::Arc;

use itertools::Itertools;

use super::puzzle::Tiling;
use super::shape::Shape;
use super::{files, labels};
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
    ".FF;FF;.F;;IIIII;;LLLL;L;;NNN;..NN;;PPP;PP;;TTT;.T;.T;;U.U;UUU;;\
     V;V;VVV;;W;WW;.WW;;.X;XXX;.X;;YYYY;.Y;;ZZ;.Z;.ZZ",
    "IIII;;LLL;L;;OO;OO;;.SS;SS;;TTT;.T",
    "III;;LL;L",
    "DD",
];

const TILES_HELP: &str =
    "pentominoes (the default), tetrominoes, trominoes, dominoes, or a file of drawn tiles";

pub(crate) const KINDS: &[Kind] = &[Kind {
    size_help: Some("WxH for a tiling"),
    is_size: |spec| spec.parse::<Board>().is_ok(),
    options: &[
        PuzzleOption { keywords: &SETS, ..option("tiles", TILES_HELP).taking("SET|FILE") },
        option("reuse", "Use each tile any number of times, and not just once"),
        option("hole", "squares that take no tile").taking_squares(),
    ],
    examples: &[
        "tiling 4x4 --tiles dominoes --reuse",
        "tiling 3x2 --tiles trominoes",
        "tiling 3x3 --tiles A;;BB;;CC;CC;;D --hole a1",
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
    let (file, tiles) = words.document(set.map_or(word, |set| DRAWINGS[set]), files::read)?;
    let has_letters = tiles.iter().all(|tile| tile.0.is_alphanumeric());
    let drawings =
        tiles.iter().map(|(mark, shape)| shape.drawn(if has_letters { *mark } else { '#' }));
    let drawn = || inline(&drawings.format("\n\n").to_string());
    let stored = set.map_or_else(drawn, |set| SETS[set].to_owned());
    let names = [file.unwrap_or_else(|| stored.clone()), stored];
    Ok(Covered::new(Tiling::new(board, &tiles, words.take("reuse").is_some(), names))?)
}

impl Notation for Tiling {
    fn kind(&self) -> &'static str {
        KINDS[0].name
    }

    fn size_label(&self) -> String {
        format!("{}x{}", self.board.width(), self.board.height())
    }

    fn write_words(&self, out: &mut dyn Write, audience: Audience) -> fmt::Result {
        let tiles = &self.names[usize::from(audience == Audience::Files)];
        write!(out, "tiling {} --tiles {tiles}", self.size_label())?;
        out.write_str(if self.reuse { " --reuse" } else { "" })?;
        write_option(out, "hole", self.board.holes())
    }

    fn spelling(&self) -> Spelling<'_> {
        Spelling::Rows(&self.labels, self.board.width() as usize)
    }
}

impl Tiling {
    /// The solution that a file's labels stand for. If they are not the tiles' own, the shapes tell the tiles.
    fn interpret(&self, cells: &[&str]) -> Vec<u32> {
        let own = |cell: &&str| self.labels.iter().position(|&label| cell.parse() == Ok(label));
        if let Some(labels) = cells.iter().map(|cell| Some(own(cell)? as u32)).collect() {
            return labels;
        }
        let (names, width) = (cells.iter().sorted().dedup().collect_vec(), self.board.width());
        let foreign = |(place, cell): (u32, &&str)| {
            let is_hole =
                !self.board.contains(self.square(place)) && !cell.starts_with(char::is_alphabetic);
            let number = self.labels.len() + names.partition_point(|name| *name < cell);
            if is_hole || *cell == "." { 0 } else { number as u32 }
        };
        let mut labels = (0..).zip(cells).map(foreign).collect_vec();
        let mut unused = (1..).zip(&self.tiles).filter(|_| !self.reuse).collect_vec();
        for region in labels::regions(&labels, width) {
            let shape = labels::shape(&region, width);
            if let Some((label, _)) = unused.extract_if(.., |tile| tile.1.contains(&shape)).next() {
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
        let (squares, mut tiles) =
            (self.board.squares(), self.tiles.iter().map(|shapes| &shapes[0]));
        let sizes = tiles.clone().map(|tile| tile.0.len()).collect_vec();
        let total: usize = sizes.iter().sum();
        let unit = (1..=sizes[0]).rfind(|unit| sizes.iter().all(|size| size % unit == 0))?;
        let is_dark =
            |cell| (self.board.square(cell).x + self.board.square(cell).y).is_multiple_of(2);
        let dark = self.board.cells().filter(|&cell| is_dark(cell)).count();
        let is_balanced =
            |tile: &Shape| tile.0.iter().map(|(y, x)| (y + x) % 2 * 2 - 1).sum::<i32>() == 0;
        let (claim, fact) = if !self.reuse && total != squares {
            (format!("the tiles have {total} squares in all"), squares.to_string())
        } else if !squares.is_multiple_of(unit) {
            (format!("each tile has a multiple of {unit} squares"), squares.to_string())
        } else if is_auto && 2 * dark != squares && tiles.all(is_balanced) {
            (
                "each tile covers as many dark squares as light ones".into(),
                format!("{dark} and {}", squares - dark),
            )
        } else {
            return None;
        };
        Some(format!("{claim}, and the board has {fact}"))
    }
}
