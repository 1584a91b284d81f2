//! The SAT side: `cargo bench --bench sat [-- SECTION…]`, on a quiet machine.
//!
//! | Section | What it times | It needs |
//! |---|---|---|
//! | `large` | Large formulas and certificates | |
//! | `clasp` | Counting 13 queens on one thread and two, against `clasp -q -n 0` on the export | `clasp` |
//! | `solvers` | Each solver of this build; add `--features cadical` for CaDiCaL | |
//! | `symmetry` | The conflicts with and without `--break-symmetry` | |
//! | `encodings` | The tables in `encodings/README.md`, by which the defaults were chosen | |

mod common;

use std::process::Command;

use common::{Measured, best_in_turns, best_of, measure, puzzlelab, run_parts};
use serde_json::Value;

const RUNS: usize = 3;
/// The seconds that each run of the tables may take.
const LIMIT: u32 = 3;

fn main() {
    run_parts(&[
        ("large", large),
        ("clasp", clasp),
        ("solvers", solvers),
        ("symmetry", symmetry),
        ("encodings", encodings),
    ]);
}

/// The fastest run of `command`, which must exit with `code`.
fn timed(name: &str, code: i32, command: &mut Command) -> Measured {
    let run = best_of(RUNS, command);
    assert_eq!(run.code, Some(code), "{command:?}");
    println!("  {:8.3} s {:7.1} MB  {name}", run.seconds, run.megabytes);
    run
}

fn by_sat(code: i32, words: &str) -> Measured {
    let folder = tempfile::tempdir().expect("a temporary folder");
    timed(words, code, puzzlelab(words).args(["--engine", "sat"]).current_dir(&folder))
}

fn large() {
    by_sat(0, "solve queens 200");
    by_sat(0, "solve tour 200x200 --closed");
    by_sat(1, "solve tour 11x11 --piece giraffe --certificate proof");
}

fn clasp() {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    assert_eq!(measure(puzzlelab("encode queens 13 -o").arg(file.path())).code, Some(0));
    let mut peer = Command::new("clasp");
    peer.args(["-q", "-n", "0"]).arg(file.path());
    let ours = |threads| puzzlelab(&format!("count queens 13 --engine sat --threads {threads}"));
    let [peer, one, two] = &best_in_turns(5, &mut [peer, ours(1), ours(2)])[..] else { return };
    assert!(
        peer.stdout.contains(": 73712\n") && one.stdout == "73712\n" && two.stdout == one.stdout
    );
    println!("  {:.2} s for clasp", peer.seconds);
    println!(
        "  {:.2} s on one thread: {:.2} times as fast",
        one.seconds,
        peer.seconds / one.seconds
    );
    println!(
        "  {:.2} s on two: {:.2} times as fast as one",
        two.seconds,
        one.seconds / two.seconds
    );
}

fn solvers() {
    let all = ["dpll", "cdcl", "sat", "cadical"];
    let tasks = [
        "count queens 11",
        "solve queens 64",
        "solve queens 200",
        "count langford 11",
        "count tour 5x5",
    ];
    table(&all[..if cfg!(feature = "cadical") { 4 } else { 3 }], "", &tasks);
}

fn symmetry() {
    for task in ["queens 13", "langford 11", "tour 6x6 --closed"] {
        let [plain, broken] = ["", "--break-symmetry"].map(|option| {
            let run = measure(&mut puzzlelab(&format!(
                "count {task} --unique --engine sat {option} --threads 1 --format json"
            )));
            let result: Value = serde_json::from_str(&run.stdout).expect("the result is JSON");
            (result["count"].clone(), result["stats"]["conflicts"].clone(), run.seconds)
        });
        assert_eq!(plain.0, broken.0);
        println!(
            "  {task}: {} conflicts in {:.2} s, and broken {} in {:.2} s",
            plain.1, plain.2, broken.1, broken.2
        );
    }
}

fn encodings() {
    let queens = [
        "count queens 10",
        "solve queens 20",
        "solve queens 32",
        "solve queens 64",
        "solve queens 128",
        "solve queens 200",
    ];
    table(&["pairwise", "sequential", "commander", "product"], "sat:", &queens);
    let tours = [
        "count tour 5x5",
        "solve tour 8x8 --closed",
        "solve tour 16x16 --closed",
        "solve tour 14x14 --piece antelope --closed",
        "solve tour 11x11 --piece giraffe",
    ];
    table(&["position", "counter", "edges", "arcs"], "sat:", &tours);
}

/// Prints the CPU seconds of each task on one thread as Markdown, for the engine `prefix` with each name.
fn table(names: &[&str], prefix: &str, tasks: &[&str]) {
    println!("\n| Task | `{}` |\n|---|{}", names.join("` | `"), "--:|".repeat(names.len()));
    for task in tasks {
        let cell = |name: &&str| {
            let run = measure(&mut puzzlelab(&format!(
                "{task} --engine {prefix}{name} --threads 1 --timeout {LIMIT}"
            )));
            match run.code {
                Some(0 | 1) => format!("{:.2}", run.cpu_seconds),
                Some(3) => format!("> {LIMIT}"),
                code => panic!("{task} by {name} ended with {code:?}"),
            }
        };
        println!("| `{task}` | {} |", names.iter().map(cell).collect::<Vec<_>>().join(" | "));
    }
}
