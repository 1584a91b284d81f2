//! Random puzzles, files of excluded diagonals, and ranges of sizes.

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use common::{Printed, expect, puzzlelab, run, table};
use itertools::Itertools;
use puzzlelab::families;
use puzzlelab::format::{read_graph_noted, read_queens, read_queens_noted, read_shape_noted};
use puzzlelab::lab::generate::{Model, Origin};
use serde_json::Value;

/// On five queens: the sum diagonal through a4 and b5, the main difference diagonal, and the corner e5.
const DIAGONALS: &str = "n =  5\nnumdiags =  3\ndiags =  [[1, 1], [4, 0],\n [0, 0]]\n";

fn model(words: &str) -> Model {
    let (kind, size, parameter) = words.split(' ').collect_tuple().unwrap();
    Model::new(families::kind(kind).unwrap(), size, parameter, 0).unwrap()
}

#[track_caller]
fn run_in(folder: &Path, code: i32, words: &str) -> Printed {
    expect(code, puzzlelab(words).current_dir(folder))
}

#[track_caller]
fn assert_refused(Printed { stdout, stderr }: Printed, cause: &str) {
    assert!(stdout.is_empty() && stderr.contains(cause) && stderr.lines().count() == 1, "{stderr}");
}

/// The text of each file in `folder`, by name.
fn contents(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|e| (e.file_name().into_string().unwrap(), fs::read_to_string(e.path()).unwrap()))
        .collect()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn diagonals_become_blocked_squares() {
    let blocked = |options: &str| {
        let mut command = puzzlelab(&format!("count queens - --format json --quiet {options}"));
        let printed = expect(0, command.write_stdin(DIAGONALS));
        assert_eq!(printed.stderr, "");
        json_lines(&printed.stdout)[0]["puzzle"].clone()
    };
    assert_eq!(blocked("--diagonals 0"), "queens 5");
    assert_eq!(blocked("--diagonals 1"), "queens 5 --block a4,b5");
    assert_eq!(blocked("--diagonals 2 --block a1"), "queens 5 --block a1,e1,d2,c3,a4,b4,a5,b5");
    assert_eq!(blocked(""), "queens 5 --block e1,d2,c3,a4,b4,a5,b5,e5");
    for text in [
        "letting n = 5 letting diags be [[1,1],[4,0],[0,0]]",
        "$ a comment\nDIAGS=[(1,1),(4,0),(0,0)]\nletting n=5",
    ] {
        let noted = read_queens_noted(text).unwrap();
        assert_eq!((noted.value, noted.notes), (read_queens(DIAGONALS).unwrap(), vec![]));
    }
    assert_eq!(read_queens("n = 2\n. .\n. x\n").unwrap().blocked().len(), 1);
}

#[test]
fn faults_in_diagonals_are_named() {
    for (words, text, cause) in [
        ("- --diagonals 4", DIAGONALS, "from 0 to 3, as standard input lists 3"),
        ("- --diagonals some", DIAGONALS, "bad --diagonals 'some'"),
        ("8 --diagonals 1", "", "--diagonals needs a file"),
        ("- --diagonals 0", "letting n = 5", "--diagonals needs a file"),
        (
            "-",
            "n = 5\nnumdiags = 2\ndiags = [[1, 1]]",
            "line 2: numdiags is 2, but the file lists 1",
        ),
        (
            "-",
            "n = 5\nnumdiags = 0\ndiags = [[1, 1]]",
            "line 2: numdiags is 0, but the file lists 1",
        ),
        ("-", "n = 5\nnumdiags = 2\n", "line 2: numdiags is 2, but the file lists 0"),
        ("-", "n = 5\ndiags = [[9, 1]]", "line 2: [9, 1] is no diagonal"),
        ("-", "n = 5\ndiags = [[1, 2]]", "line 2: [1, 2] is no diagonal"),
        ("-", "n = 5\ndiags = [[1, 1],", "cut short"),
        ("-", "n = 99999999\ndiags = [[99999999, 1]]", "the limit is 10000000"),
    ] {
        let mut command = puzzlelab(&format!("solve queens {words}"));
        assert_refused(expect(2, command.write_stdin(text)), cause);
    }
}

