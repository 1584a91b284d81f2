//! The same solutions as programs, spreadsheets and people write them, whole and damaged.

mod common;

use itertools::Itertools;
use puzzlelab::format::decode_text;
use puzzlelab::lab::verify::{Error, Options, Status, Verdict, verify};
use puzzlelab::puzzle::Budget;

const GRID: &str = "1 4 7 10\n12 9 2 5\n3 6 11 8";
/// That tour as rows and columns from 0.
const PATH: [(u32, u32); 12] = [
    (0, 0),
    (1, 2),
    (2, 0),
    (0, 1),
    (1, 3),
    (2, 1),
    (0, 2),
    (2, 3),
    (1, 1),
    (0, 3),
    (2, 2),
    (1, 0),
];
const BOARD: &str = ".Q..\n...Q\nQ...\n..Q.";

fn read(puzzle: &str, text: &str) -> Result<Verdict, Error> {
    let text = decode_text(text.into()).unwrap();
    verify(&common::puzzle(puzzle), &text, &Options::default(), &Budget::default())
}

fn verdict(puzzle: &str, text: &str) -> Verdict {
    read(puzzle, text).unwrap()
}

/// What is said of a text: the verdict and each fault after its line, or the error.
fn said(puzzle: &str, text: &str) -> Vec<String> {
    match read(puzzle, text) {
        Ok(verdict) => {
            let faults = verdict.faults.iter().map(|f| format!("{}: {}", f.line, f.reason));
            faults.chain([format!("{:?} {}", verdict.status, verdict.valid)]).collect()
        }
        Err(error) => vec![error.to_string()],
    }
}

/// Something that is said of each text must begin as given.
#[track_caller]
fn finds(puzzle: &str, cases: &[(&str, &str)]) {
    let misread = cases.iter().filter_map(|(text, expected)| {
        let said = said(puzzle, text);
        let is_said = said.iter().any(|words| format!("{words}\n").starts_with(expected));
        (!is_said).then(|| format!("{text}\n=> {said:?} lacks {expected:?}"))
    });
    let misread = misread.collect_vec();
    assert!(misread.is_empty(), "{puzzle}\n{}", misread.join("\n\n"));
}

/// Each text must hold just `count` solutions, all valid.
#[track_caller]
fn accepts(puzzle: &str, count: u64, texts: &[&str]) {
    let expected = format!("Valid {count}\n");
    finds(puzzle, &texts.iter().map(|&text| (text, expected.as_str())).collect_vec());
}

/// Each text must get no verdict, because of the line that is given.
#[track_caller]
fn refuses(puzzle: &str, cases: &[(&str, usize)]) {
    let lines = cases.iter().map(|case| format!("line {}: ", case.1)).collect_vec();
    finds(
        puzzle,
        &cases.iter().zip(&lines).map(|(case, line)| (case.0, line.as_str())).collect_vec(),
    );
}

/// A line for each step of [`PATH`], in the order of the squares.
fn steps(line: fn(usize, u32, u32) -> String) -> String {
    let steps = (1..).zip(PATH).sorted_by_key(|&(_, square)| square);
    steps.map(|(step, (row, column))| line(step, row, column) + "\n").collect()
}

fn name(row: u32, column: u32) -> String {
    format!("{}{}", char::from(b'a' + column as u8), 3 - row)
}

#[test]
fn queens_as_lists_of_columns() {
    accepts(
        "queens 4",
        2,
        &[
            "2 4 1 3\n3 1 4 2",
            "1;3;0;2;\n\n2;0;3;1;\n",
            "[[1, 3, 0, 2], [2, 0, 3, 1]]",
            "[\n  [\n    1,\n    3,\n    0,\n    2\n  ],\n  [\n    2,\n    0,\n    3,\n    1\n  ]\n]",
            "{\"n\": 4, \"count\": 2, \"solutions\": [[2,4,1,3],[3,1,4,2]], \"stats\": {\"ms\": 1, \"nodes\": 16}}",
            "{(1, 3, 0, 2), (2, 0, 3, 1)}",
            "array([[1, 3, 0, 2],\n       [2, 0, 3, 1]], dtype=int64)",
            "[[1. 3. 0. 2.]\n [2. 0. 3. 1.]]",
            "2.0e+00 4.0e+00 1.0e+00 3.0e+00\n3.0e+00 1.0e+00 4.0e+00 2.0e+00",
            "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]\n[2, 0, 3, 1]",
            "?- queens(4, Qs).\nQs = [2, 4, 1, 3] ;\nQs = [3, 1, 4, 2] ;\nfalse.",
            "q = array1d(1..4, [2, 4, 1, 3]);\n----------\nq = array1d(1..4, [3, 1, 4, 2]);\n----------\n==========",
            "[1] 2 4 1 3\n[1] 3 1 4 2",
            "A = 2, B = 4, C = 1, D = 3 ;\nA = 3, B = 1, C = 4, D = 2.",
            "{'Q1': 2, 'Q2': 4, 'Q3': 1, 'Q4': 3}\n{'Q1': 3, 'Q2': 1, 'Q3': 4, 'Q4': 2}",
            "2413\n3142",
            "２，４，１，３\n3 1 4 2",
            "2-4-1-3\n3 - 1 - 4 - 2",
            "| 2 | 4 | 1 | 3 |\n| 3 | 1 | 4 | 2 |",
            "2 4 1 3; 3 1 4 2",
            "2\n4\n1\n3\n\n3\n1\n4\n2",
            "\x1b[32m2 4 1 3\x1b[0m\n3 1 4 2 # the mirror image",
        ],
    );
}

