//! The arguments that describe a puzzle.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use puzzlelab::format::{
    MAX_PUZZLE_FILE, Noted, ReadError, read_graph_noted, read_queens_noted, read_shape_noted,
};
use puzzlelab::puzzle::{Ground, Leaper, Puzzle, PuzzleError, Rules, Square, Tour};

use super::exit::tell;
use super::input;

/// A family of puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// N queens, of which none attacks another
    Queens,
    /// A leaper's tour of a board
    Tour,
    /// A Hamiltonian path or cycle in a graph file
    Graph,
}

/// One puzzle.
#[derive(Args, Clone, Debug)]
pub struct PuzzleArgs {
    /// The kind of puzzle
    #[arg(ignore_case = true)]
    pub kind: Kind,
    /// N for queens, WxH or N for a tour, or a file (- is standard input)
    #[arg(value_name = "SIZE|FILE", allow_negative_numbers = true)]
    pub spec: String,
    #[command(flatten)]
    pub options: PuzzleOptions,
}

impl PuzzleArgs {
    pub fn build(&self) -> Result<Puzzle> {
        self.options.build(self.kind, &self.spec)
    }
}

/// Everything about a puzzle but its kind and its size or file.
#[derive(Args, Clone, Debug, Default)]
pub struct PuzzleOptions {
    /// Squares that must hold a queen, such as a8,e7
    #[arg(long, value_name = "SQ,…", help_heading = "Queens")]
    pub place: Vec<String>,
    /// Squares that must stay empty
    #[arg(long, value_name = "SQ,…", help_heading = "Queens")]
    pub block: Vec<String>,
    /// knight (the default), camel, giraffe, zebra, antelope, or leaps such as 0,3+2,2
    #[arg(long, help_heading = "Tours")]
    pub piece: Option<String>,
    /// The first square, such as a1 or (0,0), or the first vertex
    #[arg(long, value_name = "SQ", help_heading = "Tours")]
    pub start: Option<String>,
    /// The last square or vertex
    #[arg(long, value_name = "SQ", help_heading = "Tours")]
    pub end: Option<String>,
    /// Only circuits, each counted once whatever its start and direction
    #[arg(long, help_heading = "Tours")]
    pub closed: bool,
    /// Squares to leave out of the board
    #[arg(long, value_name = "SQ,…", help_heading = "Tours")]
    pub hole: Vec<String>,
    /// Only circuits whose drawing has this symmetry
    #[arg(long, value_name = "half-turn|quarter-turn|mirror", help_heading = "Tours")]
    pub symmetry: Option<String>,
    /// Only tours whose move numbers have one sum in all rows and one in all columns
    #[arg(long, help_heading = "Tours")]
    pub magic: bool,
}

impl PuzzleOptions {
    /// The puzzle of this kind with the size, or from the file, that `spec` names.
    pub fn build(&self, kind: Kind, spec: &str) -> Result<Puzzle> {
        self.refuse_strays(kind)?;
        let ground = match kind {
            Kind::Queens => {
                let queens = size_or_file(spec, read_queens_noted)?;
                return Ok(queens
                    .with_givens(&squares(&self.place)?, &squares(&self.block)?)?
                    .into());
            }
            Kind::Tour => {
                let board = size_or_file(spec, read_shape_noted)?;
                let leaper = self.piece.as_deref().map_or(Ok(Leaper::knight()), str::parse)?;
                Ground::Board(board.with_holes(&squares(&self.hole)?)?, leaper)
            }
            Kind::Graph => {
                let path = Path::new(spec);
                let network = read(path, read_graph_noted)?;
                Ground::Graph(network.named(input::name(path)))
            }
        };
        let place =
            |name: &Option<String>| name.as_deref().map(|n| ground.parse_place(n)).transpose();
        let rules = Rules {
            start: place(&self.start)?,
            end: place(&self.end)?,
            closed: self.closed,
            symmetry: self.symmetry.as_deref().map(str::parse).transpose()?,
            magic: self.magic,
        };
        Ok(Tour::new(ground, rules)?.into())
    }

    /// Fails on an option that belongs to another kind of puzzle.
    fn refuse_strays(&self, kind: Kind) -> Result<()> {
        use Kind::*;
        let options: [(&str, bool, &[Kind]); 9] = [
            ("--place", !self.place.is_empty(), &[Queens]),
            ("--block", !self.block.is_empty(), &[Queens]),
            ("--piece", self.piece.is_some(), &[Tour]),
            ("--start", self.start.is_some(), &[Tour, Graph]),
            ("--end", self.end.is_some(), &[Tour, Graph]),
            ("--closed", self.closed, &[Tour, Graph]),
            ("--hole", !self.hole.is_empty(), &[Tour]),
            ("--symmetry", self.symmetry.is_some(), &[Tour]),
            ("--magic", self.magic, &[Tour]),
        ];
        let (fitting, others): (Vec<_>, Vec<_>) =
            options.into_iter().partition(|o| o.2.contains(&kind));
        if let Some((stray, ..)) = others.iter().find(|option| option.1) {
            let allowed: Vec<_> = fitting.iter().map(|option| option.0).collect();
            let kind = format!("{kind:?}").to_lowercase();
            bail!("{stray} does not go with {kind}, which takes {}", allowed.join(", "));
        }
        Ok(())
    }
}

type Reader<T> = fn(&str) -> Result<Noted<T>, ReadError>;

/// What `reader` finds in a file. Its notes are warnings, so `--quiet` does not hide them.
fn read<T>(path: &Path, reader: Reader<T>) -> Result<T> {
    let found = input::parse(path, MAX_PUZZLE_FILE, |text| reader(&text))?;
    for note in found.notes {
        tell(format_args!("note: {}: {note}", input::name(path)));
    }
    Ok(found.value)
}

/// What `spec` gives as a size, or else what `reader` finds in the file that it names.
///
/// What is neither is taken for a mistyped size, unless it looks like a path.
fn size_or_file<T: FromStr<Err = PuzzleError>>(spec: &str, reader: Reader<T>) -> Result<T> {
    let path = Path::new(spec);
    let has_extension = path
        .extension()
        .is_some_and(|end| end.as_encoded_bytes().iter().any(u8::is_ascii_alphabetic));
    match spec.parse() {
        Err(_) if input::is_stdin(path) || path.exists() || has_extension || spec.contains('/') => {
            read(path, reader)
        }
        size => Ok(size?),
    }
}

fn squares(lists: &[String]) -> Result<Vec<Square>> {
    Ok(Square::parse_list(&lists.join(","))?)
}