/// A study is cited by its seed, so these texts must never change.
#[test]
fn the_files_of_a_seed_are_fixed() {
    let pinned = include_str!("data/generated.txt").replace('\r', "");
    let files = pinned.split_inclusive("\n\n").collect_vec();
    let generators = families::kinds().flat_map(|kind| kind.generators);
    let covered = files.iter().map(|file| Origin::of(file).unwrap().parameter).unique();
    assert_eq!(covered.count(), generators.count());
    for file in files {
        let (_, command) = file.lines().next().unwrap().split_once("puzzlelab").unwrap();
        assert_eq!(run(0, command).stdout.trim_end(), file.trim_end());
    }
}

#[test]
fn placed_queens_do_not_attack_and_blocked_squares_are_distinct() {
    for (n, k) in [(1, 1), (3, 2), (4, 4), (6, 6), (8, 0), (12, 12), (30, 20), (500, 450)] {
        for number in 1..=5 {
            let text = model(&format!("queens {n} placed")).text(k, number).unwrap();
            let queens = read_queens(&text).unwrap();
            assert_eq!((queens.size(), queens.placed().len() as u64), (n, k));
            for [a, b] in queens.placed().iter().array_combinations() {
                assert!(a.x != b.x && a.y != b.y && a.x.abs_diff(b.x) != a.y.abs_diff(b.y));
            }
        }
    }
    for (n, k) in [(1, 1), (5, 0), (5, 24), (5, 25), (1_000_000, 100)] {
        let text = model(&format!("queens {n} blocked")).text(k, 1).unwrap();
        let queens = read_queens(&text).unwrap();
        assert_eq!((queens.size(), queens.blocked().len() as u64), (n, k));
    }
}

#[test]
fn diagonals_leave_four_free_squares_in_each_line() {
    let mut fewest = usize::MAX;
    for ((n, k), number) in [(5, 2), (10, 14), (18, 36)].into_iter().cartesian_product(1..=20) {
        let text = model(&format!("queens {n} diagonals")).text(k, number).unwrap();
        let pairs = text.split('[').skip(2).map(|rest| rest.split(']').next());
        assert_eq!(pairs.unique().count() as u64, k);
        let queens = read_queens(&text).unwrap();
        let blocked = queens.blocked().iter();
        let lines = blocked.flat_map(|square| [(0, square.x), (1, square.y)]).counts();
        fewest = fewest.min(n - lines.values().max().unwrap());
    }
    assert_eq!(fewest, 4);
}

#[test]
fn shapes_and_graphs_have_exactly_their_size() {
    for (width, height) in (1..=4).cartesian_product(1..=4) {
        for (k, number) in (0..width * height).cartesian_product(1..=5) {
            let text = model(&format!("tour {width}x{height} holes")).text(k.into(), number);
            let noted = read_shape_noted(&text.unwrap()).unwrap();
            let board = noted.value;
            let read = (board.width(), board.height(), board.holes().len() as u32, noted.notes);
            assert_eq!(read, (width, height, k, vec![]));
        }
    }
    for (order, k) in [(1, 0), (2, 1), (7, 0), (7, 3), (7, 21), (100_000, 50)] {
        let text = model(&format!("graph {order} edges")).text(k, 1).unwrap();
        let noted = read_graph_noted(&text).unwrap();
        let read = (noted.value.order(), noted.value.edges().len() as u64, noted.notes);
        assert_eq!(read, (order, k, vec![]));
    }
}

#[test]
fn clauses_are_uniform_over_three_distinct_variables() {
    let text = model("cnf 4 clauses").text(32_000, 1).unwrap();
    let tally = text.lines().skip(2).counts();
    // Four triples with eight signs each. The standard deviation of a count is 31.
    assert_eq!(tally.len(), 32);
    assert!(tally.values().all(|count| (850..1150).contains(count)), "{tally:?}");
    for (words, count) in [("9 --clauses 0", "512\n"), ("9 --clauses 1", "448\n")] {
        let text = run(0, &format!("generate cnf {words}")).stdout;
        let printed = expect(0, puzzlelab("count cnf - --quiet").write_stdin(text));
        assert_eq!((&*printed.stdout, &*printed.stderr), (count, ""));
    }
}

