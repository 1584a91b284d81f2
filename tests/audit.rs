//! `audit` as a command: the lab's own encodings, students' numberings and slips, and a folder of files.

mod common;

use common::{Printed, expect, puzzlelab, run};
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

type Clause = Vec<i64>;

#[track_caller]
fn audit(code: i32, words: &str, text: &str) -> Printed {
    expect(code, puzzlelab(&format!("audit {words}")).write_stdin(text))
}

#[track_caller]
fn report(code: i32, words: &str, text: &str) -> Value {
    serde_json::from_str(&audit(code, &format!("{words} --format json"), text).stdout).unwrap()
}

fn dimacs(clauses: &[Clause]) -> String {
    let variables = clauses.iter().flatten().map(|literal| literal.abs()).max().unwrap();
    let lines = clauses.iter().map(|clause| format!("{} 0\n", clause.iter().format(" ")));
    format!("p cnf {variables} {}\n{}", clauses.len(), lines.format(""))
}

/// A queen in each row, then no two on a line, where `attacks` says what a line is. Coordinates count from 0.
fn queens_with(
    n: i64,
    number: impl Fn(i64, i64) -> i64,
    attacks: impl Fn(i64, i64) -> bool,
) -> Vec<Clause> {
    let rows = (0..n).map(|row| (0..n).map(|column| number(row, column)).collect());
    let pairs =
        iproduct!(0..n, 0..n).array_combinations().filter(|[(a, b), (c, d)]| attacks(c - a, d - b));
    rows.chain(pairs.map(|[(a, b), (c, d)]| vec![-number(a, b), -number(c, d)])).collect()
}

fn queens(n: i64, number: impl Fn(i64, i64) -> i64) -> Vec<Clause> {
    queens_with(n, number, |down, right| down == 0 || right == 0 || down == right.abs())
}

fn by_rows(n: i64) -> impl Fn(i64, i64) -> i64 {
    move |row, column| n * row + column + 1
}

/// Knight's tours of four columns and three rows.
fn tours(number: impl Fn(i64, i64, i64) -> i64) -> Vec<Clause> {
    let (squares, mut clauses) = (iproduct!(0..3i64, 0..4i64).collect_vec(), Vec::new());
    for (step, &(row, column)) in (0..).zip(&squares) {
        clauses.push(squares.iter().map(|&(row, column)| number(step, row, column)).collect());
        clauses.extend(
            (0..12)
                .array_combinations()
                .map(|steps: [_; 2]| steps.map(|step| -number(step, row, column)).into()),
        );
        let far = squares.iter().filter(|(a, b)| (a - row).abs() * (b - column).abs() != 2);
        clauses.extend(
            iproduct!(0..11, far)
                .map(|(step, &(a, b))| vec![-number(step, row, column), -number(step + 1, a, b)]),
        );
    }
    clauses
}

#[test]
fn every_export_is_exact_with_or_without_its_comments() {
    let graph = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&graph, "a b\nb c\nc d\nd a\na c\nd e\ne b\n").unwrap();
    let graph = format!("graph {}", graph.path().display());
    let tours = [
        "tour 1x1",
        "tour 3x4",
        "tour 3x4 --start a1 --end c3",
        "tour 3x3",
        "tour 3x3 --hole b2 --closed",
        "tour 5x6 --closed --start c3",
        "tour 3x10 --symmetry half-turn",
        "tour 2x1 --piece 0,1",
        &graph,
        &format!("{graph} --closed"),
    ];
    let queens =
        ["queens 1", "queens 3", "queens 8", "queens 7 --place b1 --block c4,g6", "queens 20"];
    let cases = iproduct!(queens, ["pairwise", "sequential", "commander", "product"])
        .chain(iproduct!(tours, ["position", "counter"]));
    for (puzzle, encoding) in
        cases.chain([("tour 3x3 --piece 0,1+1,1+1,2 --magic --start b1", "position")])
    {
        let export = run(0, &format!("encode {puzzle} --encoding {encoding}")).stdout;
        for text in [export.lines().filter(|line| !line.starts_with('c')).join("\n"), export] {
            let printed = puzzlelab(&format!("audit {puzzle}")).write_stdin(text).output().unwrap();
            assert!(
                printed.status.success(),
                "{puzzle}, {encoding}: {}",
                String::from_utf8_lossy(&printed.stdout)
            );
        }
    }
}

