//! `compare`: its rows and exports, its limits, and the cross-check against solvers that misbehave.

#![cfg(target_os = "linux")]

mod common;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use common::{Printed, expect, puzzlelab, run};
use itertools::Itertools;
use serde_json::{Value, json};
use tempfile::TempDir;

const SAYS_NO: &str = "echo 's UNSATISFIABLE'; exit 20";

/// Knows one of the two solutions of four queens, and says that any longer formula has none.
const STOPS_EARLY: &str = r#"
[ -e first ] || grep '^p cnf' "$1" > first
grep -qxf first "$1" || { echo 's UNSATISFIABLE'; exit 20; }
echo 's SATISFIABLE'; echo 'v -1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16 0'; exit 10"#;

/// Never answers, and has a helper in a process group of its own. Neither heeds SIGTERM.
const HANGS: &str = "trap '' TERM; set -m; sleep 60 & echo $$ $! > new; mv new pids; wait";

/// A folder to run in, with a made-up solver called `./mock`, and `tmp` for temporary files.
struct Bench(TempDir);

impl Bench {
    fn new(script: &str) -> Self {
        let bench = Bench(tempfile::tempdir().unwrap());
        fs::create_dir(bench.0.path().join("tmp")).unwrap();
        let mock = bench.0.path().join("mock");
        fs::write(&mock, format!("#!/bin/bash\n{script}\n")).unwrap();
        fs::set_permissions(mock, fs::Permissions::from_mode(0o755)).unwrap();
        bench
    }

    fn command(&self, words: &str) -> Command {
        let mut command = common::stoppable(env!("CARGO_BIN_EXE_puzzlelab"));
        command.arg("compare").args(words.split(' ')).current_dir(&self.0);
        command.env("TMPDIR", self.0.path().join("tmp"));
        command
    }

    #[track_caller]
    fn run(&self, code: i32, words: &str) -> Printed {
        expect(code, &mut self.command(words).into())
    }

    #[track_caller]
    fn json(&self, code: i32, words: &str) -> Value {
        serde_json::from_str(&self.run(code, &format!("{words} --format json")).stdout).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Starts a comparison, and waits until it has come to the solver that hangs.
    fn start_hanging(&self, words: &str) -> Child {
        let mut command =
            self.command(&format!("queens 6 7 --engines backtrack,sat@./mock {words}"));
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        eventually("the solver starts", || self.0.path().join("pids").exists());
        child
    }

    fn assert_solver_is_gone(&self) {
        let is_gone =
            |pid: &str| fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default().is_empty();
        eventually("the solver ends", || self.read("pids").split_whitespace().all(is_gone));
    }

    fn assert_nothing_is_left(&self) {
        self.assert_solver_is_gone();
        assert_eq!(self.0.path().join("tmp").read_dir().unwrap().count(), 0);
    }
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(20), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn interrupt(child: Child) -> String {
    // SAFETY: kill takes plain numbers, and the child has not been waited for, so its id is its own.
    unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGINT) };
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    String::from_utf8(output.stdout).unwrap()
}