#[test]
fn titles_labels_and_headers_make_no_difference() {
    accepts(
        "queens 4",
        2,
        &[
            "4 queens, 2 solutions in 0.003 s\n2024-01-02 10:11:12\nNo.1\n2 4 1 3\nNo. 2\n3 1 4 2\nTotal: 2",
            "Enter N: 4\nSolution 1: 2 4 1 3\nSolution 2: 3 1 4 2\nSolutions found: 2\nNodes: 1234",
            "Solution 1 2 4 1 3\nSolution 2 3 1 4 2",
            "Solution #1 -> [2, 4, 1, 3] found after 26 steps\nSolution #2 -> [3, 1, 4, 2] (valid)",
            "*** Solution 1 ***\n2 4 1 3\n--- 2 ---\n3 1 4 2\n=====\nDone...",
            "4\n2 4 1 3\n3 1 4 2\n2",
            "1\n2 4 1 3\n2\n3 1 4 2",
            "1. 2 4 1 3\n2. 3 1 4 2",
            "1) 2 4 1 3\n2) 3 1 4 2",
            "(1) 2 4 1 3\n#2 3 1 4 2",
            "- 2 4 1 3\n- 3 1 4 2",
            "q1,q2,q3,q4\n2,4,1,3\n3,1,4,2",
            "Row 1,Row 2,Row 3,Row 4\n2,4,1,3\n3,1,4,2",
            "id;row_1;row_2;row_3;row_4\n1;2;4;1;3\n2;3;1;4;2",
            ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1",
            "student,answer\nada,\"2 4 1 3\"\nbob,\"[3, 1, 4, 2]\"",
            "sep=,\n\"2\",\"4\",\"1\",\"3\",,\n,,,,\n\"3\",\"1\",\"4\",\"2\",,",
            "$ puzzlelab list queens 4 --block a1,a4,d1,d4\n2 4 1 3\n3 1 4 2",
        ],
    );
    accepts("queens 8", 1, &["row 1,row 2,row 3,row 4,row 5,row 6,row 7,row 8\n1,5,8,6,3,7,2,4"]);
    accepts("queens 4", 1, &["4 x 4 board, 2 solutions\n2 4 1 3", "r4,r3,r2,r1\n2,4,1,3"]);
    accepts("queens 4", 1, &["id,a,b,c,d\n1,2,4,1,3", "[2, 4, 1, 3]\n.Q..\n...Q\nQ...\n..Q."]);
}

#[test]
fn queens_as_lists_of_squares() {
    accepts(
        "queens 4",
        2,
        &[
            "a2 b4 c1 d3\nA3, B1, C4, D2",
            "Qa2 Qb4 Qc1 Qd3\nQa3 Qb1 Qc4 Qd2",
            "[(0, 1), (1, 3), (2, 0), (3, 2)]\n[(0, 2), (1, 0), (2, 3), (3, 1)]",
            "[[[1,2],[2,4],[3,1],[4,3]],[[1,3],[2,1],[3,4],[4,2]]]",
            "Answer: 1\nq(1,2) q(2,4) q(3,1) q(4,3)\nAnswer: 2\nqueen(1,3) queen(2,1) queen(3,4) queen(4,2)",
            "S = [1/2, 2/4, 3/1, 4/3] ;\nS = [1/3, 2/1, 3/4, 4/2]",
            "{0: 1, 1: 3, 2: 0, 3: 2}\n{0: 2, 1: 0, 2: 3, 3: 1}",
            "x,y\n0,1\n1,3\n2,0\n3,2\n\n0,2\n1,0\n2,3\n3,1",
        ],
    );
    accepts(
        "queens 4 --place b4",
        1,
        &[
            "(1,3) (3,2) (0,1) (2,0)",
            "[{\"row\": 0, \"col\": 1}, {\"row\": 1, \"col\": 3}, {\"row\": 2, \"col\": 0}, {\"row\": 3, \"col\": 2}]",
            "Queen 1: row 1, column 2\nQueen 2: row 2, column 4\nQueen 3: row 3, column 1\nQueen 4: row 4, column 3",
        ],
    );
}