#[test]
fn the_numbering_is_inferred_and_stated() {
    type Number = fn(i64, i64) -> i64;
    type StepNumber = fn(i64, i64, i64) -> i64;
    let numberings: [(Number, &str); 5] = [
        (|row, column| 6 * row + column + 1, "6*(row-1)+col"),
        (|row, column| 10 * row + column + 11, "10*row+col"),
        (|row, column| 100 * row + column + 101, "100*row+col"),
        (|row, column| 6 * row + column + 500, "6*row+col+493"),
        (|row, column| 7 * row + column + 8, "7*row+col"),
    ];
    for (number, formula) in numberings {
        let (mut clauses, stated) =
            (queens(6, number), json!(format!("queen(SQUARE) = {formula}")));
        assert_eq!(report(0, "queens 6", &dimacs(&clauses))["numbering"], stated);
        assert_eq!(
            report(0, &format!("queens 6 --variables {formula}"), &dimacs(&clauses))["solutions"],
            "4"
        );
        clauses.retain(|clause| clause.len() == 2);
        assert_eq!(report(1, "queens 6", &dimacs(&clauses))["numbering"], stated);
    }
    let by_columns = [queens(6, |row, column| 6 * column + row + 1), vec![vec![7]]].concat();
    assert_eq!(
        report(0, "queens 6 --place b6", &dimacs(&by_columns))["numbering"],
        "queen(SQUARE) = 6*(col-1)+row"
    );
    let numberings: [(StepNumber, &str); 3] = [
        (|step, row, column| 12 * step + 4 * row + column + 1, "12*(step-1)+4*(row-1)+col"),
        (|step, row, column| 48 * row + 12 * column + step + 1, "48*(row-1)+12*(col-1)+step"),
        (|step, row, column| 100 * step + 10 * row + column + 111, "100*step+10*row+col"),
    ];
    for (number, formula) in numberings {
        let report = report(0, "tour 4x3", &dimacs(&tours(number)));
        assert_eq!(
            (&report["numbering"], &report["solutions"]),
            (&json!(format!("step(K,PLACE) = {formula}")), &json!("16"))
        );
    }
}

#[test]
fn a_numbering_may_be_given_and_a_bad_one_is_refused() {
    let scrambled = |row, column| (4 * row + column) * 7 % 17 + 1;
    let text = dimacs(&queens(4, scrambled));
    assert_eq!(
        report(0, "queens 4 --variables (n*(row-1)+col-1)*7%17+1", &text)["status"],
        "exact"
    );
    let names = iproduct!(0..4, 0..4).map(|(row, column)| {
        format!(
            "{} queen({}{})\n",
            scrambled(row, column),
            ['a', 'b', 'c', 'd'][column as usize],
            4 - row
        )
    });
    let (names, map) = (names.collect::<String>(), tempfile::NamedTempFile::new().unwrap());
    let with_map = |code, names: String| {
        std::fs::write(&map, names).unwrap();
        audit(code, &format!("queens 4 --map {}", map.path().display()), &text).stderr
    };
    with_map(0, format!("number,name\n\n{}", names.replace(' ', ";").to_uppercase()));
    assert!(
        with_map(2, names.replace("a4", "a5"))
            .contains("line 1: the puzzle has no variable 'queen(a5)'")
    );
    assert!(with_map(2, names.replace("a4", "a3")).contains("is there twice"));
    audit(
        0,
        "queens 4",
        &(names.lines().map(|line| format!("c varname {line}\n")).collect::<String>() + &text),
    );
    for (formula, cause) in [
        ("row+col", "both have the number 3"),
        ("row-col", "numbers begin at 1"),
        ("step", "'step' means nothing"),
        ("row/0", "divides by zero"),
        ("(row", "not closed"),
        ("4row", "'4row' is no number"),
    ] {
        let printed = audit(2, &format!("queens 4 --variables {formula}"), &text);
        assert!(printed.stderr.contains(cause), "{printed:?}");
    }
}

#[test]
fn numberings_that_fit_equally_but_differ_are_named() {
    // Counted from the top this forces the given queen, and counted from the bottom it does not.
    let one_sided = [queens(5, by_rows(5)), vec![vec![1, 21], vec![-21, 2]]].concat();
    let printed = audit(2, "queens 5 --place a5", &dimacs(&one_sided));
    assert!(
        printed.stderr.contains("fit equally well") && printed.stderr.contains("(exact)"),
        "{printed:?}"
    );
}

