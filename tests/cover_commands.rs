//! Every command on the exact-cover families, as a user runs it.

mod common;

use std::fs;

use common::{Printed, expect, puzzlelab, run};
use itertools::{Itertools, iproduct};
use tempfile::TempDir;

/// Runs the binary in a folder that has these files.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Desk(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.save(name, text));
        desk
    }

    fn save(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    #[track_caller]
    fn run(&self, code: i32, words: &str) -> Printed {
        expect(code, puzzlelab(words).current_dir(self.0.path()))
    }
}

const FILES: &[(&str, &str)] = &[
    ("map.txt", "Bern Genf\nGenf <Sion>\n<Sion> Bern\nZug Bern\n"),
    ("colours.dlx", "p q | <x>\np <x>:&\nq <x>:&\nq <x>:B\np q\n"),
    ("shown.cnf", "c p show 2 4 0\np cnf 4 3\n1 -2 3 0\n-1 4 0\n-3 4 0\n%\n0\n"),
    ("tiles.txt", "LL\nL\n\nIII\n"),
    ("four.txt", "1..4.4.........2\n11..............\n................\n"),
];

#[test]
fn exports_certificates_traces_and_comparisons_take_every_family() {
    let desk = Desk::with(FILES);
    for (puzzle, count) in [
        ("sudoku 1..4.4....1....2", 1),
        ("coloring map.txt --colors 3", 12),
        ("tiling 3x3 --tiles tiles.txt --reuse", 10),
        ("pieces 4 --piece king --count 4", 79),
        ("pieces 4 --count 2 --dominate", 12),
        ("langford 4", 2),
        ("pigeonhole 3", 0),
        ("cover colours.dlx", 2),
        ("cnf shown.cnf", 3),
    ] {
        let none = i32::from(count == 0);
        let listed = desk.run(none, &format!("list {puzzle}")).stdout;
        assert_eq!(listed.lines().count(), count, "{puzzle}");
        desk.save("all.txt", &listed);
        desk.run(0, &format!("verify {puzzle} all.txt --complete --certificate proof"));
        assert!(desk.run(0, "recheck proof").stdout.contains("proved and checked"), "{puzzle}");
        desk.save("some.txt", &listed.lines().skip(1).join("\n"));
        desk.run(1 - none, &format!("verify {puzzle} some.txt --complete"));

        // The export is itself a `cnf` puzzle, whose models decode to the same solutions.
        desk.run(0, &format!("encode {puzzle} -o export.cnf"));
        let models = desk.run(none, "list cnf export.cnf").stdout;
        desk.save("models.txt", &models.lines().map(|model| format!("v {model} 0\n")).join(""));
        if count > 0 {
            let decoded = desk.run(0, "decode export.cnf models.txt --format line").stdout;
            assert!(decoded.lines().sorted().eq(listed.lines().sorted()), "{puzzle}");
        }
        desk.run(
            if puzzle.starts_with("cnf") { 2 } else { 0 },
            &format!("audit {puzzle} export.cnf"),
        );

        let trace = desk.run(none, &format!("trace {puzzle} --report trace.html")).stdout;
        let ending = trace.lines().last().unwrap();
        assert!(
            ending.strip_prefix("solution: ").map_or(count == 0, |line| listed.contains(line)),
            "{trace}"
        );
        let compared =
            desk.run(0, &format!("compare {puzzle} --task list --report study.html")).stdout;
        assert!(compared.contains("textbook") && compared.contains("agree"), "{compared}");
        for page in ["trace.html", "study.html"] {
            let page = fs::read_to_string(desk.0.path().join(page)).unwrap();
            assert!(!page.contains("<Sion>") && !page.contains("<x>"), "{puzzle}");
        }
    }
}

