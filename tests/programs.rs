//! `compare --program` and `--solver`, with programs and solvers that are made up in `sh`.

#![cfg(target_os = "linux")]

mod common;

use std::fs;

use common::{Printed, expect, puzzlelab};
use itertools::Itertools;
use serde_json::{Value, json};
use tempfile::TempDir;

const SIX: [&str; 4] = ["1 3 5 0 2 4", "2 5 1 4 0 3", "3 0 4 1 5 2", "4 2 0 5 3 1"];
const FOUR_MODEL: &str = "-1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16 0";

/// A folder to run in, with `tmp` for temporary files. `$LAB` is the binary.
struct Bench(TempDir);

impl Bench {
    fn new() -> Self {
        let bench = Bench(tempfile::tempdir().unwrap());
        fs::create_dir(bench.0.path().join("tmp")).unwrap();
        bench
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Runs `words`, with `option` before each of `values`. No temporary file may be left.
    #[track_caller]
    fn run(&self, code: i32, words: &str, option: &str, values: &[&str]) -> Printed {
        let (mut command, tmp) = (puzzlelab(words), self.0.path().join("tmp"));
        command.args(values.iter().flat_map(|value| [option, value])).current_dir(&self.0);
        command.env("TMPDIR", &tmp).env("LAB", env!("CARGO_BIN_EXE_puzzlelab"));
        let printed = expect(code, &mut command);
        assert_eq!(fs::read_dir(tmp).unwrap().count(), 0);
        printed
    }

    #[track_caller]
    fn compare(&self, code: i32, words: &str, programs: &[&str]) -> Value {
        let words = format!("compare {words} --engines backtrack --format json");
        serde_json::from_str(&self.run(code, &words, "--program", programs).stdout).unwrap()
    }

    /// Compares the program `mine`, which is `script`.
    #[track_caller]
    fn script(&self, code: i32, words: &str, script: &str) -> Value {
        self.write("mine.sh", script);
        self.compare(code, words, &["mine=sh mine.sh"])
    }
}

fn printing<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    lines.into_iter().map(|line| format!("echo '{line}'\n")).collect()
}