#[test]
fn queens_as_drawn_boards() {
    accepts(
        "queens 4 --place b4",
        1,
        &[
            ".Q..\n...Q\nQ...\n..Q.",
            ". q . .\n\n. . . q\n\nq . . .\n\n. . q .",
            "--- Solution 1 ---\n-Q--\n---Q\nQ---\n--Q-\n----",
            "O X O O\nO O O X\nX O O O\nO O X O",
            "_ * _ _\n_ _ _ *\n* _ _ _\n_ _ * _",
            "# Q # #\n# # # Q\nQ # # #\n# # Q #",
            "0 Q 0 0\n0 0 0 Q\nQ 0 0 0\n0 0 Q 0",
            "· ♛ · ·\n· · · ♛\n♛ · · ·\n· · ♛ ·",
            "  1 2 3 4\n1 . Q . . 1\n2 . . . Q 2\n3 Q . . . 3\n4 . . Q . 4",
            "+---+---+---+---+\n|   | Q |   |   |\n+---+---+---+---+\n|   |   |   | Q |\n| Q |   |   |   |\n|   |   | Q |   |",
            "|___|_Q_|___|___|\n|___|___|___|_Q_|\n|_Q_|___|___|___|\n|___|___|_Q_|___|",
            "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]",
            ",Q,,\n,,,Q\nQ,,,\n,,Q,",
            "['.', 'Q', '.', '.']\n['.', '.', '.', 'Q']\n['Q', '.', '.', '.']\n['.', '.', 'Q', '.']",
            "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]",
            "[[False, True, False, False], [False, False, False, True], [True, False, False, False], [False, False, True, False]]",
            "0100\n0001\n1000\n0010",
            " Q .\n. .Q\nQ. .\n. Q ",
            " _ _ _ _\n|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|",
            ". Q . .  2\n. . . Q  4\nQ . . .  1\n. . Q .  3",
            "> . Q . .\n> . . . Q\n> Q . . .\n> . . Q .",
            "0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0",
            "   0  1  2  3\n0  0  1  0  0\n1  0  0  0  1\n2  1  0  0  0\n3  0  0  1  0",
            "     [,1] [,2] [,3] [,4]\n[1,] 0 1 0 0\n[2,] 0 0 0 1\n[3,] 1 0 0 0\n[4,] 0 0 1 0",
        ],
    );
    accepts(
        "queens 4",
        2,
        &[
            "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]",
            "Output: [[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q, .Q..]]",
            "[\n [\".Q..\",  // Solution 1\n  \"...Q\",\n  \"Q...\",\n  \"..Q.\"],\n\n [\"..Q.\",\n  \"Q...\",\n  \"...Q\",\n  \".Q..\"]\n]",
            ".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..",
        ],
    );
    accepts("queens 1", 1, &["1", "0", "Q", "[[\"Q\"]]", "[[0]]", "a1", "No.1\n1 "]);
}

#[test]
fn damaged_queens_are_faults_and_never_headings() {
    finds(
        "queens 4",
        &[
            ("2 4 1 3\n3 1 4", "2: it has 3 numbers instead of 4"),
            ("3 1 4 2 1\n2 4 1 3", "1: it has 5 numbers instead of 4"),
            ("2 4 1 3\n3 1 x 2", "2: 'x' is no column number"),
            ("2 4 1 3\n3 1 four 2", "2: 'four' is no column number"),
            ("3a 1 4 2\n2 4 1 3", "1: '3a' is no column number"),
            ("2 4 1 3\n3 1 4 2.5", "2: '2.5' is no column number"),
            ("2 4 1 3\n3 -1 4 2", "2: '-1' is no column number"),
            ("2 4 1 3\n3 1 4 99999999999", "2: '99999999999' is no column number"),
            ("2 4 1 3\n3 1 4 7", "2: 7 is out of range: the numbers run from 1 to 4"),
            ("1,2,3,4\n2,4,1,3", "1: the queens on a4 and b3 attack each other along a diagonal"),
            ("2 4 1 4", "1: 4 is repeated, and 3 is missing"),
            ("n/a,4,1,3\n3,1,4,2", "1: 'n/a' is no column number"),
            ("#DIV/0!,4,1,3\n3,1,4,2", "1: it has 3 numbers"),
            ("2413\n314", "2: it has 3 numbers"),
            ("2 4 1 3\n\n2 4 1 3", "3: it repeats solution 1 on line 1"),
            ("a2 b2 c1 d3", "1: the queens on a2 and b2 attack each other along a row"),
            ("a2 b4 c1 e3", "1: 'e3' is no square of the board"),
            (".Q..\n...Q\n....\n..Q.", "3: row 3 has no queen"),
            (".Q..\n...Q\nQ..\n..Q.", "3: row 3 has 3 cells instead of 4"),
            (".Q..\n...Q\nQ.Z.\n..Q.", "3: 'Z' is no queen"),
            (
                "No.1\n0 1 0 0\n0 0 0 1\n0 0 1 0\nNo.2\n0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0",
                "2: the board has 3 rows",
            ),
            ("0 1 0 0\n0 0 0 1\n2 0 0 0\n0 0 1 0", "3: '2' is no queen"),
        ],
    );
}