#[test]
fn a_file_of_sudokus_gets_a_line_for_each() {
    let desk = Desk::with(FILES);
    let solved = desk.run(1, "solve sudoku four.txt");
    assert_eq!(solved.stdout, "1234342121434312\nno solution\n1234341221434321\n");
    assert!(
        solved.stderr.contains(
            "puzzle 2: no solution: the givens clash: r1c1 and r1c2 both hold 1 in row 1"
        )
    );
    assert_eq!(desk.run(0, "count sudoku four.txt").stdout, "4\n0\n288\n");
    assert_eq!(desk.run(1, "solve sudoku four.txt --format json").stdout.lines().count(), 3);
    let rows = desk.run(0, "compare sudoku four.txt --engines backtrack --format csv").stdout;
    assert!(rows.lines().count() == 4 && rows.contains("four.txt #3"), "{rows}");
    assert!(desk.run(2, "encode sudoku four.txt").stderr.contains("holds 3 puzzles"));
    assert_eq!(desk.run(0, "list sudoku four.txt --nth 3").stdout.lines().count(), 288);
}

#[test]
fn unique_is_a_usage_error_where_it_has_no_meaning() {
    let desk = Desk::with(FILES);
    for (command, puzzle) in iproduct!(
        ["count", "list", "verify", "compare --task count"],
        ["sudoku 4", "pigeonhole 2", "cover colours.dlx", "cnf shown.cnf"]
    ) {
        assert!(
            desk.run(2, &format!("{command} {puzzle} --unique"))
                .stderr
                .contains("--unique does not go with")
        );
    }
    desk.save("two.txt", "1 2 3 1\n2 3 1 1\n");
    desk.run(
        0,
        "verify colouring map.txt --colours 3 two.txt --unique --complete --certificate proof",
    );
}

#[test]
fn cheap_proofs_give_their_reasons() {
    let desk = Desk::with(FILES);
    for (puzzle, reason) in [
        ("colouring map.txt --colours 2", "the 3 vertices <Sion>, Bern, Genf are all neighbours"),
        ("tiling 8x8", "the tiles have 60 squares in all, and the board has 64"),
        (
            "tiling 8x8 --tiles dominoes --reuse --hole a1,h8",
            "as many dark squares as light ones, and the board has 30 and 32",
        ),
        ("tiling 5x5 --tiles trominoes --reuse", "a multiple of 3 squares"),
        ("pieces 8 --piece king --count 17", "the board splits into 16 parts"),
        ("langford 98", "1 to 98 has 49"),
        ("pigeonhole 50", "each hole takes one pigeon"),
        ("pigeonhole 4 --engine backtrack", "an exhaustive search found none"),
    ] {
        let told = desk.run(1, &format!("solve {puzzle}")).stderr;
        assert!(told.contains(reason), "{told}");
    }
}

#[test]
fn every_search_stops_at_its_limit() {
    for (task, engine) in iproduct!(
        [
            "solve pigeonhole 30",
            "count langford 20",
            "count sudoku 9",
            "count pieces 20 --count 15"
        ],
        ["textbook", "backtrack"]
    ) {
        assert!(run(3, &format!("{task} --engine {engine} --timeout 0.05")).stdout.is_empty());
    }
    assert!(
        run(3, "count tiling 40x40 --tiles dominoes --reuse --max-memory 30M")
            .stderr
            .contains("memory limit")
    );
}

#[test]
fn verify_stops_where_a_check_or_a_certificate_is_too_large() {
    // Variable 1 asks for 13 pigeons in 12 holes, which the hidden variables would have to seat.
    let seat = |pigeon: i32, hole: i32| 2 + 12 * pigeon + hole;
    let mut clauses = (0..13)
        .map(|pigeon| (0..12).map(|hole| seat(pigeon, hole)).chain([-1]).collect())
        .collect_vec();
    clauses.extend(
        (0..12).flat_map(|hole| at_most_one((0..13).map(move |pigeon| seat(pigeon, hole)))),
    );
    let formula = format!("c ind 1 0\n{}", dimacs(&clauses));
    let desk = Desk::with(&[
        ("hard.cnf", &formula),
        ("true", "v 1 0"),
        ("path", "1 2\n2 3"),
        ("classes", "1 2 1\n1 2 3"),
    ]);
    desk.run(3, "verify cnf hard.cnf true --timeout 0.1");
    desk.run(
        3,
        "verify colouring path --colours 50000 classes --unique --complete --certificate proof",
    );
}

