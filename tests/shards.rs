//! Shards, `merge` and checkpoints.

mod common;

use std::ops::ControlFlow;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, io};

use common::{Printed, expect, puzzle, puzzlelab, run};
use puzzlelab::engine::Engine;
use puzzlelab::lab::shard::{self, Error, Shard};
use puzzlelab::puzzle::{Answer, Budget, Outcome, Stop};
use tempfile::TempDir;

fn run_in(folder: &Path, code: i32, words: &str) -> Printed {
    expect(code, puzzlelab(words).current_dir(folder))
}

/// A folder with `1.json`, `2.json` and `3.json`, the shards of 12 queens, each on other limits.
fn shards() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (index, limits) in [(1, "--threads 1"), (2, "--threads 3"), (3, "--max-memory 100M")] {
        run_in(
            folder.path(),
            0,
            &format!("count queens 12 --shard {index}/3 {limits} -f json -o {index}.json"),
        );
    }
    folder
}

#[test]
fn shards_add_up_for_every_method_even_with_more_shards_than_units() {
    for (n, engine, of, total) in [
        (1, "auto", 2, 1),
        (3, "auto", 2, 0),
        (6, "join", 9, 4),
        (11, "join", 4, 2680),
        (12, "backtrack", 5, 14200),
    ] {
        let shard =
            |i| run(0, &format!("count queens {n} -e {engine} --shard {i}/{of} -f json")).stdout;
        let all: String = (1..=of).map(shard).collect();
        assert_eq!(expect(0, puzzlelab("merge -").write_stdin(all)).stdout, format!("{total}\n"));
    }
}

#[test]
fn merge_names_what_is_missing_repeated_damaged_or_foreign() {
    let folder = shards();
    let folder = folder.path();
    assert_eq!(run_in(folder, 0, "merge 3.json 1.json 2.json").stdout, "14200\n");

    let second = fs::read_to_string(folder.join("2.json")).unwrap();
    fs::write(folder.join("altered.json"), second.replace("\"count\":\"", "\"count\":\"1"))
        .unwrap();
    fs::write(folder.join("cut.json"), &second[..second.len() / 2]).unwrap();
    fs::write(folder.join("future.json"), second.replace("\"version\":1", "\"version\":9"))
        .unwrap();
    run_in(folder, 0, "count queens 13 --shard 2/3 -f json -o size.json");
    run_in(folder, 0, "count queens 12 --shard 2/4 -f json -o parts.json");
    run_in(folder, 0, "count queens 12 --shard 2/3 -e backtrack -f json -o split.json");
    run_in(folder, 0, "count queens 12 -f json -o whole.json");
    for (file, complaint) in [
        ("", "shard 2 of 3 is missing"),
        ("2.json 2.json", "shard 2 of 3 is repeated"),
        ("altered.json", "altered.json is damaged"),
        ("cut.json", "cut.json is damaged"),
        ("future.json", "future.json has format version 9"),
        ("size.json", "size.json is foreign"),
        ("parts.json", "parts.json is foreign"),
        ("split.json", "split.json is foreign"),
        ("whole.json", "whole.json is no result of count --shard"),
    ] {
        let printed = run_in(folder, 2, &format!("merge {file} 1.json 3.json"));
        assert!(printed.stderr.contains(complaint) && printed.stdout.is_empty(), "{printed:?}");
    }
}