#[test]
fn tours_as_grids_and_lists() {
    accepts(
        "tour 4x3 --start a3",
        1,
        &[
            "1 4 7 10\n12 9 2 5\n3 6 11 8",
            "Knight's tour of 4 x 3 from (0, 0)\nStart: a3\n00\t03\t06\t09\n11\t08\t01\t04\n02\t05\t10\t07\nTime: 0.5 s",
            "4 3\n1 4 7 10\n\n12 9 2 5\n\n3 6 11 8",
            "┌──┬──┬──┬──┐\n│ 1│ 4│ 7│10│\n├──┼──┼──┼──┤\n│12│ 9│ 2│ 5│\n│ 3│ 6│11│ 8│\n└──┴──┴──┴──┘",
            "3- 1 4 7 10\n2- 12 9 2 5\n1- 3 6 11 8\n   a b c d",
            "col 1 2 3 4\n1 1 4 7 10 1\n2 12 9 2 5 2\n3 3 6 11 8 3",
            "0,1,2,3\n1,4,7,10\n12,9,2,5\n3,6,11,8",
            "[[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]]",
            "[ 1][ 4][ 7][10]\n[12][ 9][ 2][ 5]\n[ 3][ 6][11][ 8]",
            "x = [| 1, 4, 7, 10\n | 12, 9, 2, 5\n | 3, 6, 11, 8 |];",
            "0 3 6 9 11 8 1 4 2 5 10 7",
            "1 4 7 10 12 9 2\n5 3 6 11 8",
            "a3-c2-a1-b3-d2-b1-c3-d1-b2-d3-c1-a2",
            "Tour 1: A3 -> C2 -> A1 -> B3 -> D2 -> B1 ->\nC3 -> D1 -> B2 -> D3 -> C1 -> A2",
            "1. a3 2. Nc2 3. Na1 4. Nb3 5. Nd2 6. Nb1 7. Nc3 8. Nd1 9. Nb2 10. Nd3 11. Nc1 12. Na2",
            "[(0,2), (2,1), (0,0), (1,2), (3,1), (1,0), (2,2), (3,0), (1,1), (3,2), (2,0), (0,1)]",
            "(1,3)->(3,2)->(1,1)->(2,3)->(4,2)->(2,1)->(3,3)->(4,1)->(2,2)->(4,3)->(3,1)->(1,2)",
            "step,x,y\n1,0,2\n2,2,1\n3,0,0\n4,1,2\n5,3,1\n6,1,0\n7,2,2\n8,3,0\n9,1,1\n10,3,2\n11,2,0\n12,0,1",
        ],
    );
}

#[test]
fn a_circuit_may_repeat_its_first_place() {
    let ring = ["a1", "b3", "c1", "a2", "c3", "b1", "a3", "c2", "a1"];
    let moves = |ring: &[&str]| ring.iter().map(|at| format!("Move to {at}\n")).collect::<String>();
    for puzzle in ["tour 3x3 --hole b2", "tour 3x3 --hole b2 --closed"] {
        for ring in [&ring[..], &ring[..8]] {
            accepts(puzzle, 1, &[&ring.join("-"), &ring.join("\n"), &moves(ring)]);
        }
    }
    let open = "a3-c2-a1-b3-d2-b1-c3-d1-b2-d3-c1-a2-a3";
    finds("tour 4x3", &[(open, "1: the step from a2 to a3 is no knight move")]);
    let turned = format!("{}\nb3-a1-c2-a3-b1-c3-a2-c1", ring.join("-"));
    finds("tour 3x3 --hole b2 --closed", &[(&turned, "2: it repeats solution 1 on line 1")]);
}

#[test]
fn holes_may_be_marked_or_left_out() {
    let grid = |hole| format!("7 2 5\n4 {hole} 8\n1 6 3\n");
    let grids = ["x", ".", "#", "--", "-1", "0", ""].map(grid);
    accepts("tour 3x3 --hole b2", 1, &grids.each_ref().map(String::as_str));
    accepts("tour 3x3 --hole b2", 1, &["7 2 5 4 8 1 6 3", "6 1 4 3 -1 7 0 5 2"]);
    accepts("tour 3x4 --hole b2,a4,b4,c4", 1, &[&grid("x"), &format!("0 0 0\n{}", grid("0"))]);
    finds("tour 3x3 --hole b2", &[("7 2 5\nx 4 8\n1 6 3", "2: 4 stands on the hole b2")]);
}

#[test]
fn swapped_sides_are_accepted_and_said() {
    for text in [
        "1 4 7 10\n12 9 2 5\n3 6 11 8",
        "0 3 6 9 11 8 1 4 2 5 10 7",
        "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2",
    ] {
        let (plain, swapped) = (verdict("tour 4x3", text), verdict("tour 3x4", text));
        assert_eq!((plain.status, plain.swapped), (Status::Valid, false), "{text}");
        assert_eq!((swapped.status, swapped.swapped), (Status::Valid, true), "{text}");
    }
    let damaged = verdict("tour 3x4", "0 3 6 9 11 8 1 4 2 5 10 10");
    assert_eq!((damaged.swapped, damaged.faults.len()), (true, 2), "{damaged:?}");
}

#[test]
fn damaged_tours_are_named_in_their_own_terms() {
    finds(
        "tour 4x3",
        &[
            ("1 4 7 10\n12 9 2 5\n3 6 11 5", "3: 5 appears twice, first on line 2"),
            ("1 4 7 10\n12 9 2 5\n3 6 11 5", "1: 8 is missing"),
            ("4 1 7 10\n12 9 2 5\n3 6 11 8", "2: 1 to 2 is no knight move (b3 to c2)"),
            ("1 4 7 10\n12 9 2\n3 6 11 8", "2: this row has 3 numbers instead of 4"),
            ("1 4 7 10\n12 9 2 5", "1: the grid is 4 wide and 2 high"),
            ("1 4 7 10\n12 9 Z 5\n3 6 11 8", "2: 'Z' is no move number"),
            ("a3-c2-a1-b3-d2-b1-c3-d1-b2-d3-c1", "1: a2 is never visited"),
            ("a3-c2-a1-b3-d2-b1-c3-d1-b2-d3-c1-b3", "1: step 12 visits b3 again"),
            ("a3-c2-a1-b3-d2-b1-c3-d1-b2-d3-c1-z9", "1: 'z9' is no square of the board"),
        ],
    );
    finds("tour 4x3 --closed", &[("1 4 7 10\n12 9 2 5\n3 6 11 8", "2: it is not closed")]);
}

