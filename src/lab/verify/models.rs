//! From a SAT solver's model of someone's formula to a solution, without that formula.
//!
//! The usual numberings are tried, and the first that spells a valid solution holds for the file.

use itertools::{Itertools, iproduct};

use crate::check::Checker;
use crate::format::solutions::{Entry, UNKNOWN};
use crate::puzzle::{Budget, Puzzle};
use crate::sat::{self, Encoding};

#[derive(Clone, Debug)]
enum Numbering {
    /// A square matrix of variables, each of which says that one slot of a solution has one item.
    Matrix {
        first: usize,
        stride: usize,
        by_slot: bool,
        items: Vec<u32>,
        words: String,
    },
    Export(Encoding),
}

/// Decodes the models of one file.
pub(super) struct Models<'a> {
    puzzle: &'a Puzzle,
    numbering: Option<Numbering>,
}

impl<'a> Models<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Models { puzzle, numbering: None }
    }

    /// How the variables are numbered, once that is known.
    pub fn words(&self) -> Option<String> {
        Some(match self.numbering.as_ref()? {
            Numbering::Matrix { words, .. } => format!("with the variables {words}"),
            Numbering::Export(encoding) => {
                format!("with the variables of the '{encoding}' encoding")
            }
        })
    }

    /// Replaces the literals in `entry` by the solution that they spell, or says why that is not known.
    pub fn decode(&mut self, entry: &mut Entry, budget: &Budget) -> Result<(), String> {
        let (codes, len) = (std::mem::take(&mut entry.places), self.puzzle.solution_len());
        let held = codes
            .iter()
            .filter(|&&code| code > 0 && code % 2 == 0)
            .map(|code| code / 2)
            .sorted()
            .dedup()
            .collect_vec();
        let variables = codes.iter().max().map_or(0, |code| *code as usize / 2);
        if self.numbering.is_none() {
            let (all, mut checker) = (self.numberings(held.len()), Checker::new(self.puzzle));
            let is_right = |numbering: &&Numbering| {
                let mut trial = Entry::default();
                self.spell(numbering, &held, &mut trial, budget);
                trial.damage == 0 && checker.check(&trial.places).is_ok()
            };
            // A wrong model is understood only where it has no variables but the puzzle's own.
            let plain = all.first().filter(|_| variables == len * len);
            self.numbering = all.iter().find(is_right).or(plain).cloned();
        }
        let Some(numbering) = &self.numbering else {
            return Err(format!(
                "this model of {variables} variables spells no solution in any usual numbering: it is cut off, wrong, or numbered in another way"
            ));
        };
        self.spell(numbering, &held, entry, budget);
        Ok(())
    }

    /// The numberings to try on a model with so many true variables, the plainest first.
    fn numberings(&self, held: usize) -> Vec<Numbering> {
        let len = self.puzzle.solution_len();
        let plain = |items: Vec<u32>, by_slot, words| Numbering::Matrix {
            first: 1,
            stride: len,
            by_slot,
            items,
            words,
        };
        match self.puzzle {
            _ if len > held.max(64) => Vec::new(),
            Puzzle::Queens(_) => {
                let strides =
                    [len, len + 1, 10, 100].into_iter().filter(|&stride| stride >= len).unique();
                let numbering = |(by_slot, stride, is_shifted): (bool, usize, bool)| {
                    let [major, minor] = if by_slot { ["row", "col"] } else { ["col", "row"] };
                    let words = if is_shifted {
                        format!("{stride}*{major}+{minor}")
                    } else {
                        format!("{stride}*({major}-1)+{minor}")
                    };
                    Numbering::Matrix {
                        first: 1 + stride * usize::from(is_shifted),
                        stride,
                        by_slot,
                        items: (0..len as u32).collect(),
                        words,
                    }
                };
                iproduct!([true, false], strides, [false, true]).map(numbering).collect()
            }
            Puzzle::Tour(tour) => {
                let orders = match tour.board() {
                    Some(board) => {
                        let from_top =
                            board.cells().sorted_by_key(|&cell| !board.square(cell).y).collect();
                        let by_files =
                            board.cells().sorted_by_key(|&cell| board.square(cell).x).collect();
                        vec![
                            (from_top, "by rows from the top"),
                            (board.cells().collect(), "by ranks from a1"),
                            (by_files, "by files from a1"),
                        ]
                    }
                    None => vec![((0..len as u32).collect(), "in order")],
                };
                let matrix = |((items, order), by_slot)| {
                    plain(
                        items,
                        by_slot,
                        format!(
                            "{}-major, the places {order}",
                            if by_slot { "step" } else { "square" }
                        ),
                    )
                };
                iproduct!(orders, [true, false])
                    .map(matrix)
                    .chain([Numbering::Export(Encoding::Counter)])
                    .collect()
            }
        }
    }

    fn spell(&self, numbering: &Numbering, held: &[u32], entry: &mut Entry, budget: &Budget) {
        let (len, line) = (self.puzzle.solution_len(), entry.lines[0]);
        let (slot_name, item_name) =
            if let Puzzle::Queens(_) = self.puzzle { ("row", "queen") } else { ("step", "place") };
        match *numbering {
            Numbering::Export(encoding) => {
                match sat::spelt(self.puzzle.instance(), encoding.name(), held, budget).pop() {
                    Some(solution) => entry.places = solution,
                    None => entry.defect(line, "its moves make no single tour"),
                }
            }
            Numbering::Matrix { first, stride, by_slot, ref items, .. } => {
                entry.places = vec![UNKNOWN; len];
                let offsets =
                    held.iter().filter_map(|&variable| (variable as usize).checked_sub(first));
                for (major, minor) in
                    offsets.map(|at| (at / stride, at % stride)).filter(|&(a, b)| a.max(b) < len)
                {
                    let (slot, item) = if by_slot { (major, minor) } else { (minor, major) };
                    if std::mem::replace(&mut entry.places[slot], items[item]) != UNKNOWN {
                        entry.defect(
                            line,
                            format_args!("{slot_name} {} has more than one {item_name}", slot + 1),
                        );
                    }
                }
                for slot in entry.places.iter().positions(|&item| item == UNKNOWN).collect_vec() {
                    entry.defect(line, format_args!("{slot_name} {} has no {item_name}", slot + 1));
                }
            }
        }
    }
}
