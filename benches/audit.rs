//! How long `audit` takes on formulas without comments: `cargo bench --bench audit`.

mod common;

use std::fs;
use std::path::Path;

use common::{best_of, puzzlelab};

const CASES: [(&str, &str); 6] = [
    ("queens 8", "pairwise"),
    ("queens 30", "pairwise"),
    ("queens 30", "product"),
    ("tour 5x5", "position"),
    ("tour 5x5", "counter"),
    ("tour 6x6 --closed", "position"),
];
const SUBMISSIONS: usize = 200;

/// The header and the clauses of an export.
fn export(puzzle: &str, encoding: &str) -> Vec<String> {
    let output = puzzlelab(&format!("encode {puzzle} --encoding {encoding}"))
        .output()
        .expect("the binary runs");
    let text = String::from_utf8(output.stdout).expect("an export is text");
    text.lines().filter(|line| !line.starts_with('c')).map(str::to_owned).collect()
}

fn show(what: &str, puzzle: &str, folder: &Path, files: &[Vec<String>], code: i32) {
    let paths: Vec<_> = (0..files.len()).map(|index| folder.join(format!("{index}.cnf"))).collect();
    for (path, lines) in paths.iter().zip(files) {
        fs::write(path, lines.join("\n")).expect("the file can be written");
    }
    let run = best_of(3, puzzlelab(&format!("audit {puzzle}")).args(&paths));
    assert_eq!(run.code, Some(code), "{what}: {}", run.stdout);
    println!("{what:<36} {:>8.3} {:>8.3} {:>8.0}", run.seconds, run.cpu_seconds, run.megabytes);
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    println!("{:<36} {:>8} {:>8} {:>8}", "formula", "seconds", "CPU", "peak MB");
    for (puzzle, encoding) in CASES {
        show(
            &format!("{puzzle}, {encoding}"),
            puzzle,
            folder.path(),
            &[export(puzzle, encoding)],
            0,
        );
    }
    // A third are left alone, a third lose a run of clauses, and a third have a literal flipped.
    let exports = ["pairwise", "sequential", "commander", "product"]
        .map(|encoding| export("queens 8", encoding));
    let mut rng = fastrand::Rng::with_seed(0);
    let submission = |index: usize| {
        let mut lines = exports[index % exports.len()].clone();
        let at = rng.usize(1..lines.len() - 40);
        match index % 3 {
            0 => {}
            1 => drop(lines.drain(at..at + rng.usize(1..40))),
            _ => lines[at] = lines[at].replacen('-', "", 1),
        }
        lines
    };
    let submissions: Vec<_> = (0..SUBMISSIONS).map(submission).collect();
    show(
        &format!("{SUBMISSIONS} submissions for queens 8"),
        "queens 8",
        folder.path(),
        &submissions,
        1,
    );
}