#[test]
fn compare_reads_every_model_without_notes() {
    for (kind, size, parameter) in [
        ("queens", "6", "placed"),
        ("queens", "6", "blocked"),
        ("queens", "8", "diagonals"),
        ("tour", "3x4", "holes"),
        ("graph", "5", "edges"),
        ("cnf", "12", "clauses"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        run_in(
            folder.path(),
            0,
            &format!("generate {kind} {size} --{parameter} 0..4 --step 4 -o ."),
        );
        let files = contents(folder.path());
        let origins = files.values().map(|text| Origin::of(text).unwrap());
        let origins = origins.map(|o| format!("{} {} {}", o.model, o.parameter, o.value));
        assert!(origins.eq([0, 4].map(|k| format!("{kind} {size} {parameter} {k}"))));
        let words = format!("compare {kind} {} --engines backtrack -q", files.keys().join(" "));
        let printed = run_in(folder.path(), 0, &words);
        assert!(!printed.stderr.contains("note"), "{printed:?}");
    }
    assert_eq!(Origin::of(DIAGONALS), None);
}

#[test]
fn a_larger_set_keeps_the_earlier_files_in_order() {
    let (root, name) = (tempfile::tempdir().unwrap(), "queens-8-blocked-09-seed0-000002.param");
    let (root, study) = (root.path(), root.path().join("new/study"));
    run_in(root, 0, "generate queens 8 --blocked 9..10 --count 2 -o new/study");
    let before = contents(&study);
    assert_eq!(before[name], run(0, "generate queens 8 --blocked 9 --first 2").stdout);

    let larger = "generate queens 8 --blocked 8..11 --count 11 -o new/study";
    assert!(run_in(root, 0, larger).stderr.contains("wrote 40 files"));
    let after = contents(&study);
    assert!(before.iter().all(|(name, text)| after[name] == *text));
    let expected = (8..=11).cartesian_product(1..=11);
    assert!(
        after
            .values()
            .cloned()
            .eq(expected.map(|(k, i)| model("queens 8 blocked").text(k, i).unwrap()))
    );
    assert!(after.values().map(|text| text.split_once('\n').unwrap().1).all_unique());

    for other in ["8 --blocked 8 --seed 1", "8 --placed 8", "9 --blocked 8"] {
        run_in(root, 0, &format!("generate queens {other} -o new/study"));
    }
    assert_eq!(contents(&study).len(), 47);

    fs::write(study.join(name), "mine").unwrap();
    let edited = contents(&study);
    let printed = run_in(root, 2, "generate queens 8 --blocked 1..20 --count 3 -o new/study");
    assert_refused(printed, &format!("{name} exists with other content"));
    assert_eq!(contents(&study), edited);
}

#[test]
fn a_request_that_cannot_be_met_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (words, cause) in [
        ("queens 8 --placed 1..9", "queens 8 has room for at most 8"),
        ("queens 3 --placed 3", "at most 2"),
        ("queens 8 --blocked 65", "at most 64"),
        ("queens 4 --diagonals 1", "at most 0"),
        ("queens 60 --diagonals 1..230", "--diagonals 230 was not reached"),
        ("queens 1001 --diagonals 1", "from 1 to 1000"),
        ("tour 3x3 --holes 9", "at most 8"),
        ("tour 2000 --holes 9", "the limit is 1000000 squares"),
        ("graph 5 --edges 11", "at most 10"),
        ("cnf 2 --clauses 1", "bad number of variables '2'"),
        ("cnf 9 --clauses 5000001", "the limit is 5000000"),
        ("cnf 9 --clauses 1..9 --count 20000", "too many files"),
        ("cnf 9 --clauses 5000000 --count 100", "in all the files"),
        ("cnf 9 --clauses 1 --first 999999 --count 2", "the limit is 999999"),
        ("cnf 9 --clauses 9..1", "bad --clauses '9..1'"),
        ("cnf 9 --clauses -1", "bad --clauses '-1'"),
        ("cnf 9 --clauses 1 --count 0", "--count"),
        ("queens 8", "--placed K or --blocked K or --diagonals K"),
        ("queens 8 --placed 1 --blocked 1", "takes one model"),
        ("queens 8 --holes 1", "--holes does not go with queens"),
        ("queens 8..9 --placed 1", "for count and compare"),
        ("sudoku 9 --holes 1", "queens, tour, graph, cnf"),
    ] {
        assert_refused(run_in(folder.path(), 2, &format!("generate {words} -o study")), cause);
        assert!(contents(folder.path()).is_empty(), "{words}");
    }
    assert_refused(run(2, "generate queens 8 --placed 1..2"), "-o DIR");
    fs::write(folder.path().join("file"), "").unwrap();
    assert_refused(run_in(folder.path(), 2, "generate queens 8 --placed 1 -o file"), "a folder");
}

