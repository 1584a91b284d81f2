//! How far past `--max-memory` runs that need much more get: `cargo bench --bench memory`.

mod common;

use common::{measure, puzzlelab};

const RUNS: usize = 5;
const LIMITS_IN_MIB: [u32; 3] = [20, 50, 200];
const CASES: [&str; 16] = [
    "solve graph huge.col",
    "compare graph huge.col",
    "verify tour 5000x5000 tour.txt",
    "decode huge.cnf huge.cnf",
    "solve queens 4000000",
    "solve queens 1000000 --place a1",
    "solve queens 300 -e sat",
    "count queens 26 -e join",
    "solve tour 2200x2200",
    "solve tour 400x400 -e backtrack",
    "solve tour 400x400 --piece zebra",
    "list tour 700x700 -e warnsdorff",
    "solve tour 60x60 -e sat",
    "count tour 8x8 -e frontier",
    "encode tour 200x200",
    "trace tour 700x700",
];

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let run = |words: &str| measure(puzzlelab(words).current_dir(&folder));
    std::fs::write(folder.path().join("huge.col"), "p edge 100000000 1\ne 1 2\n").expect("a file");
    for words in ["solve tour 5000x5000 -o tour.txt", "encode queens 250 -e pairwise -o huge.cnf"] {
        assert_eq!(run(words).code, Some(0), "{words}");
    }
    println!(
        "The highest peak of {RUNS} runs over the limit, and its exit code, at {LIMITS_IN_MIB:?} MiB"
    );
    for case in CASES {
        print!("{case:<40}");
        for limit in LIMITS_IN_MIB {
            let runs = (0..RUNS).map(|_| run(&format!("{case} --timeout 2 --max-memory {limit}M")));
            let worst = runs.max_by(|a, b| a.megabytes.total_cmp(&b.megabytes)).expect("some runs");
            let ratio = worst.megabytes * 1e6 / f64::from(limit << 20);
            print!(" {ratio:>6.2} ({})", worst.code.unwrap_or(-1));
        }
        println!();
    }
}
