//! `verify` as a command: verdicts, completeness, bases, reports and exit codes.

mod common;

use common::{Printed, expect, puzzlelab, run};
use itertools::Itertools;
use serde_json::{Value, json};

const BOARDS: &str = include_str!("data/eight-queens-matrix.txt");

#[track_caller]
fn verify(code: i32, words: &str, text: &str) -> Printed {
    expect(code, puzzlelab(&format!("verify {words}")).write_stdin(text))
}

#[track_caller]
fn says(code: i32, words: &str, text: &str, expected: &str) {
    let printed = verify(code, words, text);
    assert!(printed.stdout.contains(expected), "{printed:?} lacks {expected:?}");
}

/// The 92 boards after `edit` has changed their lines.
fn boards(edit: impl FnOnce(&mut Vec<&str>)) -> String {
    let mut lines = BOARDS.lines().collect_vec();
    edit(&mut lines);
    lines.join("\n")
}

#[test]
fn the_92_boards_are_complete_and_a_removed_one_is_named() {
    let short = boards(|lines| drop(lines.drain(9..18)));
    for engine in ["auto", "textbook", "sat"] {
        let words = format!("queens 8 --complete --engine {engine}");
        says(0, &words, BOARDS, "valid: 92 solutions; complete");
        says(1, &words, &short, "missing: 1 6 8 3 7 4 2 5\n");
        says(1, &words, &short, "incomplete: 1 missing of 92");
    }
    says(0, "queens 8", &short, "valid: 91 solutions\n");
}

#[test]
fn a_repeated_or_altered_board_is_named_by_its_line() {
    let repeated = boards(|lines| lines.extend_from_within(9..18));
    let fault = "line 830: solution 93 (lines 830-837): it repeats solution 2 on line 11";
    says(1, "queens 8 --complete", &repeated, fault);
    let altered = boards(|lines| lines[12] = "1 0 0 0 0 0 0 0");
    let fault = "line 13: solution 2 (lines 11-18): the queens on a8 and a6 attack each other along a column";
    says(1, "queens 8", &altered, fault);
}

#[test]
fn the_base_goes_by_majority_unless_it_is_given() {
    let ten = run(0, "list queens 5").stdout;
    let from_zero: String =
        ten.chars().map(|c| c.to_digit(10).map_or(c, |d| (b'/' + d as u8) as char)).collect();
    let bug_report = format!("{from_zero}1 3 0 4 2\n2 0 4 1 3\n2 4 0 3 1\n3 1 4 0 2\n");
    says(1, "queens 5 --complete", &bug_report, "invalid: 14 solutions, 10 right, 4 wrong");
    says(1, "queens 5", &format!("0 2 4 1 3\n{ten}"), "line 1: solution 1: 0 is out of range");
    says(1, "queens 5 --base 1", &from_zero, "10 wrong");
    says(1, "queens 4", "1 3 0 2\n3 1 4 2", "--base 0 or --base 1 settles it");
    // The majority is that of the whole file, however far down it lies.
    let late = "2 4 1 3\n".repeat(6000) + &"1 3 0 2\n".repeat(6001);
    says(1, "queens 4", &late, "numbered from 0");
}

#[test]
fn a_graph_keeps_its_numbers_unless_a_base_is_given() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "1 2\n2 3\n").unwrap();
    let words = format!("graph {}", file.path().display());
    says(1, &words, "0 1 2", "--base 0");
    says(0, &format!("{words} --base 0"), "0 1 2", "valid: 1 tour, open");
}

#[test]
fn unique_wants_one_of_each_class() {
    says(0, "queens 4 --unique --complete", "3 1 4 2", "one of each class");
    says(
        1,
        "queens 4 --unique",
        "3 1 4 2\n2 4 1 3",
        "repeats solution 1 on line 1, up to symmetry",
    );
    says(1, "queens 5 --unique --complete", "5 3 1 4 2", "1 missing of 2 classes");
    let tours = run(0, "list tour 3x4 --unique").stdout;
    says(0, "tour 3x4 --unique --complete --engine sat", &tours, "valid: 3 tours");
}

