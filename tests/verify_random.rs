//! Right and wrong sets of solutions in random layouts, with random noise around them.

mod common;

use fastrand::Rng;
use itertools::Itertools;
use puzzlelab::lab::verify::{Options, Status, verify};
use puzzlelab::puzzle::Budget;

/// Each puzzle with its width and height.
const PUZZLES: [(&str, usize, usize); 8] = [
    ("queens 4", 4, 4),
    ("queens 5", 5, 5),
    ("queens 6", 6, 6),
    ("queens 8", 8, 8),
    ("queens 11 --place b11,d10,f9,h8", 11, 11),
    ("tour 4x3", 4, 3),
    ("tour 3x7", 3, 7),
    ("tour 5x5", 5, 5),
];
const NOISE: [&str; 20] = [
    "",
    "Homework 3, CS 101, 2024-03-05 10:11",
    "==========",
    "--------------------",
    "Enter the size (1-20): 8",
    "Start square (row, col): 1 1",
    "Searching...",
    "# written by solver.py",
    "// 1 2 3 4",
    "Elapsed: 0.0042 s",
    "0.25",
    "Visited 15,720 nodes in 3 ms",
    "$ ./solve --size 8",
    "N  Total\n1  1\n2  0\n3  0\n4  2\n5  10\n",
    "| Conflicts | Clauses | Progress |\n| 100 | 7100 | 0.5 % |\n| 250 | 6800 | 12.5 % |\n",
    "*** Done ***",
    "```",
    "real\t0m0.004s\nuser\t0m0.002s",
    "Lösungen für das Damenproblem",
    "Process finished with exit code 0",
];

/// A solution as its rows and columns from 0, with a queen's row or a tour's step as the index.
type Squares = Vec<(usize, usize)>;

/// A way to print solutions. Every choice is made once, from the seed.
struct Layout {
    seed: u64,
    width: usize,
    height: usize,
    is_tour: bool,
}

impl Layout {
    fn print(&self, squares: &Squares, shuffle: &mut Rng) -> String {
        let mut rng = Rng::with_seed(self.seed);
        let base = rng.usize(..2);
        let gap = rng.choice([" ", ", ", ",", "\t", ";", "  ", " | "]).unwrap();
        let [open, close] =
            rng.choice([["", ""], ["", ""], ["[", "]"], ["(", ")"], ["{", "}"]]).unwrap();
        let list = |items: Vec<String>| format!("{open}{}{close}", items.join(gap));
        let name = |&(row, column): &(usize, usize)| {
            format!("{}{}", char::from(b'a' + column as u8), self.height - row)
        };
        let grid = |cell: &dyn Fn(Option<usize>) -> String, row: &dyn Fn(Vec<String>) -> String| {
            let at = |square| cell(squares.iter().position(|&other| other == square));
            (0..self.height).map(|y| row((0..self.width).map(|x| at((y, x))).collect())).join("\n")
        };
        let mut labelled = (base..).zip(squares).collect_vec();
        shuffle.shuffle(&mut labelled);
        let labelled = |item: &dyn Fn(usize, usize, usize) -> String| {
            labelled
                .iter()
                .map(|&(step, &(row, column))| item(step, row + base, column + base))
                .collect_vec()
        };
        let pairs =
            || squares.iter().map(|&(row, column)| (column + base, self.height - 1 - row + base));
        match (rng.usize(..8), self.is_tour) {
            (0, _) => list(squares.iter().map(name).collect()),
            (1, _) => list(pairs().map(|(x, y)| format!("({x}, {y})")).collect()),
            (2, _) => {
                pairs().map(|(x, y)| format!("{x},{y}")).join(rng.choice([" ", "\n"]).unwrap())
            }
            (3, false) => labelled(&|_, row, column| format!("Q{row} = {column}"))
                .join(rng.choice([", ", "\n"]).unwrap()),
            (4, false) => {
                labelled(&|_, row, column| format!("Queen at row {row}, column {column}"))
                    .join("\n")
            }
            (5, false) => {
                list(squares.iter().map(|square| (square.1 + base).to_string()).collect())
            }
            (_, false) => {
                let marks = [
                    ["Q", "."],
                    ["1", "0"],
                    ["X", "-"],
                    ["♛", "·"],
                    ["*", "_"],
                    ["Q", " "],
                    ["#", "o"],
                ];
                let [queen, empty] = rng.choice(marks).unwrap();
                let wall =
                    if empty == " " { "|" } else { rng.choice(["", " ", "|", ","]).unwrap() };
                let edge = if wall == "|" { "|" } else { "" };
                grid(&|at| at.map_or(empty, |_| queen).to_owned(), &|cells| {
                    format!("{edge}{}{edge}", cells.join(wall))
                })
            }
            (3, true) => {
                labelled(&|step, row, column| format!("Step {step}: row {row}, col {column}"))
                    .join("\n")
            }
            (4, true) => labelled(&|step, row, column| {
                format!("{step},{}", name(&(row - base, column - base)))
            })
            .join("\n"),
            (5, true) => list(
                squares
                    .iter()
                    .map(|(row, column)| (row * self.width + column + base).to_string())
                    .collect(),
            ),
            (_, true) => grid(&|at| format!("{:>2}", at.map_or(0, |step| step + base)), &list),
        }
    }
}

