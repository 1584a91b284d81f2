//! The command line as users meet it: formats, errors, limits, files and signals.

mod common;

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use common::{expect, puzzlelab, run};
use serde_json::{Value, json};
use tempfile::TempDir;

fn spawn(words: &str) -> Child {
    let mut command = common::stoppable(env!("CARGO_BIN_EXE_puzzlelab"));
    command.args(words.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn json_of(code: i32, words: &str) -> Value {
    serde_json::from_str(&run(code, &format!("{words} --format json")).stdout).unwrap()
}

#[test]
fn the_text_formats() {
    let queens = "4 | . Q . .\n3 | . . . Q\n2 | Q . . .\n1 | x . Q .\n  +--------\n    a b c d\n";
    assert_eq!(run(0, "solve queens 4 --block a1").stdout, queens);
    assert_eq!(run(0, "list queens 4").stdout, "2 4 1 3\n3 1 4 2\n");
    let ring = "tour 3x3 --hole b2 --closed";
    assert_eq!(run(0, &format!("list {ring}")).stdout, "a1-c2-a3-b1-c3-a2-c1-b3\n");
    assert_eq!(run(0, &format!("list {ring} --start C3")).stdout, "c3-b1-a3-c2-a1-b3-c1-a2\n");
    assert_eq!(run(0, &format!("list {ring} -f matrix")).stdout, "No.1\n2 7 4\n5 x 1\n0 3 6\n");
    let board = "3 | 3 8 5\n2 | 6 x 2\n1 | 1 4 7\n  +------\n    a b c\n";
    assert_eq!(run(0, &format!("solve {ring}")).stdout, board);
    assert_eq!(run(0, "solve queens 101").stdout.lines().count(), 1);
}

#[test]
fn json_results_hold_only_what_is_known() {
    let solved = json_of(0, "solve queens 4 --engine textbook");
    assert_eq!((&solved["schema"], &solved["status"]), (&json!(1), &json!("solved")));
    assert_eq!((&solved["solution"], &solved["stats"]["nodes"]), (&json!([2, 4, 1, 3]), &json!(8)));
    assert_eq!((solved.get("count"), solved["stats"].get("conflicts")), (None, None));
    assert_eq!(json_of(0, "count queens 3")["count"], "0");

    let refuted = json_of(1, "solve tour 7x7 --closed --engine sat");
    assert_eq!(
        (&refuted["status"], &refuted["engine"]),
        (&json!("impossible"), &json!("precheck"))
    );
    let stopped = json_of(3, "count queens 24 --timeout 0.05");
    assert_eq!((&stopped["status"], stopped.get("count")), (&json!("stopped"), None));
}

#[test]
fn bad_input_gets_one_line_with_the_value_and_what_is_allowed() {
    for (words, value, allowed) in [
        ("solve queens 0", "'0'", "from 1 to"),
        ("solve queens 99999999999", "99999999999", "100000000"),
        ("solve tour 8x", "'8x'", "WxH"),
        ("solve tour 0x5", "'0x5'", "at least 1"),
        ("solve tour 70000x70000", "70000x70000", "100000000"),
        ("solve tour 8x8 --start i9", "i9", "a1 to h8"),
        ("solve queens 8 --place 11", "'11'", "such as a1"),
        ("solve tour 8x8 --piece rook", "'rook'", "knight, camel"),
        ("solve tour 8x8 --piece 0,0", "0,0", "1 or more"),
        ("solve tour 8x8 --closed --end a1", "--end", "--start"),
        ("solve tour 8x8 --start a1 --end a1", "a1", "--closed"),
        ("solve tour 8x8 --start a1 --hole a1", "a1", "hole"),
        ("solve tour 1x1 --hole a1", "hole", "at least one"),
        ("solve queens 8 --closed", "--closed", "--place"),
        ("solve queens 8 --engine magic", "'magic'", "textbook"),
        ("solve queens 8 --engine warnsdorff", "'warnsdorff'", "auto, textbook, backtrack"),
        ("list queens 8 --engine join", "'join'", "backtrack"),
        ("count tour 6x6 --engine construct", "'construct'", "frontier"),
        ("solve queens 8 --format png", "'png'", "board, line"),
        ("solve queens 8 --timeout -1", "'-1'", "above 0"),
        ("solve queens 8 --threads 0", "'0'", "1..="),
        ("solve queens 8 --max-memory lots", "'lots'", "2G"),
        ("count queens 8 --shard 5/4", "'5/4'", "from 1 to K"),
    ] {
        let printed = run(2, words);
        assert_eq!(
            (printed.stdout.as_str(), printed.stderr.lines().count()),
            ("", 1),
            "{printed:?}"
        );
        assert!(printed.stderr.contains(value) && printed.stderr.contains(allowed), "{printed:?}");
    }
}

#[test]
fn every_engine_stops_at_its_timeout_without_a_count() {
    let queens = ["auto", "textbook", "backtrack", "join", "sat"].map(|name| ("queens 24", name));
    let tours = ["auto", "textbook", "warnsdorff", "backtrack", "frontier", "sat"]
        .map(|name| ("tour 8x8", name));
    for (puzzle, name) in queens.into_iter().chain(tours) {
        let printed = run(3, &format!("count {puzzle} --engine {name} --timeout 0.1"));
        assert!(printed.stdout.is_empty() && printed.stderr.contains("time limit"), "{printed:?}");
    }
}

#[test]
fn decode_stops_waiting_for_a_solver_at_its_timeout() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlelab"));
    command.args(["decode", "encodings/pairwise.cnf", "--timeout", "0.1"]);
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let _still_open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn edges_between_named_vertices_are_not_taken_for_titles() {
    let edges = "Home Work\nWork Gym\nGym Home\n1 2\n2 3\n";
    let printed = expect(0, puzzlelab("count graph -").write_stdin(edges));
    assert_eq!(printed.stdout, "0\n");
    assert!(printed.stderr.contains("from vertex 1 to vertex Gym"), "{printed:?}");
}

#[test]
fn a_memory_limit_stops_a_run() {
    assert!(run(3, "solve tour 5000x5000 --max-memory 20M").stderr.contains("20.0 MiB"));
}

#[test]
fn quiet_leaves_only_the_result() {
    let printed = run(0, "count queens 8 --quiet");
    assert_eq!((printed.stdout.as_str(), printed.stderr.as_str()), ("92\n", ""));
    assert!(run(0, "count tour 5x6 --closed").stderr.contains("whatever its start and direction"));
}

#[test]
fn threads_do_not_change_the_order() {
    for puzzle in ["tour 8x8 --closed", "queens 30 --place c5"] {
        let list = |threads| {
            run(0, &format!("list {puzzle} --limit 50 --seed 7 --threads {threads}")).stdout
        };
        assert_eq!(list(1), list(4));
    }
}

#[test]
fn only_a_finished_result_replaces_a_file() {
    let folder = TempDir::new().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let run_here =
        |code, words: &str| expect(code, puzzlelab(words).args(["-o", "out"]).current_dir(&folder));
    run_here(0, "count queens 8");
    run_here(3, "count queens 24 --timeout 0.05");
    run_here(2, "solve queens 8 --engine join");
    run_here(1, "solve queens 3");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    run_here(3, "list queens 17 --timeout 0.5");
    assert_eq!(read("out"), "92\n");
    assert!(
        read("out.partial")
            .split_inclusive('\n')
            .all(|l| l.ends_with('\n') && l.split(' ').count() == 17)
    );
    assert!(run(2, "count queens 24 -o no/such/folder").stderr.contains("no/such/folder"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for command in ["solve", "list", "count", "encode"] {
        assert!(
            run(2, &format!("{command} queens 8 -o /dev/full")).stderr.contains("No space left")
        );
    }
}

#[test]
fn a_closed_pipe_ends_a_list_quietly() {
    let mut child = spawn("list queens 17");
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_whole_solutions() {
    let mut child = spawn("list queens 17");
    let mut reader = BufReader::new(child.stdout.take().unwrap());
    let mut text = String::new();
    reader.read_line(&mut text).unwrap();
    // SAFETY: `kill` takes no pointers, and the child has not been waited for, so its id is still its own.
    assert_eq!(unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGINT) }, 0);
    reader.read_to_string(&mut text).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(text.ends_with('\n') && text.lines().all(|line| line.split(' ').count() == 17));
}

#[test]
fn help_has_examples_and_shells_get_completions() {
    for command in [
        "", "solve", "list", "count", "merge", "verify", "encode", "decode", "compare", "trace",
        "cavalier",
    ] {
        assert!(run(0, &format!("{command} --help")).stdout.contains("Examples:"), "{command}");
    }
    assert!(run(0, "completions bash").stdout.contains("--closed"));
}
