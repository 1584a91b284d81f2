//! The files of the exact-cover families, and their solutions, as people write them.

mod common;

use std::collections::HashMap;
use std::ops::ControlFlow::Continue;

use itertools::Itertools;
use puzzlelab::engine::{Engine, Run};
use puzzlelab::families;
use puzzlelab::format::{Format, Record, SolutionWriter};
use puzzlelab::instance::{BuildError, Files};
use puzzlelab::lab::verify::{Options, Status, Verifier};
use puzzlelab::puzzle::Budget;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

struct Folder<'a>(HashMap<&'a str, &'a str>);

impl Files for Folder<'_> {
    type Error = BuildError;

    fn exists(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    fn name(&self, path: &str) -> String {
        path.to_owned()
    }

    fn read(&mut self, path: &str) -> Result<String, BuildError> {
        Ok(self.0[path].to_owned())
    }

    fn note(&mut self, _: &str, _: &str) {}
}

/// The stored words of the puzzles that `words` make, where the file `f` holds `text`. Or the cause of the error.
fn read(words: &str, text: &str) -> Result<String, String> {
    let [kind, spec, options @ ..] = &words.split(' ').collect_vec()[..] else { panic!("{words}") };
    let options =
        options.iter().map(|option| option.split_once('=').unwrap_or((option, ""))).collect_vec();
    match families::kind(kind).unwrap().build_all(spec, &options, &mut Folder([("f", text)].into()))
    {
        Ok(puzzles) => {
            let texts = puzzles.iter().map(|puzzle| puzzle.to_text()).collect_vec();
            texts
                .iter()
                .for_each(|text| assert_eq!(&families::parse(text).unwrap().to_text(), text));
            Ok(texts.join(" + "))
        }
        Err(BuildError::File { source, .. }) => Err(source.to_string()),
        Err(error) => Err(error.to_string()),
    }
}

#[track_caller]
fn assert_refused(words: &str, cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let found = read(words, text);
        assert!(found.as_ref().is_err_and(|found| found.contains(cause)), "{text}\n{found:?}");
    }
}

/// The rows of a grid of side 9, with `between` between cells and `empty` for a dot.
fn rows(cells: &str, between: &str, empty: &str) -> Vec<String> {
    let row = |row: &[char]| {
        row.iter().map(|&c| if c == '.' { empty.to_owned() } else { c.into() }).join(between)
    };
    cells.chars().collect_vec().chunks(9).map(row).collect()
}

#[test]
fn a_sudoku_reads_alike_in_every_layout() {
    let glued = rows(PUZZLE, "", ".");
    let boxed =
        glued.iter().map(|row| format!("{}|{}|{}", &row[..3], &row[3..6], &row[6..])).collect_vec();
    let bands =
        |rule: &str| boxed.chunks(3).map(|band| band.join("\n")).join(&format!("\n{rule}\n"));
    for text in [
        PUZZLE.to_owned(),
        format!("# easy\n\n{} 1.2\n", PUZZLE.replace('.', "0")),
        format!("1\nno7 {PUZZLE} # ED=1.2/1.2/1.2"),
        format!("quizzes,solutions\n{},{SOLVED}", PUZZLE.replace('.', "0")),
        format!("Grid 01\n{}", rows(PUZZLE, "", "0").join("\n")),
        bands("---+---+---"),
        bands("---|---|---"),
        bands(""),
        format!("*-----------*\n{}\n*-----------*", bands("|---+---+---|")),
        rows(PUZZLE, " ", "-").join("\n"),
        rows(PUZZLE, "", "x").join("\n"),
        rows(PUZZLE, "", "X").join("\n"),
        rows(PUZZLE, ",", "").join("\n").replace('5', "5.0"),
        format!("My puzzle,,,,,,,,\n{}\n,,,,,,,,", rows(PUZZLE, ",", "").join("\n")),
        rows(PUZZLE, ";", "").join(";;\n"),
        rows(PUZZLE, "\t", "").join("\n"),
        format!("| {} |", rows(PUZZLE, " | ", " ").join(" |\n| ")),
        format!("grid = [[{}]]", rows(PUZZLE, ", ", "0").join("],\n [")),
        format!("{{{{{}}}}}", rows(PUZZLE, ",", "0").join("},\n {")),
        rows(PUZZLE, ",", "").join(","),
    ] {
        assert_eq!(read("sudoku f", &text), Ok(format!("sudoku {PUZZLE}")), "{text}");
    }
    let two = format!("{0}\n\n{0}", glued.join("\n"));
    assert_eq!(read("sudoku f", &two), Ok(format!("sudoku {PUZZLE} + sudoku {PUZZLE}")));
    assert_eq!(
        read("sudoku f nth=2", &format!("{SOLVED}\n{PUZZLE}")),
        Ok(format!("sudoku {PUZZLE}"))
    );
    assert_eq!(
        read("sudoku f", "1,,,4\n,4,,\n,,,\n,,,2"),
        Ok("sudoku 1..4.4.........2".to_owned())
    );
}