#[test]
fn an_unsound_formula_is_told_what_it_lacks() {
    let lacks = |clauses: &[Clause]| {
        let report = report(1, "queens 8", &dimacs(clauses));
        assert_eq!((&report["sound"], &report["complete"]), (&json!(false), &json!(true)));
        report["allows"]["lacks"].as_str().unwrap().to_owned()
    };
    let falling_only =
        queens_with(8, by_rows(8), |down, right| down == 0 || right == 0 || down == right);
    assert_eq!(lacks(&falling_only), "nothing forbids two queens on the rising diagonals");
    let mut clauses = queens(8, by_rows(8));
    assert_eq!(lacks(&clauses[8..]), "no clause forces a queen into any row");
    assert_eq!(
        lacks(&[&clauses[..2], &clauses[3..]].concat()),
        "no clause forces a queen into row 3"
    );
    clauses.retain(|clause| *clause != [-1, -64]);
    assert_eq!(lacks(&clauses), "nothing forbids queen(a8) together with queen(h1)");
    let printed = audit(1, "queens 8", &dimacs(&clauses)).stdout;
    assert!(
        printed.contains("the queens on a8 and h1 attack each other")
            && printed.contains(" 8 | Q . . . . . . ."),
        "{printed}"
    );
}

#[test]
fn a_lost_solution_comes_with_its_clauses() {
    let blocked = dimacs(&[queens(4, by_rows(4)), vec![vec![-2, -8, -9, -15]]].concat());
    let clause = "not queen(b4) or not queen(d3) or not queen(a2) or not queen(c1)";
    let found = report(1, "queens 4", &blocked);
    assert_eq!(
        found["loses"],
        json!({"solution": [2, 4, 1, 3], "lines": [82], "clauses": [clause]})
    );
    assert_eq!((&found["sound"], &found["solutions"]), (&json!(true), &json!("1")));
    let wrapping = queens_with(8, by_rows(8), |down, right| {
        down == 0 || right == 0 || (down - right) % 8 == 0 || (down + right) % 8 == 0
    });
    assert_eq!(report(1, "queens 8", &dimacs(&wrapping))["solutions"], "0");
}

#[test]
fn idle_parts_are_notes_and_no_faults() {
    let extras = vec![vec![-2, 17, 18], vec![3, -3], vec![1, 2, 3, 4]];
    let text = dimacs(&[queens(4, by_rows(4)), extras].concat()).replace("p cnf 18", "p cnf 19");
    let report = report(0, "queens 4", &text);
    assert_eq!((&report["solutions"], &report["models"]), (&json!("2"), &json!("14")));
    let notes = report["notes"].to_string();
    for note in [
        "make 14 models of 2",
        "1 other variable is in no clause",
        "repeats an earlier one: line 84",
        "tautology: line 83",
        "pairwise has 16 and 84",
    ] {
        assert!(notes.contains(note), "{notes} lacks {note}");
    }
}

#[test]
fn files_are_read_as_students_save_them() {
    let (clauses, clean) = (queens(4, by_rows(4)), dimacs(&queens(4, by_rows(4))));
    let named = |name: fn(i64, i64) -> String| {
        let literal = |literal: &i64| {
            format!(
                "{}{}",
                if *literal < 0 { "-" } else { "" },
                name((literal.abs() - 1) / 4, (literal.abs() - 1) % 4)
            )
        };
        clauses.iter().map(|clause| clause.iter().map(literal).join(" ")).join("\n")
    };
    for text in [
        clean.replace("p cnf 16", "p cnf 4"),
        clean.replace("p cnf", "Homework 3\nP CNF").replace('\n', "\r\n\r\n"),
        clean.replace(" 0\n", " 0 ").replace("80 1", "80\n1") + "\n%\n0\n",
        clauses.iter().map(|clause| format!("{clause:?}\n")).collect(),
        named(|row, column| format!("Q{}{}", row + 1, column + 1)),
        named(|row, column| format!("x_{row}_{column}")),
        named(|row, column| format!("queen({}{})", ['a', 'b', 'c', 'd'][column as usize], 4 - row)),
    ] {
        assert_eq!(report(0, "queens 4", &text)["solutions"], "2", "{text}");
    }
    assert!(
        audit(0, "queens 4", &clean.replace("p cnf 16", "p cnf 4"))
            .stdout
            .contains("it should be 'p cnf 16 80'")
    );
    for (literal, cause) in [
        ("18446744073709551615", "it looks like -1, printed as an unsigned number"),
        ("-l", "'-l' is no literal"),
        ("99999999999", "the limit is"),
    ] {
        let report = report(2, "queens 4", &clean.replacen("-1 ", &format!("{literal} "), 1));
        assert!(
            report["reason"]
                .as_str()
                .is_some_and(|reason| reason.starts_with("line 6: ") && reason.contains(cause)),
            "{report}"
        );
    }
    assert_eq!(report(2, "queens 4", "I did not get to it")["status"], "unreadable");
}

#[test]
fn time_running_out_is_never_exact() {
    let export = run(0, "encode tour 10x10 --closed").stdout;
    assert_eq!(report(3, "tour 10x10 --closed --timeout 0.5", &export)["status"], "stopped");
}