#[test]
fn merge_refuses_an_edit_to_any_field_that_bears_on_the_count() {
    let folder = shards();
    let folder = folder.path();
    let second = fs::read_to_string(folder.join("2.json")).unwrap();
    let merge = |code, from: &str, to: &str| {
        assert!(second.contains(from), "{from}");
        fs::write(folder.join("2.json"), second.replacen(from, to, 1)).unwrap();
        run_in(folder, code, "merge 1.json 2.json 3.json")
    };
    for (from, to, complaint) in [
        ("solved", "stopped", "status"),
        ("solved", "impossible", "status"),
        (r#""schema":1"#, r#""schema":2"#, "schema 2"),
        (r#""join""#, r#""sat""#, "engine"),
        (r#""seconds":"#, r#""seconds":-"#, "negative"),
        ("queens 12", "queens 12 --place a1", "checksum"),
        ("{", r#"{"unique":true,"#, "unique"),
        ("{", r#"{"reason":"interrupted","#, "reason"),
        ("{", r#"{"solution":[2,4,1,3],"#, "solution"),
        ("{", r#"{"status":"stopped","#, "duplicate field `status`"),
        ("{", r#"{"partial":true,"#, "'partial'"),
        (r#""shard":{"#, r#""shard":{"units":3,"#, "'units'"),
    ] {
        let printed = merge(2, from, to);
        assert!(printed.stderr.contains(complaint) && printed.stdout.is_empty(), "{printed:?}");
    }
    assert_eq!(merge(0, "{", r#"{ "unique": false, "reason": null,"#).stdout, "14200\n");
}

#[test]
fn a_stopped_shard_is_never_merged() {
    let stopped = run(3, "count queens 22 --shard 1/1 --timeout 0.05 -f json").stdout;
    assert!(!stopped.contains("\"count\""), "{stopped}");
    assert!(expect(2, puzzlelab("merge -").write_stdin(stopped)).stderr.contains("did not finish"));
}

#[test]
fn a_count_survives_being_killed_and_stopped_again_and_again() {
    let folder = TempDir::new().unwrap();
    let words = "count queens 15 --threads 2 --checkpoint saved";
    for millis in [0, 5, 20, 60, 300] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlelab"));
        command
            .args(words.split(' '))
            .current_dir(&folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        std::thread::sleep(Duration::from_millis(millis));
        child.kill().unwrap();
        child.wait().unwrap();
        let stopped =
            puzzlelab(words).args(["--timeout", "0.02"]).current_dir(&folder).output().unwrap();
        assert!(matches!(stopped.status.code(), Some(0 | 3)), "{stopped:?}");
    }
    for _again in 0..2 {
        assert_eq!(run_in(folder.path(), 0, words).stdout, "2279184\n");
    }
}

/// A budget of one thread, which stops the run once `units` are done.
fn stopping_after(units: u64) -> Budget {
    let mut budget = Budget::default().with_hook(Duration::ZERO, move |progress| {
        if progress.get().0 >= units { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    budget.threads = 1;
    budget
}

/// Counts 13 queens from the checkpoint in `stored`, and keeps that up to date.
fn resume(engine: &Engine, stored: &mut String, budget: &Budget) -> Result<Answer, Error> {
    let mut earlier = io::Cursor::new(stored.clone());
    let mut save = |text: &str| {
        text.clone_into(stored);
        Ok(())
    };
    let queens = puzzle("queens 13");
    Ok(shard::resume(queens.instance(), engine, Shard::WHOLE, &mut earlier, &mut save, budget)?.0)
}

#[test]
fn a_resumed_count_does_only_the_work_that_is_left() {
    for engine in [Engine::Backtrack, Engine::Join] {
        let budget = stopping_after(u64::MAX);
        let whole = resume(&engine, &mut String::new(), &budget).unwrap();
        let (units, nodes) = (budget.progress.get().0, whole.stats.nodes.unwrap());

        let mut stored = String::new();
        let first = resume(&engine, &mut stored, &stopping_after(units / 2)).unwrap();
        assert_eq!((first.outcome, first.count), (Outcome::Stopped(Stop::Interrupted), None));
        let left = nodes - first.stats.nodes.unwrap();
        assert!(0 < left && left < nodes, "{engine}: {left} of {nodes}");

        // A file holds the same text, and saves the same work.
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("saved");
        fs::write(&path, &stored).unwrap();
        let queens = puzzle("queens 13");
        for expected in [left, 0] {
            let from_text = resume(&engine, &mut stored, &budget).unwrap();
            let (from_file, _) =
                shard::count(&queens, &engine, Shard::WHOLE, Some(&path), &budget).unwrap();
            for answer in [from_text, from_file] {
                assert_eq!(answer.count, Some(73712u32.into()));
                assert_eq!(answer.stats.nodes, Some(expected), "{engine}");
            }
            assert_eq!(fs::read_to_string(&path).unwrap(), stored);
        }
    }
}

#[test]
fn a_foreign_text_is_not_replaced_and_a_failed_save_is_an_error() {
    let (budget, mut stored) = (Budget::default(), String::new());
    resume(&Engine::Join, &mut stored, &budget).unwrap();
    let before = stored.clone();
    let refusal = resume(&Engine::Backtrack, &mut stored, &budget).unwrap_err();
    assert!(refusal.to_string().contains("split join-1, not for"), "{refusal}");
    assert_eq!(stored, before);

    let mut full = |_: &str| Err(io::ErrorKind::StorageFull.into());
    let queens = puzzle("queens 8");
    let failure = shard::resume(
        queens.instance(),
        &Engine::Auto,
        Shard::WHOLE,
        &mut io::empty(),
        &mut full,
        &budget,
    );
    assert!(
        matches!(failure, Err(Error::CheckpointIo(error)) if error.kind() == io::ErrorKind::StorageFull)
    );
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused_and_kept() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("saved");
    run_in(folder.path(), 0, "count queens 12 --checkpoint saved");
    let saved = fs::read_to_string(&path).unwrap();
    for (text, words, complaint) in [
        (saved.clone(), "13", "is for queens 12"),
        (saved.clone(), "12 --shard 1/2", "shard 1 of 1"),
        (saved.replace("14200", "14201"), "12", "is damaged"),
        (saved.replacen('{', r#"{"unique":true,"#, 1), "12", "'unique'"),
        (saved.replacen('{', r#"{"schema":2,"#, 1), "12", "'schema'"),
        (saved.replacen('{', r#"{"sum":"0","#, 1), "12", "duplicate field `sum`"),
        ("my thesis".to_owned(), "12", "no checkpoint"),
    ] {
        fs::write(&path, &text).unwrap();
        let printed = run_in(folder.path(), 2, &format!("count queens {words} --checkpoint saved"));
        assert!(printed.stderr.contains(complaint), "{printed:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}
