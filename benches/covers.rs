//! Exact covers: `cargo bench --bench covers [-- peers threads sudoku large encodings]`.
//!
//! Every figure is of whole commands. Build any further peer yourself, and name it in `COVER_PEER`:
//! it gets a DLX file on standard input. `SUDOKU_FILE` is a file of puzzles, one a line.

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;

use common::{best_in_turns, best_of, build_baseline, measure, puzzlelab, run_parts};
use itertools::{Itertools, iproduct};

const RUNS: usize = 5;

fn main() {
    run_parts(&[
        ("peers", peers),
        ("threads", threads),
        ("sudoku", sudoku),
        ("large", large),
        ("encodings", encodings),
    ]);
}

fn save(name: &str, text: String) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text + "\n").expect("the file can be written");
    path
}

/// A DLX file with these options, whose items are all primary.
fn dlx(name: &str, mut options: impl Iterator<Item = String>) -> PathBuf {
    let options = options.join("\n");
    save(name, format!("{}\n{options}", options.split_whitespace().unique().sorted().join(" ")))
}

fn langford(n: usize) -> PathBuf {
    let pairs = iproduct!(1..=n, 0..2 * n).filter(|(k, at)| at + k + 1 < 2 * n);
    dlx(
        &format!("langford-{n}.dlx"),
        pairs.map(|(k, at)| format!("d{k:02} s{at:02} s{:02}", at + k + 1)),
    )
}

/// The options are read off the names of the variables in the lab's export.
fn pentominoes() -> PathBuf {
    let export =
        puzzlelab("encode tiling 10x6 --tiles pentominoes").output().expect("the lab runs").stdout;
    let export = String::from_utf8(export).expect("the export is text");
    let tiles = export.lines().filter_map(|line| line.split_once(" tile(")?.1.strip_suffix(')'));
    dlx("pentominoes.dlx", tiles.map(|tile| tile.replace(',', " ")))
}

/// The cells of a 25x25 Sudoku, from 1, of which about so many percent are given.
fn sudoku_cells(percent: usize) -> Vec<usize> {
    let digit = |cell: usize| (cell / 25 % 5 * 5 + cell / 125 + cell % 25) % 25 + 1;
    let is_given = |cell: usize| cell.pow(3) % 631 % 100 < percent;
    (0..625).map(|cell| if is_given(cell) { digit(cell) } else { 0 }).collect()
}

/// The empty cells of a 25x25 Sudoku, with the digits that the givens leave them.
fn large_sudoku() -> PathBuf {
    let cells = sudoku_cells(49);
    let items = |cell: usize, digit: usize| {
        let (row, column) = (cell / 25, cell % 25);
        [
            format!("p{cell}"),
            format!("r{row}d{digit}"),
            format!("c{column}d{digit}"),
            format!("b{}d{digit}", row / 5 * 5 + column / 5),
        ]
    };
    let taken =
        (0..625).filter(|&cell| cells[cell] > 0).flat_map(|cell| items(cell, cells[cell])).counts();
    let options = iproduct!(0..625, 1..=25).map(|(cell, digit)| items(cell, digit));
    dlx(
        "sudoku-25.dlx",
        options
            .filter(|items| items.iter().all(|item| !taken.contains_key(item)))
            .map(|items| items.join(" ")),
    )
}

fn count(file: &Path, options: &str) -> Command {
    let mut command = puzzlelab(&format!("count cover {options}"));
    command.arg(file);
    command
}