#[test]
fn a_large_sudoku_has_numbers_or_letters() {
    let expected = Ok(format!("sudoku 16,1,10{}", ",.".repeat(253)));
    let grid = |first: &str, empty: &str| {
        format!("{first}{}{}", empty.repeat(13), format!("\n{}", empty.repeat(16)).repeat(15))
    };
    for text in [
        grid("G1A", "."),
        grid("PAJ", "."),
        grid("16 1 10", " 0"),
        format!("G1A{}", ".".repeat(253)),
    ] {
        assert_eq!(read("sudoku f", &text), expected, "{text}");
    }
    assert_eq!(
        read("sudoku f", &format!("XYA{}", ".".repeat(622))),
        Ok(format!("sudoku 24,25,1{}", ",.".repeat(622)))
    );
    assert_refused(
        "sudoku f",
        &[(&grid("F09", "."), "line 1: the grid has both 0 and other empty cells")],
    );
}

#[test]
fn a_damaged_sudoku_is_refused_at_its_line() {
    let grid = rows(PUZZLE, "", "0");
    let short =
        format!("Grid 01\n{}\nGrid 02\n{}\n{}", grid[..8].join("\n"), grid[8], grid.join("\n"));
    assert_refused(
        "sudoku f",
        &[
            (&PUZZLE[..80], "line 1: it has 80 cells"),
            (&PUZZLE.replacen('.', "O", 1), "line 1: 'O' is no digit"),
            (&format!("{PUZZLE}\n..3.1....2..4..."), "line 2: it has 16 cells"),
            (&format!("{PUZZLE}\n........."), "line 2: it has 9 cells"),
            (&format!("{PUZZLE}\n53."), "line 2: it has 3 cells"),
            (&short, "line 2: the grid that begins here has 8 of its 9 rows"),
            ("1,2,3,4\n1,,,4\n,4,,\n,,,\n,,,2", "has 1 of its 4 rows"),
            ("1..4\n.5..\n....\n...2", "line 2: it has the digit 5"),
            ("1,,,4\n,4,,#N/A\n,,,\n,,,2", "line 2: '#' is no digit"),
            ("# nothing\n", "it holds no Sudoku"),
        ],
    );
    assert_refused("sudoku 6", &[("", "the side 4, 9, 16 or 25")]);
    assert_refused("sudoku f nth=2", &[(PUZZLE, "bad --nth '2'")]);
}

#[test]
fn tiles_are_drawn_in_many_ways() {
    for text in [
        "##\n#.\n\n###",
        "My tiles\nL\n  # #\n  #\n\n\nI:\n  # # #",
        "x,x,\nx,,\n,,\nx,x,x",
        "1 1\n1 0\n\n1 1 1",
        "■■\n■□\n\n■\n■\n■",
    ] {
        let tiling = families::parse(&read("tiling 3x2 tiles=f reuse", text).unwrap()).unwrap();
        let lines = common::solutions(&Run::of(&*tiling, Engine::Auto))
            .iter()
            .map(|s| tiling.line(s))
            .collect_vec();
        assert_eq!(lines, ["AAA/BBB", "AAB/ABB", "ABB/AAB"], "{text}");
    }
    assert_eq!(
        read("tiling 2x2 tiles=f", "aa\n\nb\nb"),
        Ok("tiling 2x2 --tiles AA;;B;B".to_owned())
    );
    assert_eq!(
        read("tiling f tiles=Dominoes reuse", ". .\nx ."),
        Ok("tiling 2x2 --tiles dominoes --reuse --hole a1".to_owned())
    );
    assert_refused(
        "tiling 3x2 tiles=f",
        &[
            ("AA\nBB", "line 2: one tile has both 'A' and 'B'"),
            ("##\n\n##..#", "line 3: the tile that begins here is not in one piece"),
            ("", "no tile"),
        ],
    );
    assert_eq!(
        read("tiling 3x2 tiles=f", "L\nL\nLL\n\n#,#"),
        Ok("tiling 3x2 --tiles #;#;##;;##".to_owned())
    );
    assert_refused("tiling 2x2 tiles=f", &[("00\n\n11", "line 1: 0 is an empty cell")]);
    assert_refused(
        "tiling 3x2 tiles=hexominoes",
        &[("", "--tiles takes pentominoes, tetrominoes")],
    );
}