#[test]
fn each_file_of_a_folder_gets_its_verdict() {
    let (folder, right) = (tempfile::tempdir().unwrap(), queens(4, by_rows(4)));
    for (name, text) in
        [("=a", dimacs(&right)), ("<b>", dimacs(&right[1..])), ("c", "PK\x03\x04".to_owned())]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mark = |code, words| expect(code, puzzlelab(words).current_dir(&folder));
    let csv = mark(2, "audit queens 4 c =a <b> missing --format csv --report marks.html").stdout;
    let starts = csv.lines().map(|record| record.split(',').take(4).join(",")).collect_vec();
    assert_eq!(
        starts,
        [
            "file,status,sound,complete",
            "c,unreadable,,",
            "'=a,exact,true,true",
            "<b>,wrong,false,true",
            "missing,unreadable,,"
        ]
    );
    let page = std::fs::read_to_string(folder.path().join("marks.html")).unwrap();
    assert!(
        page.contains("4 formulas: 1 exact, 1 wrong, 2 unreadable")
            && page.contains("&#60;b&#62;")
            && page.contains('♛')
    );
    assert!(
        mark(1, "audit queens 4 =a <b>")
            .stdout
            .contains("<b>: wrong: it is complete, but not sound")
    );
    assert!(mark(2, "audit queens 4 =a --report ./=a").stderr.contains("=a"));
}

#[test]
fn verify_reads_the_models_of_such_a_formula() {
    let model = |held: [i64; 4]| {
        (1..=120).map(|v| if held.contains(&v) { v } else { -v }).join(" ") + " 0\n"
    };
    let answer = model([23, 46, 55, 78]) + &model([24, 43, 58, 77]);
    expect(
        0,
        puzzlelab("verify queens 4 --complete --variables 17*row+col+4")
            .write_stdin(model([23, 42, 56, 75]) + &model([24, 39, 59, 74])),
    );
    assert!(
        expect(2, puzzlelab("verify queens 4").write_stdin(answer)).stderr.contains("--variables")
    );
}

#[test]
fn edge_variables_are_told_from_arcs() {
    let graph = tempfile::NamedTempFile::new().unwrap();
    let edges = [(1, 2), (1, 3), (1, 4), (2, 3), (2, 5), (3, 6), (4, 5), (4, 6), (5, 6)];
    std::fs::write(&graph, edges.map(|(a, b)| format!("{a} {b}\n")).concat()).unwrap();
    let leaving = |inside: &[i64]| {
        (1..)
            .zip(edges)
            .filter(|(_, (a, b))| inside.contains(a) != inside.contains(b))
            .map(|edge| edge.0)
            .collect_vec()
    };
    let degree = |vertex| {
        let around = leaving(&[vertex]);
        around
            .iter()
            .copied()
            .combinations(2)
            .chain([around.iter().map(|edge| -edge).collect()])
            .collect_vec()
    };
    let degrees = (1..=6).flat_map(degree).collect_vec();
    let cuts = (1..=6).combinations(3).map(|inside| leaving(&inside)).collect_vec();
    for option in ["", "--variables move"] {
        let words = format!("graph {} --closed {option}", graph.path().display());
        let exact = report(0, &words, &dimacs(&[&degrees[..], &cuts].concat()));
        assert_eq!(
            (&exact["numbering"], &exact["solutions"]),
            (&json!("edge(A,B) = move"), &json!("3"))
        );
        assert!(audit(1, &words, &dimacs(&degrees)).stdout.contains("fall into several pieces"));
    }
}

#[test]
fn rules_that_go_through_auxiliaries_still_get_a_verdict() {
    let through = |clauses: Vec<Clause>, first: i64, is_hidden: &dyn Fn(&Clause) -> bool| {
        let split = |(auxiliary, clause): (i64, Clause)| match is_hidden(&clause) {
            true => vec![vec![clause[0], auxiliary], vec![-auxiliary, clause[1]]],
            false => vec![clause],
        };
        dimacs(&(first..).zip(clauses).flat_map(split).collect_vec())
    };
    let no_rows = through(queens(6, by_rows(6)).split_off(6), 37, &|_| true);
    assert_eq!(report(1, "queens 6", &no_rows)["complete"], true);
    // Only the moves tell steps from squares, and here each is behind an auxiliary.
    let by_squares = tours(|step, row, column| 48 * row + 12 * column + step + 1);
    let text = through(by_squares, 145, &|clause| {
        clause.len() == 2 && (-clause[0] - 1) / 12 != (-clause[1] - 1) / 12
    });
    assert_eq!(report(0, "tour 4x3", &text)["solutions"], "16");
}