#[test]
fn a_trace_speaks_of_the_puzzle() {
    let trace = run(1, "trace pigeonhole 1").stdout;
    let expected = "take pigeon 1 in hole 1: the only option left for the hole for pigeon 1\n\
                    dead end: no option is left for the hole for pigeon 2\n\
                    step back: remove pigeon 1 in hole 1\n\
                    no solution: every branch was explored\n";
    assert_eq!(trace, expected);
    let steps = run(0, "trace langford 3 --format json").stdout;
    let first: serde_json::Value = serde_json::from_str(steps.lines().next().unwrap()).unwrap();
    assert_eq!(
        [&first["action"], &first["item"], &first["option"]],
        ["place", "pair of 3s", "pair(3,1)"]
    );
}

/// Clauses as a student's script writes them.
fn dimacs(clauses: &[Vec<i32>]) -> String {
    clauses.iter().map(|clause| format!("{} 0\n", clause.iter().join(" "))).join("")
}

fn at_most_one(variables: impl Iterator<Item = i32> + Clone) -> impl Iterator<Item = Vec<i32>> {
    variables.array_combinations().map(|[a, b]| vec![-a, -b])
}

#[test]
fn students_encodings_are_audited() {
    let desk = Desk::with(&[("path.txt", "1 2\n2 3\n")]);
    let audit = |code, puzzle: &str, clauses: &[Vec<i32>], finding: &str| {
        desk.save("mine.cnf", &dimacs(clauses));
        let printed = desk.run(code, &format!("audit {puzzle} mine.cnf")).stdout;
        assert!(printed.contains(finding), "{printed}");
    };

    // The minimal encoding: a digit in each cell, and no digit twice in a house.
    let puzzle =
        "sudoku 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    let variable = |cell: i32, digit: i32| 100 * (cell / 9 + 1) + 10 * (cell % 9 + 1) + digit;
    let givens = (0..)
        .zip(puzzle[7..].chars())
        .filter_map(|(cell, c)| Some(vec![variable(cell, c.to_digit(10)? as i32)]));
    let mut sudoku = givens
        .chain((0..81).map(|cell| (1..=9).map(|digit| variable(cell, digit)).collect()))
        .collect_vec();
    let houses: [fn(i32) -> i32; 3] =
        [|cell| cell / 9, |cell| cell % 9, |cell| cell / 27 * 3 + cell % 9 / 3];
    for (kind, house, digit) in iproduct!(houses, 0..9, 1..=9) {
        sudoku.extend(at_most_one(
            (0..81).filter(|&cell| kind(cell) == house).map(|cell| variable(cell, digit)),
        ));
    }
    audit(0, puzzle, &sudoku, "digit(CELL,DIGIT) = 100*row+10*col+digit");
    audit(1, puzzle, &sudoku[..sudoku.len() - 81 * 36], " in box ");
    audit(1, puzzle, &[&sudoku[..], &[vec![-134]]].concat(), "not digit(r1c3,4)");

    let mut colouring = (0..3).map(|v| (1..=3).map(|c| 3 * v + c).collect()).collect_vec();
    colouring.extend(iproduct!(0..2, 1..=3).map(|(v, c)| vec![-(3 * v + c), -(3 * v + 3 + c)]));
    audit(
        1,
        "colouring path.txt --colours 3",
        &colouring,
        "there is more than one colour of vertex",
    );
    colouring.extend((0..3).flat_map(|v| at_most_one(3 * v + 1..3 * v + 4)));
    audit(0, "colouring path.txt --colours 3", &colouring, "(12 solutions)");

    desk.run(0, "encode pieces 10 --piece rook --count 10 -o rooks.cnf");
    desk.run(0, "audit pieces 10 --piece rook --count 10 rooks.cnf");

    let mut rooks = (0..3)
        .flat_map(|line| {
            at_most_one(3 * line + 1..3 * line + 4).chain(at_most_one((line + 1..10).step_by(3)))
        })
        .collect_vec();
    rooks.extend((1..10).combinations(8));
    audit(1, "pieces 3 --piece rook --count 2", &rooks, "it has 3 instead of 2 pieces");
    rooks.extend((-9..0).combinations(3));
    audit(0, "pieces 3 --piece rook --count 2", &rooks, "(18 solutions)");
}