fn pick(solutions: &[Vec<u32>], layout: &Layout, rng: &mut Rng) -> Vec<Squares> {
    let square = |(row, &item): (usize, &u32)| match layout.is_tour {
        true => (layout.height - 1 - item as usize / layout.width, item as usize % layout.width),
        false => (row, item as usize),
    };
    let count = rng.usize(1..=4);
    rng.choose_multiple(solutions, count)
        .into_iter()
        .map(|solution| solution.iter().enumerate().map(square).collect())
        .collect()
}

/// Makes the set wrong in a way that no other reading of the file can undo.
fn spoil(set: &mut Vec<Squares>, is_tour: bool, rng: &mut Rng) {
    let which = rng.usize(..set.len());
    let at = rng.usize(1..set[which].len());
    match rng.usize(..3) {
        0 => set.push(set[which].clone()),
        1 => set[which].truncate(at),
        // Two steps in a row then have one colour, and two queens one column.
        _ if is_tour => set[which].swap(at - 1, at),
        _ => set[which][at].1 = set[which][at - 1].1,
    }
}

#[test]
fn no_wrong_set_is_valid_and_no_right_one_invalid() {
    let (mut rng, mut misread) = (Rng::with_seed(1), Vec::new());
    for (words, width, height) in PUZZLES {
        let puzzle = common::puzzle(words);
        let solutions = common::solutions(&common::engine(&puzzle, "backtrack"));
        for case in 0..300 {
            let layout =
                Layout { seed: rng.u64(..), width, height, is_tour: words.starts_with("tour") };
            let (mut set, is_right) = (pick(&solutions, &layout, &mut rng), case % 2 == 0);
            if !is_right {
                spoil(&mut set, layout.is_tour, &mut rng);
            }
            let heading = rng
                .choice(["", "Solution {}:\n", "No.{}\n", "--- {} ---\n", "Solution {}: "])
                .unwrap();
            let mut text = String::new();
            for number in 1..=set.len() + 1 {
                (0..rng.usize(..3))
                    .for_each(|_| text += &format!("{}\n", rng.choice(NOISE).unwrap()));
                if let Some(squares) = set.get(number - 1) {
                    let printed = layout.print(squares, &mut rng);
                    let apart =
                        if heading.ends_with(' ') && printed.contains('\n') { "\n" } else { "" };
                    text += &format!(
                        "\n{}{apart}{printed}\n\n",
                        heading.replace("{}", &number.to_string())
                    );
                }
            }
            let verdict = verify(&puzzle, &text, &Options::default(), &Budget::default());
            let valid = verdict.as_ref().ok().filter(|verdict| verdict.status == Status::Valid);
            if valid.map(|verdict| verdict.valid) != is_right.then_some(set.len() as u64) {
                let said =
                    verdict.map(|verdict| (verdict.reason, verdict.faults.into_iter().next()));
                misread.push(format!("{words}, right: {is_right}\n{text}=> {said:?}"));
            }
        }
    }
    let shortest = misread.iter().sorted_by_key(|case| case.len()).take(12).join("\n\n");
    assert!(misread.is_empty(), "{} files were misread:\n{shortest}", misread.len());
}