#[test]
fn tours_of_graphs() {
    let square = "graph 1..4 --edges 1-2,2-3,3-4,1-4 --closed";
    accepts(
        square,
        1,
        &[
            "NAME : 4 4 4\nCOMMENT : 1 2 3\nTYPE : TOUR\nDIMENSION : 4\nTOUR_SECTION\n1\n2\n3\n4\n-1\nEOF",
            "TOUR_SECTION\n 2 3 4\n 1 -1\n-1\nEOF",
            "4\n1 4 3 2",
            "Cycle: 1 -> 2 -> 3 -> 4 -> 1",
            "1\n2\n3\n4\n1",
        ],
    );
    finds(
        square,
        &[
            ("TOUR_SECTION\n1\n3\n2\n4\n-1", "3: the step from 1 to 3 is no edge"),
            ("TOUR_SECTION\n1\n2\n3", "2: 4 is never visited"),
            ("0 1 2 3", "1: '0' is no vertex of the graph"),
        ],
    );
}

#[test]
fn records_are_read_after_another_program_rewrote_them() {
    let record =
        |list| format!("{{\"schema\": 1, \"puzzle\": \"queens 4\", \"solution\": {list}}}");
    let [first, second, wrong, null] =
        ["[2, 4, 1, 3]", "[3, 1, 4, 2]", "[3, 1, 2, 4]", "null"].map(record);
    accepts(
        "queens 4",
        2,
        &[
            &format!("{first}\n{second}"),
            &format!("{first}{second}"),
            "{\"schema\":1,\"solutions\":[[2,4,1,3],[3,1,4,2]]}",
        ],
    );
    finds(
        "queens 4",
        &[
            (&format!("2 4 1 3\n{wrong}"), "2: the queens on"),
            (&format!("{first}{wrong}"), "1: the queens on"),
        ],
    );
    refuses(
        "queens 4",
        &[(&format!("{first}\n{null}"), 2), (&format!("{first}\n{{\"schema\":1,\"puz"), 2)],
    );
}

#[test]
fn dates_sizes_and_captions_are_headings() {
    let titles = [
        "Homework 3, CS 101, 2024-03-05",
        "Lab 3 - 12/03/2024 10:15",
        "Sheet 3, 2024-03-05T10:11:12",
        "8 Queens (8 x 8), 92 solutions",
        "8 x 8",
        "Puzzle: 8 8 92",
        "1/92",
        "1",
        "8",
    ];
    let texts = titles.map(|title| format!("{title}\n1 5 8 6 3 7 2 4"));
    accepts("queens 8", 1, &texts.each_ref().map(String::as_str));
    accepts("queens 4", 2, &["Puzzle 1: 2 4 1 3\nPuzzle 2: 3 1 4 2", "2\n2 4 1 3\n3 1 4 2"]);
    for tour in ["1 4 7 10\n12 9 2 5\n3 6 11 8", "a3-c2-a1-b3-d2-b1-c3-d1-b2-d3-c1-a2"] {
        let titles = ["Tour 1 (a3)", "Tour 1: a3 -> a2", "4 x 3", "Column sums: 16 19 20 23"];
        let texts = titles.map(|title| format!("{title}\n{tour}"));
        accepts("tour 4x3", 1, &texts.each_ref().map(String::as_str));
        refuses("tour 4x3", &[(&format!("a3-c2\n{tour}"), 1)]);
    }
    assert_eq!(verdict("queens 3", "0\n").solutions, 0);
}