#[test]
fn a_range_gives_the_published_sequence() {
    for (column, flag) in [(1, ""), (2, "--unique --engine textbook")] {
        let rows = table("queens-counts.tsv");
        let lines = rows[..9].iter().map(|row| format!("{} {}\n", row[0], row[column])).join("");
        assert_eq!(run(0, &format!("count queens 1..9 {flag}")).stdout, lines);
    }
    // OEIS A070030, and A165134.
    let closed = (1..=9).map(|n| format!("{n} 0\n")).join("") + "10 16\n11 0\n12 176\n";
    assert_eq!(run(0, "count tour 3x1..3x12 --closed").stdout, closed);
    assert_eq!(run(0, "count tour 1x3..=12x3 --closed").stdout, closed);
    assert_eq!(run(0, "count tour 1x1..5x5").stdout, "1 1\n2 0\n3 0\n4 0\n5 1728\n");

    let records = json_lines(&run(0, "count queens 3..5 --unique --format json").stdout);
    let fields = records.iter().map(|r| format!("{} {} {}", r["puzzle"], r["count"], r["unique"]));
    assert!(
        fields.eq([(3, 0), (4, 1), (5, 2)].map(|(n, c)| format!(r#""queens {n}" "{c}" true"#)))
    );
}

#[test]
fn a_range_takes_files_and_keeps_its_lines_at_a_limit() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let words = "count tiling 2x1..2x5 --tiles - --reuse -o b.txt";
    expect(0, puzzlelab(words).current_dir(&folder).write_stdin("AA\n"));
    assert_eq!(read("b.txt"), "1 1\n2 2\n3 3\n4 5\n5 8\n");

    let words = "count queens 1..30 --engine textbook --timeout 0.5 -o b.txt";
    let printed = run_in(folder.path(), 3, words);
    let partial = read("b.txt.partial");
    assert!(partial.starts_with("1 1\n2 0\n3 0\n4 2\n") && read("b.txt").ends_with("5 8\n"));
    let next = partial.lines().count() + 1;
    assert!(printed.stderr.contains(&format!("stopped at queens {next}:")), "{printed:?}");
}

#[test]
fn compare_takes_ranges_of_boards_and_other_commands_refuse_them() {
    let printed = run(0, "compare tour 3x3..3x5 --engines backtrack --format csv");
    assert!(
        ["3x3", "3x4", "3x5"].iter().all(|size| printed.stdout.contains(&format!("tour {size},")))
    );
    for (words, cause) in [
        ("count tour 3x4..5x6", "bad range '3x4..5x6'"),
        ("count tour 3x4..8", "bad range"),
        ("count tour 3x9..3x4", "bad range"),
        ("count queens 4...8", "bad range"),
        ("count tour 3x0..3x4", "size 3x0 of the range"),
        ("count queens 4x4..8x8", "bad number of queens '4x4'"),
        ("count queens 1..100001", "the limit is 100000"),
        ("compare queens 1..60000 1..60000", "the limit is 100000"),
        ("count queens 4..8 --shard 1/2", "not a range"),
        ("count queens 4..8 --checkpoint unused", "not a range"),
        ("solve tour 3x4..3x9", "for count and compare"),
        ("list langford 3..4", "for count and compare"),
        ("encode queens 4..8", "for count and compare"),
    ] {
        assert_refused(run(2, words), cause);
    }
}

/// The percentage of the first `count` puzzles with this K that have a solution.
fn share_solvable(words: &str, k: u64, count: u32, engine: &str) -> u32 {
    let (kind, model) = (words.split(' ').next().unwrap(), model(words));
    let is_solvable = |&number: &u32| {
        let mut command = puzzlelab(&format!("solve {kind} - --engine {engine}"));
        let code =
            command.write_stdin(model.text(k, number).unwrap()).output().unwrap().status.code();
        assert!(matches!(code, Some(0 | 1)));
        code == Some(0)
    };
    100 * (1..=count).filter(is_solvable).count() as u32 / count
}

/// The shares are those of Gent, Jefferson and Nightingale, within three standard deviations.
#[test]
#[ignore = "slow"]
fn excluded_diagonals_have_the_published_transition() {
    for (k, published, margin) in [(12, 93, 8), (16, 48, 15), (20, 7, 8)] {
        let share = share_solvable("queens 18 diagonals", k, 100, "auto");
        assert!(share.abs_diff(published) <= margin, "{share}% at {k}");
    }
}

#[test]
#[ignore = "slow"]
fn random_formulas_cross_one_half_near_the_threshold() {
    let share = |k| share_solvable("cnf 100 clauses", k, 200, "sat");
    let shares = [400, 426, 460].map(share);
    assert!(shares[0] > 80 && (40..=65).contains(&shares[1]) && shares[2] < 25, "{shares:?}");
}