#[test]
fn a_file_without_solutions_passes_only_where_none_exists() {
    says(1, "queens 3", "No solutions found\n", "the file holds no solution");
    says(0, "queens 3 --complete", "No solutions found\n", "none exists");
    says(0, "tour 5x5 --closed --complete", "", "none exists");
    says(1, "queens 4 --complete", "", "2 missing of 2");
}

#[test]
fn a_long_list_is_counted_and_its_last_solution_still_named() {
    let all = run(0, "list queens 12").stdout;
    let (most, last) = all.trim_end().rsplit_once('\n').unwrap();
    says(0, "queens 12 --complete", &all, "valid: 14200 solutions; complete");
    says(1, "queens 12 --complete", most, &format!("missing: {last}\n"));
    says(1, "queens 12 --complete", last, "14199 missing of 14200");
}

#[test]
fn a_stopped_search_never_says_complete() {
    let one = run(0, "solve queens 60 --format line").stdout;
    says(3, "queens 60 --complete --engine textbook --timeout 0.5", &one, "stopped: 1 solution");
    let one = run(0, "solve queens 20 --format line").stdout;
    says(1, "queens 20 --complete --timeout 1 --threads 1", &one, "incomplete: at least");
}

#[test]
fn the_json_report_has_faults_traits_and_missing_solutions() {
    let report = |code, words: &str, text| -> Value {
        serde_json::from_str(&verify(code, &format!("{words} --format json"), text).stdout).unwrap()
    };
    let queens = report(1, "queens 4 --complete", "title\n1 3 0 2\n1 3 0");
    assert_eq!((&queens["status"], &queens["base"]), (&json!("invalid"), &json!(0)));
    assert_eq!(queens["faults"][0]["line"], 3);
    assert_eq!(queens["missing"], json!({"count": "1", "exact": true, "first": ["2 0 3 1"]}));
    let ring = report(0, "tour 3x3 --hole b2", "7 2 5\n4 x 8\n1 6 3");
    assert_eq!(ring["tours"][0]["symmetries"], json!(["half-turn", "quarter-turn", "mirror"]));
    assert_eq!(ring["traits"], json!({"open": 0, "closed": 1, "symmetric": 1, "magic": 0}));
}

#[test]
fn each_file_of_a_folder_gets_its_verdict() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [("a", &b"2 4 1 3"[..]), ("b", b"1 2 3 4"), ("c", b"PK\x03\x04")] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mark = |code, words| expect(code, puzzlelab(words).current_dir(&folder));
    let printed = mark(2, "verify queens 4 c a b");
    assert!(printed.stdout.contains("a: valid") && printed.stdout.contains("b: invalid"));
    assert!(printed.stderr.contains("cannot read c: it is a zip archive"), "{printed:?}");
    let csv = mark(2, "verify queens 4 a c --complete --format csv").stdout;
    assert!(
        csv.contains("\na,invalid,1,1,0,0,1,") && csv.contains("\nc,unreadable,,,,,,"),
        "{csv}"
    );
    assert_eq!(mark(1, "verify queens 4 a b -o marks").stdout, "");
    assert_eq!(std::fs::read_to_string(folder.path().join("marks")).unwrap(), printed.stdout);
}

#[test]
fn deep_nesting_is_refused() {
    let printed = verify(2, "queens 4", &"[".repeat(100_000));
    assert!(printed.stderr.contains("line 1: brackets nest deeper than the limit of 64"));
}

#[test]
fn only_a_complete_file_gets_a_certificate() {
    let classes = run(0, "list queens 8 --unique").stdout;
    for (code, options, text) in
        [(0, "", BOARDS), (0, "--unique --engine sat", &classes), (1, "", &classes)]
    {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().display();
        let printed =
            verify(code, &format!("queens 8 --complete {options} --certificate {path}"), text);
        assert_eq!(printed.stdout.contains("proved"), code == 0, "{printed:?}");
        run(2 * code, &format!("recheck {path}"));
    }
}

#[test]
fn missing_solutions_count_as_the_file_does() {
    says(1, "queens 4 --complete", "1 3 0 2", "missing: 2 0 3 1\n");
    says(1, "queens 4 --complete", "2 4 1 3", "missing: 3 1 4 2\n");
}