fn peers() {
    let others = [build_baseline("cover_links")]
        .into_iter()
        .chain(std::env::var_os("COVER_PEER").map(PathBuf::from));
    let others = others.collect_vec();
    for file in [langford(12), pentominoes(), large_sudoku()] {
        let fed = |program: &PathBuf| {
            let mut command = Command::new("sh");
            command.args(["-c", r#"exec "$0" < "$1" 2>&1"#]).arg(program).arg(&file);
            command
        };
        let own = ["backtrack", "auto"]
            .map(|engine| count(&file, &format!("--threads 1 --engine {engine}")));
        let runs =
            best_in_turns(3, &mut own.into_iter().chain(others.iter().map(fed)).collect_vec());
        let items = std::fs::read_to_string(&file)
            .expect("the file is there")
            .lines()
            .next()
            .map_or(0, |line| line.split(' ').count());
        let total = runs[0].stdout.trim();
        println!("{:?}: {items} items, {total} covers", file.file_name().unwrap_or_default());
        println!("  backtrack {:.3} s, auto {:.3} s", runs[0].seconds, runs[1].seconds);
        assert!(
            runs.iter().all(|run| run.stdout.split_whitespace().contains(&total)),
            "the counts differ: {runs:?}"
        );
        for (program, run) in others.iter().zip(&runs[2..]) {
            let [tuned, auto] = [0, 1].map(|own| run.seconds / runs[own].seconds);
            println!(
                "  {:?} {:.3} s: {tuned:.1} and {auto:.1} times as long",
                program.file_name().unwrap_or_default(),
                run.seconds
            );
        }
    }
}

/// Two cores may slow each other down, so two one-thread runs at once show what the machine allows.
fn threads() {
    for file in [langford(12), pentominoes(), large_sudoku()] {
        let on = |threads| measure(&mut count(&file, &format!("--threads {threads}"))).seconds;
        let twins = || {
            std::thread::scope(|scope| {
                [scope.spawn(|| on(1)), scope.spawn(|| on(1))]
                    .map(|run| run.join().expect("it ends"))
            })
        };
        let rounds = (0..2 * RUNS + 1)
            .map(|_| (on(1), on(2), twins().iter().sum::<f64>() / 4.0))
            .collect_vec();
        let median = |ratio: fn(&(f64, f64, f64)) -> f64| {
            rounds.iter().map(ratio).sorted_by(f64::total_cmp).collect_vec()[RUNS]
        };
        let (threads, processes) =
            (median(|round| round.0 / round.1), median(|round| round.0 / round.2));
        println!(
            "{:?}: two threads {threads:.2} times as fast, two processes {processes:.2}",
            file.file_name().unwrap_or_default()
        );
    }
}

fn sudoku() {
    let file = std::env::var("SUDOKU_FILE").expect("SUDOKU_FILE names a file of Sudokus");
    let puzzles = std::fs::read_to_string(&file).expect("the file can be read").lines().count();
    for task in ["solve", "count"] {
        let run = best_of(4 * RUNS, puzzlelab(&format!("{task} sudoku --threads 1")).arg(&file));
        assert_eq!(run.code, Some(0));
        println!(
            "{task}: {:.1} µs for each of {puzzles} puzzles",
            1e6 * run.seconds / puzzles as f64
        );
    }
}

/// The graph of the queen's moves on a square board.
fn queen_graph(side: usize) -> PathBuf {
    let attacks = |&[a, b]: &[usize; 2]| {
        let (rows, columns) = ((a / side).abs_diff(b / side), (a % side).abs_diff(b % side));
        rows == 0 || columns == 0 || rows == columns
    };
    let edges = (0..side * side)
        .array_combinations()
        .filter(attacks)
        .map(|[a, b]| format!("{} {}", a + 1, b + 1));
    save(&format!("queen-{side}.txt"), edges.collect_vec().join("\n"))
}

/// Runs a command in the folder of the saved files.
fn in_folder(words: &str) -> common::Measured {
    best_of(1, puzzlelab(words).current_dir(env!("CARGO_TARGET_TMPDIR")))
}

fn large() {
    queen_graph(8);
    save("sudoku-25.txt", sudoku_cells(49).iter().join(" "));
    let colourings = iproduct!(["auto", "backtrack", "sat"], [8, 9]);
    let colourings = colourings
        .map(|(engine, k)| format!("solve colouring queen-8.txt --colours {k} --engine {engine}"));
    let others = [
        "solve sudoku 25 --engine sat",
        "solve sudoku sudoku-25.txt --engine sat",
        "count tiling 12x12 --tiles dominoes --reuse",
    ];
    for words in colourings.chain(others.map(str::to_owned)) {
        let run = in_folder(&format!("{words} --timeout 30"));
        println!("{words}: exit {:?}, {:.3} s, {:.0} MB", run.code, run.seconds, run.megabytes);
    }
}

fn encodings() {
    queen_graph(7);
    for task in [
        "count langford 8",
        "solve langford 60",
        "solve sudoku 25",
        "solve tiling 10x6",
        "solve pigeonhole 8",
        "solve colouring queen-7.txt --colours 7",
    ] {
        let time =
            |encoding| match in_folder(&format!("{task} --engine sat:{encoding} --timeout 5")) {
                run if run.code == Some(3) => format!("{encoding} > 5"),
                run => format!("{encoding} {:.2}", run.cpu_seconds),
            };
        println!(
            "{task}: {}",
            ["pairwise", "sequential", "commander", "product"].map(time).join(", ")
        );
    }
}