#[test]
fn stumps_and_unfilled_lists_are_not_understood() {
    let lost = [
        "3",
        "1",
        "[3, 1",
        "[2, ",
        "2,",
        "41",
        "[]",
        "null",
        "None",
        "? ? ? ?",
        "x x x x",
        "nan nan nan nan",
        "[3, None, None, None]",
        "3 l A 2",
        "3 1 and so on",
        "10 20 30 40",
        "[-1, -1, -1, -1]",
        "Solution 2:",
        "Solution 2: []",
        "Solution 2: 3",
        "Q",
        "...Q",
        "First 3 and then I chose 1 or else 4 but lastly 2",
    ];
    for line in lost {
        refuses("queens 4", &[(&format!("2 4 1 3\n{line}"), 2)]);
    }
    refuses(
        "queens 4",
        &[
            ("3\n2 4 1 3\n3 1 4 2", 1),
            ("2 4 1 3\n2\n3 1 4 2", 2),
            ("2413\n3142\n41", 3),
            ("q = array1d(1..4, [2, 4, 1, 3]);\nq = array1d(1..4, [3]);", 2),
            ("  Q          Q\n      Q  Q\nQ              Q\n    Q      Q", 1),
            ("2 4 1 3\n1: 1\n2: 2\n3: 2\n4: 2", 3),
            ("[[2, 4, 1, 3], []]", 1),
            ("[[2, 4, 1, 3], null]", 1),
            ("[[2, 4, 1, 3], [3]]", 1),
            ("Solution 1: 2 4 1 3\nSolution 2:", 2),
            ("Solution 1: 2 4 1 3\nSolution 2: 3", 2),
            ("Solution 1: 2 4 1 3\nSolution 2: none", 2),
            ("Solution 1:\nSolution 2: 2 4 1 3", 1),
            ("Board 1\n2 4 1 3\nBoard 2\nBoard 3\n3 1 4 2", 3),
            ("Solution: 2 4 1 3\nSolution: null", 2),
            (&format!("{BOARD}\n\n.Z..\n...Z\nZ...\n..Z."), 6),
            (&format!("{BOARD}\n\n. ."), 6),
            ("1: . Q . .\n3: . . . Q\n2: Q . . .\n4: . . Q .", 1),
        ],
    );
    for none in ["[]", "null", "None", "{\"solutions\": []}", "0", "false."] {
        assert_eq!(verdict("queens 3", none).solutions, 0, "{none}");
    }
}

#[test]
fn the_printed_samples_get_their_verdicts() {
    for row in common::table("printed/EXPECTED.tsv") {
        let path = format!("{}/tests/data/printed/{}", env!("CARGO_MANIFEST_DIR"), row[0]);
        let printed =
            common::run(row[2].parse().unwrap(), &format!("verify {} {path} -f json", row[1]));
        assert!(
            printed.stdout.contains(&format!("\"solutions\":{},", row[3])),
            "{row:?}: {printed:?}"
        );
    }
}

#[test]
fn labels_say_which_row_a_column_is_for() {
    accepts(
        "queens 4 --place b4",
        1,
        &[
            "Q1 = 2, Q3 = 1, Q2 = 4, Q4 = 3",
            "Q1 = 1, Q3 = 0, Q2 = 3, Q4 = 2",
            "{'q_2': 0, 'q_0': 1, 'q_1': 3, 'q_3': 2}",
            "x[1] = 2\nx[3] = 1\nx[2] = 4\nx[4] = 3",
            "A = 2, C = 1, B = 4, D = 3",
            "Row 2: column 4\nRow 1: column 2\nRow 3: column 1\nRow 4: column 3",
            "Queen in column 2\nQueen in column 4\nQueen in column 1\nQueen in column 3",
            "Q12 Q24 Q31 Q43",
            "q_1_2 q_2_4 q_3_1 q_4_3 (row, col)",
            "2 8 9 15",
        ],
    );
    finds(
        "queens 4",
        &[
            ("Q1 = 2, Q3 = 4, Q2 = 1, Q4 = 3", "1: the queens on b4 and a3 attack"),
            ("Q1 = 2, Q2 = 4, Q2 = 1, Q4 = 3", "1: its labels do not count through the rows"),
            ("Q12 Q24 Q33 Q41", "1: the queens on"),
            ("(2,1) (4,1) (1,1) (3,1)", "1: the queens on"),
        ],
    );
    let values = (0..16)
        .map(|at| format!("x_{}_{} = {}\n", at / 4, at % 4, u8::from([1, 7, 8, 14].contains(&at))));
    accepts("queens 4", 1, &[&values.collect::<String>()]);
}

#[test]
fn step_numbers_order_a_tour() {
    let texts = [
        "step,square\n".to_owned()
            + &steps(|step, row, column| format!("{step},{}", name(row, column))),
        steps(|step, row, column| {
            format!("{},{step},{}", name(row, column), ["corner", "a good move"][step % 2])
        }),
        steps(|step, row, column| {
            format!("{};{step};{}", ["ada", "bob"][step % 2], name(row, column))
        }),
        "row,col,step\n".to_owned() + &steps(|step, row, column| format!("{row},{column},{step}")),
        "step,row,col,note\n".to_owned()
            + &steps(|step, row, column| format!("{step},{row},{column},fine")),
        steps(|step, row, column| format!("Move {step}: {}", name(row, column))),
        steps(|step, row, column| format!("visit({step},{column},{})", 2 - row)),
        steps(|step, row, column| {
            format!("On turn {} it is in row {row} and column {column}.", step - 1)
        }),
        steps(|step, row, column| format!("visit({step},{},{})", column + 1, 3 - row))
            .replace('\n', " "),
        steps(|step, row, column| format!("\"{}\": {step},", name(row, column))).replace('\n', " "),
    ];
    accepts("tour 4x3 --start a3", 1, &texts.each_ref().map(String::as_str));
    let in_file_order = "1,a3\n3,c2\n2,a1\n4,b3\n5,d2\n6,b1\n7,c3\n8,d1\n9,b2\n10,d3\n11,c1\n12,a2";
    finds(
        "tour 4x3",
        &[
            (in_file_order, "3: the step from a3 to a1 is no knight move"),
            (&in_file_order.replace("3,c2", "2,c2"), "3: its steps do not count up: 3 is missing"),
        ],
    );
}