#[test]
fn dlx_files_are_read_as_published() {
    let text = "| Knuth's comment\n\n a  2|b 0:3|c,d | x\n|another\na x:red\n\tb c,d\nx\n";
    assert_eq!(
        read("cover f", text),
        Ok("cover a,2:2|b,0:3|c%2Cd,|,x;a,x:red;b,c%2Cd;x".to_owned())
    );
    assert_refused(
        "cover f",
        &[
            ("A title\na b\na", "line 2: 'a' is not among the items, which line 1 lists"),
            ("a b a", "line 1: the item 'a' is listed twice"),
            ("a | x | y", "line 1: '|' is no item"),
            ("3:2|a", "line 1: '3:2|a' is no item"),
            ("a b\n\na a", "line 3: 'a' is in this option twice"),
            ("a | x\na:1", "line 2: 'a' is a primary item"),
            ("a | x\na x:", "line 2: 'x' lacks a colour"),
            ("| nothing", "it holds no items"),
        ],
    );
}

#[test]
fn dimacs_files_are_read_as_published() {
    for text in [
        "c SATLIB\nc ind\np cnf 3  2 \n 1 -2 0\n3 0\n%\n0\n\n",
        "p cnf 3 2\n1\n-2 0\n3\n",
        "1 -2 0\n3 0",
    ] {
        assert_eq!(read("cnf f", text), Ok("cnf p,cnf,3,2;1,-2,0;3,0".to_owned()), "{text}");
    }
    assert_eq!(
        read("cnf f", "c p show 3 0\nc ind 1 0\np cnf 3 1\n2 3 0"),
        Ok("cnf c,ind,1,3,0;p,cnf,3,1;2,3,0".to_owned())
    );
    assert_refused(
        "cnf f",
        &[
            (
                "p cnf 3 3\n1 0\n2 0\n",
                "line 1: the header promises 3 clauses, and the file holds 2",
            ),
            ("p cnf 12 2\n1 2 0\n-1 1", "line 3: the last clause lacks its 0"),
            ("p cnf 2 1\n1 3 0", "line 2: it has a variable beyond the 2"),
            ("p cnf 2 2\n1 0\n2 x 0", "line 3: 'x' is no literal"),
            ("p wcnf 2 1\n3 1 2 0", "line 1: it is the header of another format"),
            ("c ind 3 0\np cnf 2 1\n1 0", "line 1: '3' is none of the 2 variables"),
            ("p cnf 2000000000 0", "line 1: the limit is 5000000 variables"),
        ],
    );
}

#[test]
fn puzzles_past_a_limit_are_refused() {
    for (words, cause) in [
        ("langford 1001", "from 1 to 1000"),
        ("pigeonhole 0", "from 1 to 1000"),
        ("pieces 101 count=5", "up to 10000 squares"),
        ("pieces 8", "--count is missing"),
        ("pieces 8 count=2 piece=pawn", "use queen, rook"),
        ("tiling 1000x1000", "the limit is 20 million"),
        ("colouring f colours=0", "bad --colours '0'"),
    ] {
        assert_refused(words, &[("1 2", cause)]);
    }
}

/// The exit code of `verify`, and how many solutions are valid.
fn verify(puzzle: &str, text: &str) -> (i32, u64) {
    let (puzzle, options) = (families::parse(puzzle).unwrap(), Options::default());
    match Verifier::new(&*puzzle, &options).verify(text, &Budget::default()) {
        Ok(verdict) => (i32::from(verdict.status != Status::Valid), verdict.valid),
        Err(_) => (2, 0),
    }
}

const COLOURING: &str = "colouring 1..4 --edges 1-2,1-3,2-3,3-4 --colours 3";
const MAP: &str = "colouring NT,SA,WA --edges NT-SA,NT-WA --colours 2";
const COVER: &str = "cover A,B,C,D,E,F,G;C,E,F;A,D,G;B,C,F;A,D;B,G;D,E,G";
const DOMINOES: &str = "tiling 3x2 --tiles dominoes --reuse";
const ROOKS: &str = "pieces 4x4 --piece rook --count 2";
const FORMULA: &str = "cnf p,cnf,3,1;-1,-2,0";
const PAIRS: &str = "4 1 3 1 2 4 3 2";

