//! A run never overwrites its own input, nor one of its outputs with another, by any name.

#![cfg(unix)]

mod common;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{expect, puzzlelab};
use tempfile::TempDir;

const BOARD: &str = "....\n....\n....\n....\n";

/// A folder with `here`, a link to itself, and `sub`, a folder.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    symlink(".", folder.path().join("here")).unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    folder
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let entries = [folder, &folder.join("sub")].map(|folder| fs::read_dir(folder).unwrap());
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

fn command(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlelab"));
    command.args(words.split(' '));
    command
}

#[track_caller]
fn assert_refused(folder: &TempDir, command: &mut Command) {
    let before = contents(folder.path());
    let output = command.current_dir(folder).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(2) && said.contains("would overwrite"),
        "{command:?} {said}"
    );
    assert_eq!(contents(folder.path()), before, "{command:?}");
}

#[test]
fn no_command_overwrites_its_input() {
    let folder = folder();
    let path = |name| folder.path().join(name);
    fs::write(path("board"), BOARD).unwrap();
    fs::write(path("graph"), "1 2\n2 3\n").unwrap();
    fs::write(path("model"), "s UNSATISFIABLE\n").unwrap();
    for words in [
        "list queens 4 -o list",
        "encode queens 4 -o cnf",
        "count queens 4 --shard 1/1 -f json -o shard",
        "verify queens 4 list --complete --certificate sub",
    ] {
        expect(0, puzzlelab(words).current_dir(&folder));
    }
    for (input, words) in [
        ("board", "solve queens board -o"),
        ("board", "list tour board -o"),
        ("graph", "count graph graph -o"),
        ("board", "count queens board --checkpoint"),
        ("board", "encode queens board -o"),
        ("board", "trace queens board -o"),
        ("board", "trace queens board --report"),
        ("board", "compare queens 5 board -o"),
        ("board", "compare queens 5 board --report"),
        ("board", "verify queens board list -o"),
        ("list", "verify queens 4 list -o"),
        ("list", "verify queens 4 model list -o"),
        ("cnf", "decode cnf model -o"),
        ("model", "decode cnf model -o"),
        ("shard", "merge shard -o"),
        ("sub/proof.drat", "recheck sub -o"),
        ("sub/formula.cnf", "recheck sub -o"),
    ] {
        symlink(input, path("soft")).unwrap();
        fs::hard_link(path(input), path("hard")).unwrap();
        for name in [input, &format!("./{input}"), &format!("here/sub/../{input}"), "soft", "hard"]
        {
            assert_refused(&folder, command(words).arg(name));
        }
        for link in ["soft", "hard"] {
            fs::remove_file(path(link)).unwrap();
        }
    }
    for (input, words) in [
        ("board", "solve queens - -o board"),
        ("board", "solve queens /dev/stdin -o board"),
        ("list", "verify queens 4 -o list"),
        ("model", "decode cnf -o model"),
        ("shard", "merge - -o shard"),
    ] {
        assert_refused(&folder, command(words).stdin(File::open(path(input)).unwrap()));
    }
}

#[test]
fn nor_does_a_file_that_an_option_implies() {
    let folder = folder();
    for (input, words) in [
        ("out.partial", "list queens out.partial -o out"),
        ("out.partial", "trace queens out.partial --report out"),
        ("out.draft", "count queens out.draft --checkpoint out"),
        ("sub/formula.cnf", "solve queens sub/formula.cnf -e sat --certificate here/sub"),
        ("sub/proof.drat", "verify queens 4 sub/proof.drat --complete --certificate sub"),
    ] {
        fs::write(folder.path().join(input), BOARD).unwrap();
        assert_refused(&folder, &mut command(words));
    }
}

#[test]
fn outputs_that_do_not_exist_yet_may_not_meet() {
    let folder = folder();
    symlink("sub/../new", folder.path().join("dangling")).unwrap();
    for words in [
        "trace queens 4 -o new --report",
        "compare queens 4 -o new --report",
        "count queens 8 -o new --checkpoint",
        "solve queens 3 -e sat -o new --certificate",
    ] {
        for name in ["new", "./new", "here/here/new", "sub/../new", "dangling", "new.partial"] {
            assert_refused(&folder, command(words).arg(name));
        }
    }
    for words in [
        "solve queens 3 -e sat --certificate sub -o here/sub/proof.drat",
        "count queens 8 --checkpoint new -o new.draft",
    ] {
        assert_refused(&folder, &mut command(words));
    }
}

#[test]
fn redirected_standard_output_is_an_output_too() {
    let folder = folder();
    for words in ["trace queens 4 --report out", "count queens 8 --checkpoint out"] {
        let out = File::create(folder.path().join("out")).unwrap();
        assert_refused(&folder, command(words).stdout(out));
    }
    assert_refused(&folder, &mut command("trace queens 4 --report /dev/stdout"));
}

#[test]
fn what_loses_nothing_is_allowed() {
    let folder = folder();
    fs::write(folder.path().join("board"), BOARD).unwrap();
    for words in [
        "list queens board -o sub/board",
        "verify queens board sub/board sub/board -o board2",
        "trace queens board -o /dev/null --report /dev/null",
        "solve queens 4 -o 4",
        "solve queens 4 -o 4",
    ] {
        expect(0, puzzlelab(words).current_dir(&folder));
    }
}