#[test]
fn tours_as_moves_indices_and_glued_squares() {
    let moves = |write: fn((u32, u32), (u32, u32)) -> String| {
        PATH.into_iter()
            .tuple_windows()
            .sorted()
            .map(|(from, to)| write(from, to))
            .collect::<String>()
    };
    let arcs = moves(|(a, b), (c, d)| format!("move({b},{},{d},{}) ", 2 - a, 2 - c));
    accepts(
        "tour 4x3 --start a3",
        1,
        &[
            &arcs,
            &moves(|(a, b), (c, d)| format!("({b}, {}) -> ({d}, {})\n", 2 - a, 2 - c)),
            &moves(|(a, b), (c, d)| format!("{}-{}\n", name(a, b), name(c, d))),
            &moves(|(a, b), (c, d)| format!("from {} to {}\n", name(a, b), name(c, d))),
            &PATH.map(|(row, column)| name(row, column)).concat(),
            &format!("{:?}", PATH.map(|(row, column)| 4 * row + column)),
            &PATH.map(|(row, column)| format!("{}{}", row + 1, column + 1)).join(" "),
            "1. a3 c2 2. a1 b3 3. d2 b1 4. c3 d1 5. b2 d3 6. c1 a2",
            "0,2 2,1 0,0 1,2\n3,1 1,0 2,2 3,0\n1,1 3,2 2,0 0,1",
            "(0,2) (2,1) (0,0) (1,2) (3,1) (1,0) (2,2) (3,0) (1,1) (3,2) (2,0)\n(0,1)",
            &GRID.replace("1 4", "*1 4").replace(" 9", " *9"),
            &format!("Enter row, col:\n1 1\n{GRID}"),
            &GRID.replace(" 7", " *7"),
            &GRID.replace("1 4", "start 4").replace("12", "END"),
            &GRID.replace("1 4", "[1] 4").replace("12", "♞"),
        ],
    );
    finds(
        "tour 4x3",
        &[(&arcs.replace("move(0,2,2,1)", "move(0,2,1,0)"), "1: the moves make no single path")],
    );
    let square = "graph 1..5 --edges 1-3,3-5,5-2,2-4,4-1 --closed";
    accepts(
        square,
        1,
        &[
            "arc(1,3) arc(2,4) arc(3,5) arc(4,1) arc(5,2)",
            "step,vertex\n2,3\n1,1\n3,5\n4,2\n5,4",
            "1-3\n1-4\n2-4\n2-5\n3-5",
        ],
    );
}

#[test]
fn any_two_marks_make_a_board() {
    let drawn = |queen: &str, empty: &str, wall: &str| {
        let cell = |c| if c == 'Q' { queen } else { empty };
        BOARD
            .lines()
            .map(|row| format!("{wall}{}{wall}", row.chars().map(cell).join(wall)))
            .join("\n")
    };
    let marks = [
        ("*", " ", "|"),
        ("<>", "  ", "|"),
        ("R", "-", " "),
        ("D", "o", ""),
        ("👑", "⬜", ""),
        ("█", "░", ""),
        ("Queen", "Empty", " "),
        ("@", " ", "│"),
        (" Q ", "###", "║"),
        ("#", " ", " "),
        ("Q", " ", ""),
        ("1", ".", " "),
        ("X", "+", " "),
    ];
    let texts = marks.map(|(queen, empty, wall)| drawn(queen, empty, wall));
    accepts("queens 4 --place b4", 1, &texts.each_ref().map(String::as_str));
    accepts(
        "queens 4",
        2,
        &[
            "Solution 1   Solution 2\n. Q . .   . . Q .\n. . . Q   Q . . .\nQ . . .   . . . Q\n. . Q .   . Q . .",
            "| |Q| | |  | | |Q| |\n| | | |Q|  |Q| | | |\n|Q| | | |  | | | |Q|\n| | |Q| |  | |Q| | |",
            "0 1 0 0 | 0 0 1 0\n0 0 0 1 | 1 0 0 0\n1 0 0 0 | 0 0 0 1\n0 0 1 0 | 0 1 0 0",
            "4 .Q..  4 ..Q.\n3 ...Q  3 Q...\n2 Q...  2 ...Q\n1 ..Q.  1 .Q..",
            "[\".Q..\\n...Q\\nQ...\\n..Q.\\n\", \"..Q.\\nQ...\\n...Q\\n.Q..\\n\"]",
        ],
    );
    accepts("tour 4x3", 2, &["1 4 7 10    10 7 4 1\n12 9 2 5    5 2 9 12\n3 6 11 8    8 11 6 3"]);
    finds(
        "queens 4",
        &[
            (
                &format!("{BOARD}\n\n..Q..\nQ....\n...Q.\n.Q..."),
                "6: row 1 has 5 cells instead of 4",
            ),
            (&format!("{BOARD}\n\n....\n....\n....\n...."), "6: row 1 has no queen"),
            ("  #\n      #\n#\n  #", "4: the queens on"),
            (
                &format!("{BOARD}\n\n{}", "....\n".repeat(4)).replace('.', "_"),
                "6: row 1 has no queen",
            ),
        ],
    );
}