fn column(report: &Value, field: &str) -> Vec<Value> {
    report["rows"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[track_caller]
fn assert_says(report: &Value, words: &str) {
    assert!(report["verdict"].to_string().contains(words), "{}", report["verdict"]);
}

#[test]
fn a_right_program_agrees_on_every_task_and_family() {
    for (words, command) in [
        ("queens 2..6 --task list --runs 2", "list queens {n} -f board"),
        ("queens 8 --task list --unique", "list queens {n} --unique"),
        ("queens 3..6", "solve queens $(cat)"),
        ("queens 3..8 --task count", "count queens {w}"),
        ("tour 3x4 --task list", "list tour {w}x{h}"),
        ("tour 3x4 --task list --unique", "list tour $(tr \\  x) --unique"),
        ("tour 3x10 --closed --task list", "list tour {w}x{h} --closed -f board"),
    ] {
        let report = Bench::new().compare(0, words, &[&format!("me=sh -c '$LAB {command}; true'")]);
        assert_eq!(report["cross_check"], "agree", "{words}");
        let runs = &report["runs"];
        assert!(column(&report, "runs").iter().all(|finished| finished == runs), "{words}");
    }
}

#[test]
fn a_file_is_one_word_whatever_its_name() {
    let (bench, name) = (Bench::new(), "a;{n}$x'.txt");
    bench.write(name, "1 2\n2 3\n3 1\n");
    bench.write("mine.sh", "[ $# = 1 ] && [ -f \"$1\" ] && echo 1 2 3");
    let report = bench.compare(0, &format!("graph {name} --closed"), &["mine=sh mine.sh {file}"]);
    assert_eq!(report["cross_check"], "agree");
}

#[test]
fn each_program_is_told_its_own_mistake() {
    let bench = Bench::new();
    bench.write("wrong", &printing(["Solutions:", SIX[0], "0 1 2 3 4 5"]));
    bench.write("twice", &printing(SIX.into_iter().chain([SIX[1]])));
    bench.write("short", &printing([SIX[0], SIX[1], SIX[3]]));
    bench.write("right", &printing(SIX));
    let programs = ["a=sh wrong", "b=sh twice", "c=sh short", "d=true", "e=sh right"];
    let report = bench.compare(1, "queens 6 --task list", &programs);
    let outcomes = ["solved", "wrong", "wrong", "wrong", "wrong", "solved"];
    assert_eq!(column(&report, "outcome"), outcomes);
    assert!(column(&report, "ratio")[1..5].iter().all(Value::is_null));
    assert_says(&report, "program a prints a wrong solution on line 3: 0 1 2 3 4 5");
    assert_says(&report, "program b repeats a solution on line 5: 2 5 1 4 0 3");
    assert_says(&report, "program c lacks this checked solution: 3 0 4 1 5 2 (numbered from 0");
    assert_says(&report, "program d lacks this checked solution");
    let mistakes = report["disagreements"][0]["mistakes"].as_array().unwrap();
    let flaws = mistakes.iter().map(|mistake| &mistake["flaw"]).collect_vec();
    assert_eq!(flaws, ["wrong", "repeats", "lacks", "lacks"]);
    assert_eq!(mistakes[2]["solution"], json!([4, 1, 5, 2, 6, 3]));
}

#[test]
fn one_solution_that_a_long_list_lacks_is_named() {
    let bench = Bench::new();
    let script = "$LAB list queens 12 > all; sed -n 9000p all > lost; sed 9000d all";
    let report = bench.script(1, "queens 12 --task list --timeout 60", script);
    assert_says(&report, &format!("lacks this checked solution: {}", bench.read("lost").trim()));
}

#[test]
fn a_wrong_solution_needs_no_other_engine_and_any_run_may_show_it() {
    let bench = Bench::new();
    bench.write("mine", "[ -e ran ] && echo 1 2 3 4 || echo 2 4 1 3; : > ran");
    let words = "compare queens 4 --runs 3 --engines mine";
    let printed = bench.run(1, words, "--program", &["mine=sh mine"]).stdout;
    assert!(
        printed.contains("wrong solution on line 1: 1 2 3 4") && !printed.contains("backtrack")
    );
}

#[test]
fn silence_is_a_claim_that_there_is_no_solution() {
    let report = Bench::new().script(1, "queens 3 4", "echo No solution");
    assert_eq!(column(&report, "cross_check"), ["agree", "agree", "disagree", "disagree"]);
    assert_says(&report, "On queens 4, program mine lacks this checked solution");
}

#[test]
fn a_count_is_the_last_number() {
    let (bench, words) = (Bench::new(), "queens 8 --task count");
    assert_eq!(bench.script(0, words, "echo N = 8; echo Found 92.")["rows"][1]["count"], "92");
    let report = bench.script(1, words, "echo 8; echo 93");
    assert_says(&report, "program mine counts 93 on line 2, where backtrack counts 92");
}

#[test]
fn output_that_is_not_understood_is_never_called_wrong() {
    for (task, script, cause) in [
        ("count", "echo; echo 92 in 0.25 s", "line 2: its last number, '0.25'"),
        ("count", "echo many", "holds no number"),
        ("list", "echo 2 4 6 1 3 5; echo 'q 1 7 / 2 9 x 14 3 3 8 1 22'", "line 2"),
        ("solve", r"printf '\0\1\2\0\0\0\377'", "not text"),
    ] {
        let report = Bench::new().script(2, &format!("queens 6 --task {task}"), script);
        assert_eq!(column(&report, "outcome"), ["solved", "failed"]);
        assert_says(&report, "its output was not understood");
        assert_says(&report, cause);
        assert!(!report.to_string().contains("wrong"));
    }
}

#[test]
fn a_crash_shows_the_end_of_standard_error_and_the_rest_goes_on() {
    let bench = Bench::new();
    bench.write("crash", "echo 2 4 1 3; seq 100000 >&2; echo 'IndexError: oops' >&2; exit 1");
    let programs = ["a=sh crash", "b=./absent", "c=sh -c 'kill -9 $$'", "d=echo 2 4 1 3"];
    let report = bench.compare(2, "queens 4", &programs);
    assert_eq!(column(&report, "outcome"), ["solved", "failed", "failed", "failed", "solved"]);
    assert_says(&report, "ends: 99997 / 99998 / 99999 / 100000 / IndexError: oops");
    assert_says(&report, "'./absent' was not found");
    assert_says(&report, "SIGKILL");
}

#[test]
fn a_solver_may_exit_with_its_answer() {
    let script = format!("echo s SATISFIABLE; echo v {FOUR_MODEL}; exit 10");
    assert_eq!(Bench::new().script(0, "queens 4", &script)["cross_check"], "agree");
    Bench::new().script(2, "queens 4", "echo 2 4 1 3; exit 10");
}

#[test]
fn limits_end_a_program_with_all_that_it_started() {
    let bench = Bench::new();
    let hangs = "trap '' TERM; sleep 60 & echo $$ $! > pids; wait";
    let report = bench.script(0, "queens 4 --timeout 1", hangs);
    assert_eq!(column(&report, "outcome"), ["solved", "timeout"]);
    for pid in bench.read("pids").split_whitespace() {
        let state = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
        assert!(state.is_empty() || state.contains(") Z "), "{state}");
    }
    let grows = "x=$(head -c 200000000 /dev/zero | tr '\\0' x); sleep 60";
    let report = bench.script(0, "queens 4 --max-memory 60M --timeout 60", grows);
    assert_eq!(column(&report, "outcome"), ["solved", "memory"]);
    for floods in ["yes 2 4 1 3", "yes >&2"] {
        let report = bench.script(0, "queens 4 --timeout 60", floods);
        assert_eq!(column(&report, "outcome"), ["solved", "gave up"]);
        assert_says(&report, "more than the limit of 256");
    }
}

#[test]
fn a_helper_that_holds_the_pipe_and_a_reopened_output_lose_nothing() {
    let script = "setsid sleep 3 & echo 2 4 1 3; echo 3 1 4 2 > /dev/stdout";
    assert_eq!(Bench::new().script(0, "queens 4 --task list", script)["rows"][1]["count"], "2");
}

#[test]
fn a_bad_definition_is_refused_before_anything_runs() {
    let bench = Bench::new();
    bench.write("mine.sh", "true");
    for (words, programs, cause) in [
        ("queens 4", &["./mine"][..], "has no name"),
        ("queens 4", &["./mine --size={n}"], "has no name"),
        ("queens 4", &["=true"], "has no name"),
        ("queens 4", &["a\nb=true"], "control character"),
        ("queens 4", &["a= "], "no command"),
        ("queens 4", &["a=echo 'x"], "not closed"),
        ("queens 4", &["a=echo {size}"], "{size} is no placeholder"),
        ("queens 4", &["Backtrack=true"], "that of an engine"),
        ("queens 4", &["sat@x=true"], "that of an engine"),
        ("queens 4", &["a=true", "a=false"], "two programs have the label 'a'"),
        ("queens 4", &["a=cat {file}"], "uses {file}"),
        ("tour 5 3x4", &["a=echo {n}"], "tour 3x4 has none"),
        ("queens 4 --report mine.sh", &["a=sh mine.sh"], "would overwrite"),
    ] {
        let printed = bench.run(2, &format!("compare {words}"), "--program", programs);
        assert!(printed.stdout.is_empty() && printed.stderr.contains(cause), "{printed:?}");
    }
    for (solvers, cause) in [
        (&["varisat=true"][..], "built-in"),
        (&["a=true", "a=false"], "twice"),
        (&["a=true {n}"], "use {cnf}, {result}, {seed}"),
        (&["a=./absent -v"], "solver 'a' runs './absent', which was not found"),
    ] {
        let printed = bench.run(2, "solve queens 4 --engine sat@a", "--solver", solvers);
        assert!(printed.stderr.contains(cause), "{printed:?}");
    }
}

#[test]
fn labels_and_output_stay_text() {
    let bench = Bench::new();
    bench.write("mine", r"printf '<script>|*x*\033[2J\n' >&2; exit 3");
    let run = |format: &str| {
        let words = format!("compare queens 4 --format {format} --report page.html");
        bench.run(2, &words, "--program", &["@<b>a|b,\"c=sh mine"]).stdout
    };
    assert!(run("table").contains(r"<script>|*x*\u{1b}[2J"));
    assert!(run("csv").contains("\"'@<b>a|b,\"\"c\""));
    let markdown = run("markdown");
    assert!(markdown.contains(r"| @&lt;b&gt;a\|b,") && !markdown.contains('<'));
    let page = bench.read("page.html");
    assert!(page.contains("a|b,") && !page.contains("<b>") && !page.contains("<script>|"));
}

#[test]
fn a_defined_solver_works_in_every_command() {
    let bench = Bench::new();
    // It knows both models of four queens, and each one that is blocked adds a clause.
    let other = "-1 -2 3 -4 5 -6 -7 -8 -9 -10 -11 12 -13 14 -15 -16 0";
    bench.write(
        "solver",
        &format!(
            r#"[ "$1" = 'seed 7' ] || exit 1
            clauses=$(grep -vc '^[pc]' "$2"); [ -e first ] || echo $clauses > first
            case $((clauses - $(cat first))) in
              0) echo s SATISFIABLE; echo v {FOUR_MODEL};;
              1) echo s SATISFIABLE; echo v {other};;
              *) echo s UNSATISFIABLE;;
            esac > "${{3:-/dev/stdout}}""#
        ),
    );
    bench.write("all", "2 4 1 3\n3 1 4 2\n");
    for command in ["sh solver 'seed {seed}'", "sh solver 'seed {seed}' {cnf} {result}"] {
        for (words, expected) in [
            ("solve queens 4 --format line", "2 4 1 3\n"),
            ("list queens 4", "2 4 1 3\n3 1 4 2\n"),
            ("count queens 4", "2\n"),
            ("compare queens 4 --task list --engines backtrack", "agree on the set"),
        ] {
            let words = format!("{words} --seed 7 --engine sat:pairwise@mine");
            let printed = bench.run(0, &words, "--solver", &[&format!("mine={command}")]);
            assert!(printed.stdout.contains(expected), "{words}: {printed:?}");
        }
        let words = "verify queens 4 all --complete --seed 7 --engine sat:pairwise@mine -f json";
        let printed = bench.run(0, words, "--solver", &[&format!("mine={command}")]);
        assert!(printed.stdout.contains(r#""engine":"sat:pairwise@mine""#), "{printed:?}");
    }
    let printed = bench.run(0, "solve queens 4", "--solver", &["mine=false"]);
    assert!(printed.stderr.contains("solver 'mine' is not used"));
}

#[test]
fn the_help_shows_the_placeholders() {
    assert_eq!(common::run(0, "compare --help").stdout.matches(" {n}'").count(), 2);
    assert!(!common::run(0, "completions zsh").stdout.contains('\x1b'));
}
