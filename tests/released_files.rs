//! Files that commit 580ad5d wrote, in `tests/data/released`. Every later release must open them.
//!
//! Never write them again. The `.models` beside the exports are PicoSAT's answers to them.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{Printed, expect, puzzlelab};
use itertools::Itertools;
use puzzlelab::format::Record;

fn released(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/released").join(path)
}

#[track_caller]
fn run_in(folder: &str, words: &str) -> Printed {
    expect(0, puzzlelab(words).current_dir(released(folder)))
}

#[test]
fn exports_decode() {
    let queens = ["pairwise", "sequential", "commander", "product"].map(|e| (e, "4 2 5 3 1"));
    let tours = [("position", "a1-c2-a3-b1-c3-a2-c1-b3"), ("counter", "1 2 3 7, 1 7 3 2")];
    for (encoding, solutions) in queens.into_iter().chain(tours) {
        let printed =
            run_in("exports", &format!("decode {encoding}.cnf {encoding}.models -f line"));
        assert_eq!(printed.stdout.lines().sorted().join(", "), solutions, "{encoding}");
    }
}

#[test]
fn certificates_hold() {
    for (name, claim) in [
        ("queens", "queens 3 has no solution\n"),
        ("counter", "tour 3x3 has no solution\n"),
        ("cuts", "tour 4x4 --closed has no solution\n"),
        ("colours", "--closed has no solution\n"),
        ("queens-listed", "queens 6 has no solutions but the 4 "),
        ("tours-listed", "tour 3x4 --start a1 has no solutions but the 2 "),
    ] {
        let printed = run_in("certificates", &format!("recheck {name}"));
        assert!(printed.stdout.contains(claim), "{name}: {printed:?}");
    }
}

#[test]
fn solution_files_verify() {
    for (puzzle, file, count) in
        [("queens 6", "queens-6", 4), ("tour 3x4 --start a1", "tour-3x4", 2)]
    {
        for format in ["board", "line", "matrix", "json"] {
            let words = format!("verify {puzzle} {file}.{format} --complete --format json");
            let verdict: serde_json::Value =
                serde_json::from_str(&run_in("solutions", &words).stdout).unwrap();
            assert!(verdict["valid"] == count && verdict["complete"] == true, "{verdict}");
        }
    }
    run_in("results", "verify queens 6 solve-queens.json");
    run_in("results", "verify tour 3x4 solve-tour.json");
}

#[test]
fn results_are_read_whole() {
    for name in ["solve-queens", "solve-tour", "impossible", "count", "stopped"] {
        let text = fs::read_to_string(released(&format!("results/{name}.json"))).unwrap();
        let record: Record = serde_json::from_str(&text).unwrap();
        let stored: serde_json::Value = serde_json::from_str(&text).unwrap();
        assert_eq!(serde_json::to_value(record).unwrap(), stored);
    }
}

#[test]
fn shards_merge_with_each_other_and_with_new_ones() {
    for split in ["join", "backtrack"] {
        let new =
            run_in("shards", &format!("count queens 12 --engine {split} --shard 2/3 -f json"));
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("new.json"), new.stdout).unwrap();
        for second in [released(&format!("shards/{split}-2.json")), folder.path().join("new.json")]
        {
            let mut merge = puzzlelab(&format!("merge {split}-1.json {split}-3.json"));
            assert_eq!(
                expect(0, merge.arg(second).current_dir(released("shards"))).stdout,
                "14200\n"
            );
        }
    }
}

#[test]
fn half_done_checkpoints_resume() {
    for split in ["join", "backtrack"] {
        let folder = tempfile::tempdir().unwrap();
        let saved = fs::read(released(&format!("shards/{split}.checkpoint"))).unwrap();
        fs::write(folder.path().join("saved"), saved).unwrap();
        let mut count = puzzlelab(&format!("count queens 15 --engine {split} --checkpoint saved"));
        assert_eq!(expect(0, count.current_dir(&folder)).stdout, "2279184\n");
    }
}