#[test]
fn a_solution_in_two_forms_counts_once() {
    let lists = ["2 4 1 3", "(0,1) (1,3) (2,0) (3,2)", "1,2 2,4 3,1 4,3"];
    // One list and another board are two solutions. Where every list is its board's transpose, they are the same.
    accepts("queens 4", 2, &[&format!("3 1 4 2\n{BOARD}")]);
    let [first, second] =
        ["Q....\n..Q..\n....Q\n.Q...\n...Q.", ".Q...\n...Q.\nQ....\n..Q..\n....Q"];
    accepts("queens 5", 2, &[&format!("0 3 1 4 2\n{first}\n\n2 0 3 1 4\n{second}")]);
    let texts = lists.map(|list| format!("{list}\n{BOARD}"));
    accepts("queens 4", 1, &texts.each_ref().map(String::as_str));
    accepts("queens 4", 2, &[&format!("2 4 1 3\n3 1 4 2\nThe first:\n{BOARD}")]);
    let twice = |list: &str, board: &str| format!("{list}\n{board}\n");
    let file =
        twice("2 4 1 3", BOARD).repeat(2) + &twice("2 4 1 1", &BOARD.replace("\n..Q.", "\nQ..."));
    assert_eq!(verdict("queens 4", &file).reason, "3 solutions, 1 right, 1 wrong, 1 repeated");
    let pairs = PATH.map(|(row, column)| format!("({row}, {column})"));
    accepts(
        "tour 4x3",
        1,
        &[&format!("{GRID}\n{}", pairs.join(" -> ")), &format!("{}\n\n{GRID}", pairs.join("\n"))],
    );
}

#[test]
fn prompts_tables_and_the_empty_board_are_passed_over() {
    accepts(
        "tour 3x4",
        1,
        &["depth nodes backtracks\n1 1 0\n2 8 3\n3 40 22\n3 E S\n6 9 4\n11 2 7\n8 5 10"],
    );
    let noises = [
        "Enter the size (4-12): 4",
        "Start (row col): 1 1",
        "N Total Unique\n1 1 1\n2 0 0\n3 0 0\n4 2 1\n5 10 2\n",
        "n | solutions\n--+----------\n1 | 1\n2 | 0\n3 | 0\n4 | 2\n",
        "n = 1: 1 solutions\nn = 2: 0 solutions\nn = 3: 0 solutions\nn = 4: 2 solutions",
        "| 100 | 7100 25011 | 2400 0.0 | 3.5 % |",
        "Thread 1 started\nThread 2 started\nThread 3 started\nThread 4 started",
        "Attempt 1\nAttempt 2",
        "[INFO] done after 3 tries",
        "Elapsed: 0.25 s, 1,234 nodes, 17 backtracks",
    ];
    for (puzzle, solution, empty) in [
        ("queens 4", BOARD, "....\n"),
        ("queens 4", "2 4 1 3", ""),
        ("tour 4x3", GRID, "-1 -1 -1 -1\n"),
    ] {
        let texts = noises
            .iter()
            .flat_map(|noise| [format!("{noise}\n{solution}"), format!("{solution}\n{noise}")]);
        let empty = empty.repeat(solution.lines().count()) + "\n" + solution;
        accepts(
            puzzle,
            1,
            &texts.chain([empty]).collect_vec().iter().map(String::as_str).collect_vec(),
        );
    }
}

#[test]
fn models_are_read_in_the_usual_numberings() {
    let model = |variables: i32, held: &[i32]| {
        (1..=variables).map(|v| if held.contains(&v) { v } else { -v }).join(" ")
    };
    let (right, wrong) = (model(16, &[2, 8, 9, 15]), model(16, &[2, 8, 9, 10]));
    accepts(
        "queens 4 --place b4",
        1,
        &[
            &format!(
                "c solver 1.2 3 4\nc 3 1 4 2\ns SATISFIABLE\nv {}\nv 0\nc exit 10",
                right.replace(" 9", "\nv 9")
            ),
            &format!("SAT\n{} 0", model(30, &[2, 8, 9, 15, 17, 20])),
            &format!("model: [{}]", right.replace(' ', ", ")),
            &format!("v {} 0", model(44, &[12, 24, 31, 43])),
            "s SATISFIABLE\nv 2 8 9 15 0",
        ],
    );
    let by_step =
        (0..).zip(PATH).map(|(step, (row, column))| 12 * step + (4 * row + column) as i32 + 1);
    let by_square =
        (1..).zip(PATH).map(|(step, (row, column))| 12 * (4 * row + column) as i32 + step);
    let models = [by_step.collect_vec(), by_square.collect_vec()].map(|held| model(144, &held));
    accepts("tour 4x3 --start a3", 1, &[&models[0], &models[1]]);
    finds(
        "queens 4",
        &[
            (&format!("v {right} 0\nv {wrong} 0"), "2: the queens on a2 and b2 attack"),
            ("s UNSATISFIABLE", "Invalid 0"),
        ],
    );
    refuses(
        "queens 4",
        &[
            ("c mine\np cnf 16 1\n1 2 3 4 0", 2),
            ("s SATISFIABLE\nv -1 2 -3 -4 -5", 2),
            (&model(40, &[5, 6, 30]), 1),
        ],
    );
}
