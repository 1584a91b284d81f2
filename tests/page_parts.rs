//! The parts from which a page draws a puzzle, its faults, its clauses and its charts.

mod common;

use std::fs;

use itertools::Itertools;
use puzzlelab::families;
use puzzlelab::lab::verify::{Options, Verifier};
use puzzlelab::puzzle::Budget;
use puzzlelab::report::{BoardView, ClauseMap};
use puzzlelab::sat::{encode_instance, export_encodings};
use serde_json::{json, to_value};

fn examples() -> impl Iterator<Item = &'static str> {
    families::kinds().flat_map(|kind| kind.examples).copied()
}

#[test]
fn any_numbers_can_be_drawn_as_an_attempt() {
    let mut rng = fastrand::Rng::with_seed(0);
    for example in examples() {
        let puzzle = families::parse(example).unwrap();
        let board = BoardView::of(&*puzzle).unwrap();
        for (len, bound) in (0..40).cartesian_product([1, 4, 20]) {
            let item = |_| if rng.u8(..20) == 0 { u32::MAX } else { rng.u32(..bound) };
            let svg = format!("<svg>{}</svg>", board.attempt(&(0..len).map(item).collect_vec()));
            assert!(roxmltree::Document::parse(&svg).is_ok(), "{example}: {svg}");
        }
    }
}

#[test]
fn a_verdict_keeps_the_wrong_solutions() {
    let (puzzle, options) = (families::parse("queens 4").unwrap(), Options::default());
    let verdict =
        Verifier::new(&*puzzle, &options).verify("2 4 1 3\n1 3 4 2\n", &Budget::default());
    assert_eq!(verdict.unwrap().attempts, [(2, vec![0, 2, 3, 1])]);
}

#[test]
fn a_map_has_the_clauses_of_the_export() {
    let budget = Budget::default();
    for example in examples() {
        let puzzle = &*families::parse(example).unwrap();
        assert!(!export_encodings(puzzle).is_empty(), "{example}");
        for encoding in export_encodings(puzzle) {
            let mut file = Vec::new();
            encode_instance(puzzle, Some(encoding), false, &mut file, &budget).unwrap();
            let file = String::from_utf8(file).unwrap();
            let lines = file.lines().filter(|line| !line.starts_with(['c', 'p']));
            let numbers = lines.flat_map(str::split_whitespace).map(|word| word.parse().unwrap());
            let numbers: Vec<i64> = numbers.collect();
            let clauses = numbers.split_inclusive(|&number| number == 0);
            let clauses = clauses.map(|clause| &clause[..clause.len() - 1]).collect_vec();
            let map = ClauseMap::of(puzzle, Some(encoding), false, &budget).unwrap();
            assert_eq!(to_value(map).unwrap()["clauses"], json!(clauses), "{example}: {encoding}");
        }
    }
}

#[test]
fn a_variable_lies_on_the_square_that_it_names() {
    let puzzle = &*families::parse("queens 5").unwrap();
    let map = ClauseMap::of(puzzle, None, false, &Budget::default()).unwrap();
    let spots = BoardView::of(puzzle).unwrap().spots();
    let expected = spots.into_iter().map(|(name, at)| (name, [at])).collect_vec();
    assert_eq!(to_value(map).unwrap()["variables"], json!(expected));
}

#[test]
fn a_chart_tells_the_puzzles_of_one_file_apart() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("two.txt"), "1...............\n2...............\n").unwrap();
    let words = "compare sudoku two.txt --engines backtrack --report two.html";
    common::expect(0, common::puzzlelab(words).current_dir(&folder));
    let page = fs::read_to_string(folder.path().join("two.html")).unwrap();
    assert!(page.contains(">two #1</text>") && page.contains(">two #2</text>"), "{page}");
}