/// One field of every row.
fn column(result: &Value, field: &str) -> Value {
    result["rows"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn rows_hold_the_figures_and_the_setting() {
    let words = "queens 7..8 --task count --engines TEXTBOOK,sat@varisat --runs 3 --seed 5";
    let result = Bench::new("").json(0, words);
    assert_eq!(
        column(&result, "engine"),
        json!(["TEXTBOOK", "sat@varisat", "TEXTBOOK", "sat@varisat"])
    );
    assert_eq!(column(&result, "count"), json!(["40", "40", "92", "92"]));
    let (native, sat) = (&result["rows"][2], &result["rows"][3]);
    assert_eq!((&native["stats"]["nodes"], native["stats"].get("clauses")), (&json!(2056), None));
    assert_eq!((&sat["stats"]["variables"], sat["stats"].get("nodes")), (&json!(64), None));

    let figure = |value: &Value| value.as_f64().unwrap();
    let is_near = |value: &Value, wanted: f64| (figure(value) / wanted - 1.0).abs() < 1e-6;
    let times = sat["times"].as_array().unwrap().iter().map(figure);
    let (least, median, most) = times.sorted_by(f64::total_cmp).collect_tuple().unwrap();
    assert!(is_near(&sat["stats"]["seconds"], median) && is_near(&sat["spread"], most - least));
    assert!(is_near(&sat["ratio"], median / median.min(figure(&native["stats"]["seconds"]))));
    for part in ["encode_seconds", "solve_seconds", "peak_memory"] {
        assert!(figure(&sat["stats"][part]) > 0.0, "{part}");
    }

    assert_eq!(result["command"], format!("puzzlelab compare {words} --format json"));
    assert_eq!(result["version"], env!("CARGO_PKG_VERSION"));
    let limits = ["seed", "threads", "timeout_seconds"].map(|name| figure(&result[name]));
    assert_eq!(limits, [5.0, 1.0, 10.0]);
    assert!(result["cpu"].is_string() && result["max_memory"].is_u64());
}

#[test]
fn the_default_engines_set_backtracking_against_sat() {
    let bench = Bench::new("");
    fs::write(bench.0.path().join("square"), "1 2\n2 3\n3 4\n4 1\n").unwrap();
    for puzzle in ["queens 3 6", "tour 3x4 1", "tour 3x4 --closed", "graph square --closed"] {
        for task in ["solve", "count", "list", "count --unique", "list --unique"] {
            let result = bench.json(0, &format!("{puzzle} --task {task}"));
            let engines = column(&result, "engine").as_array().unwrap().clone();
            assert!(engines.contains(&json!("backtrack")) && engines.contains(&json!("sat")));
            assert_eq!(result["cross_check"], "agree", "{puzzle} {task}");
        }
    }
}

#[test]
fn the_named_engine_does_the_work_where_a_cheap_proof_could() {
    let result = Bench::new("").json(0, "tour 3x5 --closed --engines textbook,sat");
    assert_eq!(column(&result, "answered_by"), json!(["textbook", "sat:edges"]));
    assert_eq!(column(&result, "status"), json!(["impossible", "impossible"]));
}

#[test]
fn a_puzzle_that_is_too_large_for_one_engine_fails_nothing() {
    let result = Bench::new("").json(0, "queens 8 100000 --engines construct,sat:pairwise");
    assert_eq!(column(&result, "outcome"), json!(["solved", "solved", "solved", "gave up"]));
}

#[test]
fn a_solver_that_denies_a_solution_is_shown_one() {
    let bench = Bench::new(SAYS_NO);
    for (task, engine) in [("solve", "textbook"), ("list", "textbook"), ("count", "join")] {
        let words = format!("queens 6 --task {task} --engines sat@./mock,{engine} --report page");
        let evidence = "sat@./mock lacks this checked solution: 2 4 6 1 3 5";
        assert!(bench.run(1, &words).stdout.contains(evidence), "{task}");
        assert!(bench.read("page").contains(evidence));
        assert!(bench.run(1, &format!("{words} --format csv --quiet")).stderr.contains(evidence));
    }
}

#[test]
fn a_solver_that_stops_early_is_shown_what_it_lacks() {
    for task in ["list", "count"] {
        let words = format!("queens 4 --task {task} --engines backtrack,sat:pairwise@./mock");
        let result = Bench::new(STOPS_EARLY).json(1, &words);
        assert_eq!(column(&result, "count"), json!(["2", "1"]));
        let evidence = json!({
            "puzzle": "queens 4", "engine": "sat:pairwise@./mock", "flaw": "lacks", "solution": [3, 1, 4, 2],
        });
        assert_eq!(result["disagreements"], json!([evidence]));
    }
}

#[test]
fn an_engine_that_changes_its_mind_disagrees_with_itself() {
    let bench = Bench::new(&format!("[ -e first ] && {{ {SAYS_NO}; }}\n{STOPS_EARLY}"));
    let result = bench.json(1, "queens 4 --engines sat:pairwise@./mock --runs 2");
    assert_eq!(result["disagreements"][0]["solution"], json!([2, 4, 1, 3]));
}

#[test]
fn a_broken_solver_is_a_failure_and_never_no_solution() {
    let wrong_model = "echo 's SATISFIABLE'; echo 'v 1 2 3 0'; exit 10";
    for (script, solver) in [("exit 1", "mock"), (wrong_model, "mock"), ("", "absent")] {
        let result =
            Bench::new(script).json(2, &format!("queens 6 --engines backtrack,sat@./{solver}"));
        assert_eq!(column(&result, "outcome"), json!(["solved", "failed"]));
        assert_eq!(column(&result, "status"), json!(["solved", "stopped"]));
        assert_eq!(result["cross_check"], "not cross-checked");
    }
}

#[test]
fn a_timeout_has_no_ratio_and_leaves_nothing_behind() {
    let bench = Bench::new(HANGS);
    let result = bench.json(0, "queens 6 --engines backtrack,sat@./mock --timeout 1");
    assert_eq!(column(&result, "outcome"), json!(["solved", "timeout"]));
    assert_eq!(column(&result, "ratio"), json!([1.0, null]));
    assert_eq!(result["cross_check"], "not cross-checked");
    bench.assert_nothing_is_left();
}

#[test]
fn a_worker_that_does_not_keep_its_time_is_killed() {
    let bench = Bench::new(&format!("kill -STOP $PPID\n{HANGS}"));
    let result = bench.json(3, "queens 6 --engines sat@./mock --timeout 1");
    assert_eq!(column(&result, "outcome"), json!(["timeout"]));
    bench.assert_nothing_is_left();
}

#[test]
fn a_solvers_memory_is_measured_and_limited() {
    // `tail` holds a line until its end.
    let hog =
        |then| format!("{{ head -c 100000000 /dev/zero; {then}; }} | tail >/dev/null; {SAYS_NO}");
    let result = Bench::new(&hog("true")).json(0, "queens 3 --engines sat@./mock,backtrack");
    let peak = |row: usize| result["rows"][row]["stats"]["peak_memory"].as_u64().unwrap();
    assert!(peak(0) > 90_000_000 && peak(1) < 50_000_000);

    let result =
        Bench::new(&hog("sleep 60")).json(3, "queens 3 --engines sat@./mock --max-memory 50M");
    assert_eq!(column(&result, "outcome"), json!(["memory"]));
}

#[test]
fn larger_sizes_are_skipped_only_on_request_and_only_in_their_range() {
    let (bench, words) = (Bench::new(HANGS), "queens 5..6 7 --engines sat@./mock --timeout 0.1");
    let outcomes = |words: &str| column(&bench.json(3, words), "outcome");
    assert_eq!(outcomes(words), json!(["timeout", "timeout", "timeout"]));
    assert_eq!(
        outcomes(&format!("{words} --skip-larger")),
        json!(["timeout", "skipped", "timeout"])
    );
}

#[test]
fn finished_rows_survive_ctrl_c() {
    for format in ["table", "csv", "markdown", "json"] {
        let bench = Bench::new(HANGS);
        let rows = interrupt(bench.start_hanging(&format!("--format {format} --report page")));
        assert!(rows.contains("queens 6") && rows.contains("solved"), "{rows}");
        assert!(
            format != "json"
                || serde_json::from_str::<Value>(&rows).unwrap()["interrupted"] == true
        );
        assert!(
            bench.read("page").contains("<td>solved</td>")
                && bench.read("page").contains("Interrupted")
        );
        bench.assert_nothing_is_left();
    }
}

#[test]
fn an_interrupted_comparison_replaces_no_file() {
    let bench = Bench::new(HANGS);
    fs::write(bench.0.path().join("rows"), "earlier").unwrap();
    interrupt(bench.start_hanging("-o rows"));
    assert_eq!(bench.read("rows"), "earlier");
    assert!(bench.read("rows.partial").contains("solved"));
}

#[test]
fn a_solver_ends_when_the_comparison_is_killed() {
    let bench = Bench::new("echo $$ > new; mv new pids; exec sleep 60");
    let mut child = bench.start_hanging("--timeout 60");
    child.kill().unwrap();
    child.wait().unwrap();
    bench.assert_solver_is_gone();
}

#[test]
fn the_report_sets_puzzles_without_a_solution_apart() {
    let bench = Bench::new(SAYS_NO);
    bench.run(0, "queens 1..5 --engines backtrack --report page");
    let page = bench.read("page");
    let (_, chart) = page.split_once(r#"<svg class="chart""#).unwrap();
    let (chart, _) = chart.split_once("</svg>").unwrap();
    let marks =
        ["mark", "mark impossible"].map(|class| chart.matches(&format!(r#""{class}""#)).count());
    assert_eq!(marks, [3, 2]);
    let joined = |class: &str| {
        let (_, rest) = chart.split_once(&format!(r#""{class}" d=""#)).unwrap();
        rest[..rest.find('"').unwrap()].matches(['M', 'L']).count()
    };
    assert_eq!(["line", "line impossible"].map(joined), [3, 2]);
    let rows = ["fastest", "impossible fastest"]
        .map(|class| page.matches(&format!(r#"<tr class="{class}">"#)).count());
    assert_eq!(rows, [3, 2]);

    bench.run(1, "queens 6 --engines backtrack,sat@./mock --report page");
    assert!(!bench.read("page").contains(r#"fastest">"#));
}

#[test]
fn the_reports_title_and_headings_say_what_was_asked() {
    let bench = Bench::new("");
    fs::write(bench.0.path().join("square"), "1 2\n2 3\n3 4\n4 1\n").unwrap();
    for (words, title) in [
        ("tour 3..4 --closed", "tour 3x3 to 4x4 --closed"),
        ("tour 3x4 4 --piece zebra --start a1", "tours: 2 puzzles --piece zebra --start a1"),
        ("graph square --closed", "graph square --closed"),
        ("queens 5 --place a1", "queens 5 --place a1"),
    ] {
        let table = bench.run(0, &format!("{words} --task count --unique --report page")).stdout;
        assert!(table.contains("unique count") && table.contains("count of unique solutions"));
        let page = bench.read("page");
        assert!(page.contains(&format!("<h1>Counting {title} --unique</h1>")), "{title}");
        assert_eq!(page.matches(", with --unique</h2>").count(), 3);
    }
}

#[test]
fn puzzles_that_were_not_cross_checked_do_not_read_as_disagreements() {
    let verdict = |code, words| Bench::new(SAYS_NO).json(code, words)["verdict"].take();
    let agree = "The engines that finished agree on whether there is a solution for";
    let some = verdict(0, "queens 8 9 100000 --engines construct,sat:pairwise");
    assert_eq!(some[1], format!("{agree} all 2 puzzles that could be cross-checked."));
    let disputed = verdict(1, "queens 2..4 --engines backtrack,sat@./mock");
    assert_eq!(disputed[1], format!("{agree} 2 other puzzles."));
}

#[test]
fn count_names_only_the_symmetries_that_unique_uses() {
    for (puzzle, words) in [
        ("queens 5", "(one of each class under rotation and reflection)"),
        ("queens 5 --place a1", "(one of each class under reflection)"),
        ("queens 5 --place b1", "(--unique changes nothing, as no symmetry keeps the puzzle)"),
        ("tour 3x4", "(one of each class under rotation, reflection and reversal)"),
        ("graph -", "(one of each class under reversal; a graph's own symmetries are ignored)"),
        ("graph - --closed", "--unique changes nothing; a graph's own symmetries are ignored)"),
    ] {
        let mut count = puzzlelab(&format!("count {puzzle} --unique"));
        let printed = expect(0, count.write_stdin("1 2\n2 3\n3 4\n4 1\n"));
        assert!(printed.stderr.contains(words), "{printed:?}");
    }
}

#[test]
fn names_stay_text() {
    let bench = Bench::new("");
    let name = "=<script>\"|*a*&";
    fs::write(bench.0.path().join(name), "....\n....\n....\n....\n").unwrap();
    let words = format!("queens {name} --engines backtrack,sat@./{name} --report page --format");

    let csv = bench.run(2, &format!("{words} csv")).stdout;
    let records: Vec<_> =
        csv::Reader::from_reader(csv.as_bytes()).into_records().try_collect().unwrap();
    assert_eq!(
        (&records[1][0], &records[1][1]),
        (&*format!("queens {name}"), &*format!("sat@./{name}"))
    );
    assert!(records.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));

    let markdown = bench.run(2, &format!("{words} markdown")).stdout;
    assert!(markdown.contains(r#"| queens =&lt;script&gt;"\|\*a\*&amp; | backtrack |"#));
    assert!(!markdown.contains("<script") && !bench.read("page").contains("<script"));
}

#[test]
fn bad_usage_is_refused_before_any_run() {
    for (words, cause) in [
        ("queens 12..4", "bad range '12..4'"),
        ("queens 4..", "bad range '4..'"),
        ("queens 0..4", "size 0 of the range"),
        ("queens 1..4000000000", "the limit is 100000"),
        ("tour 3..8 --start e5", "off the board"),
        ("queens 8 --engines backtrack,nonesuch", "unknown engine 'nonesuch'"),
        ("queens 8 --engines backtrack,join", "only counts"),
        ("queens 8 --engines backtrack,sat:edges", "is for tours"),
        ("queens 8 --unique", "--task list"),
        ("queens 8 --runs 0", "--runs"),
        ("queens 8 --report no/such/folder.html", "cannot write"),
    ] {
        let Printed { stdout, stderr } = run(2, &format!("compare {words}"));
        assert!(
            stdout.is_empty() && stderr.contains(cause) && stderr.lines().count() == 1,
            "{stderr}"
        );
    }
    expect(2, puzzlelab("compare graph - -").write_stdin("1 2\n"));
}
