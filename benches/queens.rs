//! Counting queens: `cargo bench --bench queens`, on a quiet machine.
//!
//! Every figure is a ratio of whole commands from this one run, and every count is held against the
//! published one. To compare with other counters too, build them yourself and list them in
//! `QUEENS_PEERS`, with the N that each command counts, on one thread:
//!
//! ```text
//! QUEENS_PEERS='16=./peer16 1;18=./peer18 1' cargo bench --bench queens
//! ```

mod common;

use std::process::Command;

use common::{Measured, best_in_turns, build_baseline, puzzlelab};

const RUNS: usize = 5;
const ENGINES: [&str; 3] = ["backtrack", "join", "auto"];

fn main() {
    for (n, command) in [(16, baseline())].into_iter().chain(peers()) {
        compare(n, command);
    }
    threads(17);
    shards(18, 16);
}

fn compare(n: usize, peer: Command) {
    println!("\nAgainst {peer:?}, N={n}, one thread");
    let runs = timed(n, [peer].into_iter().chain(ENGINES.map(|engine| count(n, engine, 1))));
    for (name, run) in ["peer"].into_iter().chain(ENGINES).zip(&runs) {
        let (seconds, ratio, megabytes) =
            (run.seconds, runs[0].seconds / run.seconds, run.megabytes);
        println!("  {name:<10} {seconds:8.3} s {ratio:7.1} times as fast {megabytes:7.1} MB");
    }
}

fn threads(n: usize) {
    println!("\nTwo threads against one, N={n}");
    for engine in ENGINES {
        let runs = timed(n, [1, 2].map(|threads| count(n, engine, threads)));
        let (one, two) = (runs[0].seconds, runs[1].seconds);
        println!("  {engine:<10} {one:8.3} s, then {two:.3} s: {:.2} times as fast", one / two);
    }
}

fn shards(n: usize, shards: usize) {
    println!("\n{shards} shards against the unsplit count, N={n}, one thread");
    let shard = |i| puzzlelab(&format!("count queens {n} --threads 1 --shard {i}/{shards}"));
    let mut commands: Vec<_> = (1..=shards).map(shard).chain([count(n, "auto", 1)]).collect();
    let mut runs = best_in_turns(RUNS, &mut commands);
    let whole = runs.pop().expect("the unsplit count is last").seconds;
    let counts = runs.iter().map(|run| run.stdout.trim().parse::<u128>().expect("a count"));
    assert_eq!(counts.sum::<u128>().to_string(), published(n), "the shards add up");

    let total: f64 = runs.iter().map(|run| run.seconds).sum();
    let largest = runs.iter().map(|run| run.seconds).fold(0.0, f64::max);
    println!("  all        {total:8.3} s: {:.2} times the unsplit {whole:.3} s", total / whole);
    println!("  largest    {largest:8.3} s: {:.2} times the mean", largest * shards as f64 / total);
}

fn count(n: usize, engine: &str, threads: usize) -> Command {
    puzzlelab(&format!("count queens {n} --engine {engine} --threads {threads}"))
}

/// The best run of each command, which must print the count for `n`.
fn timed(n: usize, commands: impl IntoIterator<Item = Command>) -> Vec<Measured> {
    let mut commands = Vec::from_iter(commands);
    let runs = best_in_turns(RUNS, &mut commands);
    for (command, run) in commands.iter().zip(&runs) {
        let is_right = run.stdout.split_whitespace().any(|word| word == published(n));
        assert!(run.code == Some(0) && is_right, "{command:?} did not count {n} queens: {run:?}");
    }
    runs
}

fn published(n: usize) -> &'static str {
    let row = include_str!("../tests/data/queens-counts.tsv").lines().nth(n);
    row.and_then(|row| row.split('\t').nth(1)).expect("the table has a count for this N")
}

/// Compiles the baseline for this CPU, and returns its command for N=16.
fn baseline() -> Command {
    let mut command = Command::new(build_baseline("queens_bitmask"));
    command.arg("16");
    command
}

/// Each peer's N and command.
fn peers() -> Vec<(usize, Command)> {
    let parse = |peer: &str| {
        let (n, words) = peer.split_once('=')?;
        let mut words = words.split_whitespace();
        let mut command = Command::new(words.next()?);
        command.args(words);
        Some((n.trim().parse().ok()?, command))
    };
    let list = std::env::var("QUEENS_PEERS").unwrap_or_default();
    list.split_terminator(';')
        .map(|peer| {
            parse(peer).unwrap_or_else(|| panic!("QUEENS_PEERS: {peer:?} is not N=COMMAND"))
        })
        .collect()
}