#[test]
fn right_solutions_pass_in_the_layouts_that_programs_print() {
    let (sudoku, grid) = (&format!("sudoku {PUZZLE}"), rows(SOLVED, " ", ""));
    let cases: &[(&str, &[&str])] = &[
        (
            sudoku,
            &[
                &format!(
                    "Puzzle:\n{}\n\nSolution:\n{}\n1 solution\n52 backtracks\n",
                    rows(PUZZLE, " ", ".").join("\n"),
                    grid.join("\n")
                ),
                &format!(
                    "2024-01-15 12:30:45 start\n{}\nTime: 0.0123",
                    grid.chunks(3).map(|band| band.join("\n")).join("\n\n")
                ),
                &format!("[[{}]]", rows(SOLVED, ", ", "").join("], [")),
                &format!("[[{}.]]", rows(SOLVED, ". ", "").join(".]\n [")),
                &format!("[\n [\n{}\n ]\n]", rows(SOLVED, ",\n", "").join("\n ],\n [\n"))
                    .replace("\n ],\n [", ","),
                &format!("{},{SOLVED}", PUZZLE.replace('.', "0")),
                &rows(SOLVED, "", "").join("\n"),
            ],
        ),
        (
            COLOURING,
            &[
                "Solution exists, with these colours\n0 1 2 0\n",
                "1231",
                "1\n2\n3\n1",
                "4: 1\n3: 3\n1: 1\n2: 2",
                "Graph with 4 vertices and 4 edges\n\nVertex 0 ---> Color 0\nVertex 1 ---> Color 1\nVertex 2 ---> Color 2\nVertex 3 ---> Color 0",
                "1 1\n2 2\n3 3\n4 1",
                "{1: 1, 2: 2, 3: 3, 4: 1}",
                "[(1, 1), (2, 2), (3, 3), (4, 1)]",
                "['red', 'green', 'blue', 'red']",
                "R G B R",
            ],
        ),
        (MAP, &["{'WA': 'red', 'NT': 'green', 'SA': 'red'}", "WA = 2\nSA = 2\nNT = 1"]),
        (
            "langford 4",
            &[
                "41312432",
                "4-1-3-1-2-4-3-2",
                "#1: 4 1 3 1 2 4 3 2",
                "4 1 3 1 2 4 3 2 (valid)\n1 solution",
                "n = 4\n[3, 0, 2, 0, 1, 3, 2, 1]",
            ],
        ),
        (
            COVER,
            &[
                "5 1 4\n1 solution",
                "Solution 1: [0, 3, 4]\nSolutions: 1",
                "1:\n A D (2 of 2)\n E F C (1 of 1)\n B G (1 of 1)",
            ],
        ),
        (
            DOMINOES,
            &[
                "Tiling:\naab\nccb\nOK",
                "[[1, 1, 2], [3, 3, 2]]",
                "['AAB', 'CCB']",
                "AA\nBC\nBC",
                "AABCCB",
            ],
        ),
        ("tiling 3x2 --tiles AAA;;BBB", &["BBB/AAA", "1 1 1\n2 2 2"]),
        (
            ROOKS,
            &[
                "b2, a1",
                "Ra1 Rb2",
                "[(0, 0), (1, 1)]",
                "(1, 1)\n(4, 4)",
                "R---\n-R--\n----\n----",
                "|R| | | |\n| |R| | |\n| | | | |\n| | | | |",
            ],
        ),
        (
            FORMULA,
            &[
                "s SATISFIABLE\nv 1 -2\nv 3 0",
                "SAT\n1 -2 3 0",
                "1 0 1",
                "[True, False, True]",
                "{1: True, 2: False, 3: True}",
                "x1 = 1\nx2 = 0\nx3 = 0",
                "3",
            ],
        ),
    ];
    let misread = cases.iter().flat_map(|(puzzle, texts)| {
        texts.iter().map(move |text| (puzzle, text, verify(puzzle, text)))
    });
    let misread = misread.filter(|case| case.2 != (0, 1)).collect_vec();
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn no_wrong_or_damaged_solution_passes() {
    let sudoku = &format!("sudoku {PUZZLE}");
    let after_pairs = |line: &str| format!("{PAIRS}\n{line}");
    let cases: &[(&str, &[&str])] = &[
        (
            sudoku,
            &[
                &SOLVED.replacen("53", "35", 1),
                &SOLVED[..72],
                &format!("{SOLVED}\n{}x", &SOLVED[..80]),
                &format!("{SOLVED}\n{}", SOLVED.replace('5', "?")),
                &format!("{SOLVED}\n{}", rows(&SOLVED.replace('5', "?"), "", "").join("\n")),
                &format!("{SOLVED}\n{SOLVED}"),
            ],
        ),
        (
            COLOURING,
            &[
                "3: 1\n1: 2\n2: 3\n4: 1",
                "1: 1\n2: 2\n3: 3\n3: 1",
                "1: 1\n2: 2\n3: 3\n4: -1",
                "{1: 1, 2: 2, 3: 3, 4: -1}",
                "1 2 3 4",
                "['red', 'green', 'blue', 'pink']",
                "{1: 1, 2: 2, 3: 3, 4: 1}\n{1: 1, 2: None, 3: 3, 4: 1}",
                "{1: 1, 2: 2, 3: 3, 4: 1}\n{1: 1, 2: 1,",
                "1 2 3 1\n{1: 1, 2: 1, 3: 1, 4: 1}",
                "[1, 2, 3, 1]\n[1, None, None, None]",
                "coloring: 1 2 3 1\ncoloring: 1 1",
            ],
        ),
        (MAP, &["WA: red\nNT: red\nSA: green"]),
        (
            "langford 4",
            &[
                &after_pairs("[2, None, None, 2, None, None, None, None]"),
                &after_pairs("2 _ _ 2 _ _ _ _"),
                &after_pairs("#2: 2 3 4 2 1 3 4 1"),
                &after_pairs("2-3-4-2-1-3-4-1"),
                &after_pairs("2 3 -1 2 1 3 1 -1"),
                &after_pairs("2 3 4"),
                &after_pairs("2"),
                &format!("Found {PAIRS}\nFound 2 3"),
            ],
        ),
        (COVER, &["1 4", "1 4 5 5", "1 4 7", "cover: 1 4 5\ncover: 2 3", "A D\nB G"]),
        (
            DOMINOES,
            &["aab\nccb\n\naaab\nccbb", "aab\nccb\n\nab", "AAB/CCB\nAAABBB", "AAB/CC", "AA./CC."],
        ),
        (
            ROOKS,
            &[
                "a1 b2 a3 b4",
                "[(0,0),(1,1),(0,2),(1,3)]",
                "a1 a2",
                "a1 e5",
                "a1 a1",
                "R...\n.R..\n....",
            ],
        ),
        (
            FORMULA,
            &["s SATISFIABLE\nv 1", "UNSAT\n42", "[1, 1, 1]", "1 2 -3", "-1 -2", "1 -1 -2 3"],
        ),
    ];
    let verdicts = cases.iter().flat_map(|(puzzle, texts)| {
        texts.iter().map(move |text| (puzzle, text, verify(puzzle, text)))
    });
    let passed = verdicts.filter(|case| case.2.0 == 0).collect_vec();
    assert!(passed.is_empty(), "{passed:#?}");
    assert_eq!(verify(COVER, "Option 1\nOption 4\nOption 5"), (2, 0));
}

#[test]
fn all_that_the_lab_writes_reads_back() {
    let examples = families::kinds().flat_map(|kind| kind.examples).copied();
    for text in examples.chain([
        "tiling 20x3",
        "tiling 2x60 --tiles dominoes --reuse",
        "sudoku 16",
        "pieces 12x2 --count 2",
    ]) {
        let puzzle = &*families::parse(text).unwrap();
        let mut solutions = Vec::new();
        let mut keep = |solution: &[u32]| {
            solutions.push(solution.to_vec());
            if solutions.len() < 50 { Continue(()) } else { std::ops::ControlFlow::Break(()) }
        };
        Run::of(puzzle, Engine::Auto).list(&Budget::default(), &mut keep).unwrap();
        for format in [Format::Line, Format::Board, Format::Matrix, Format::Json, Format::Svg] {
            let (mut writer, mut out) = (SolutionWriter::of(puzzle, format, "auto"), Vec::new());
            solutions.iter().for_each(|solution| writer.write(&mut out, solution).unwrap());
            writer.finish(&mut out).unwrap();
            let written = String::from_utf8(out).unwrap();
            if format != Format::Svg {
                assert_eq!(
                    verify(text, &written),
                    (solutions.is_empty().into(), solutions.len() as u64),
                    "{text}\n{written}"
                );
            } else if !solutions.is_empty() {
                let picture = roxmltree::Document::parse(&written).unwrap();
                let drawn = picture
                    .descendants()
                    .filter(|node| node.attribute("class") == Some("solution"));
                assert_eq!(drawn.count(), solutions.len(), "{text}");
            }
            for line in written.lines().filter(|_| format == Format::Json) {
                assert_eq!(
                    serde_json::to_string(&serde_json::from_str::<Record>(line).unwrap()).unwrap(),
                    line
                );
            }
        }
    }
}