#[test]
fn explain_accounts_for_every_line_even_without_a_verdict() {
    let text = "Title\n\n2 4 1 3\n.Q..\n...Q\nQ...\n..Q.\n3 1 4 2\n";
    let printed = verify(0, "queens 4 --explain", text).stdout;
    let taken_for = printed
        .lines()
        .filter_map(|line| line.split_once(": ")?.1.split_once('|'))
        .map(|(what, _)| what.trim());
    let [one, two] = ["solution 1", "solution 2"];
    let expected =
        ["passed over: a heading or a remark", "passed over: blank", one, one, one, one, one, two];
    assert_eq!(taken_for.collect_vec(), expected);

    let printed = verify(2, "queens 4 --explain", "2 4 1 3\n? ? ? ?\n");
    assert!(printed.stdout.contains("line 2: NOT UNDERSTOOD | ? ? ? ?"), "{printed:?}");
    assert!(printed.stderr.contains("line 2: "), "{printed:?}");
    let report: Value =
        serde_json::from_str(&verify(0, "queens 4 --explain -f json", text).stdout).unwrap();
    assert_eq!(report["lines"][7], json!({"line": 8, "solutions": [2]}));
}

#[test]
fn a_pattern_reads_any_other_layout() {
    let with = |code, puzzle: &str, pattern: &str, text: &str| {
        expect(
            code,
            puzzlelab(&format!("verify {puzzle} --pattern")).arg(pattern).write_stdin(text),
        )
    };
    let ring = [(3, 1), (1, 2), (3, 3), (2, 1), (1, 3), (3, 2), (1, 1), (2, 3)];
    let line = |(step, (row, column))| {
        format!("[pid 7, 2 of 3] Move {step} is in column {column} of  row {row}\n2 4 6\n")
    };
    let log: String = (1..).zip(ring).sorted_by_key(|step| step.1).map(line).collect();
    let (tour, pattern) =
        ("tour 3x3 --hole b2 --start a1", "move {step} {} in column {col} of row {row}");
    assert!(with(0, tour, pattern, &log).stdout.contains("valid: 1 tour"));
    with(1, tour, pattern, &log.replace("Move 2", "Move 3"));
    assert!(
        with(2, tour, pattern, &log.replace("row 1", "row one"))
            .stderr
            .contains("line 1: it nearly matches")
    );
    assert!(with(2, tour, "hop {row}/{col}", &log).stderr.contains("no line matches"));
    assert!(with(2, tour, "{rank}", &log).stderr.contains("unknown field '{rank}'"));
    assert!(with(2, tour, "{row} {step}", &log).stderr.contains("do not fit together"));
    with(0, "queens 4 --complete", "<{col}>", "9<2>9<4>9<1>9<3>\n<3><1>\n<4><2>");
    with(0, "queens 4 --place b4", "{square}!", "a1? b4! d3! a2! c1!");
}

#[test]
fn a_tour_of_named_vertices_is_read_by_their_names() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "Oslo,New York\nNew York,Lima\nLima,v1\nv1,Oslo\n").unwrap();
    let words = format!("graph {} --closed", file.path().display());
    for format in ["line", "json"] {
        let tour = run(0, &format!("solve {words} --format {format}")).stdout;
        says(0, &words, &tour, "valid: 1 tour");
    }
    says(0, &words, "Route: Oslo -> New York -> Lima -> v1 -> Oslo", "valid: 1 tour");
    says(1, &words, "Oslo, Lima, New York, v1", "the step from Oslo to Lima is no edge");
}

#[test]
fn a_formula_is_no_answer() {
    assert!(verify(2, "queens 4", &run(0, "encode queens 4").stdout).stderr.contains("audit"));
}

#[test]
fn a_long_tour_with_a_slip_gets_just_its_faults() {
    let grid = run(0, "solve tour 40x30 --format matrix").stdout.replacen(" 700", " 701", 1);
    says(1, "tour 40x30", &grid, "701 appears twice");
    says(1, "tour 30x40", &grid, "700 is missing");
}
