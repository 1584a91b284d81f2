//! One suite over every encoding: the same solutions as native search, and one model for each.

mod common;

use std::collections::HashSet;
use std::time::Duration;

use common::{count, engine, puzzle, run, solutions, table};
use puzzlelab::puzzle::{Budget, Outcome, Puzzle, Stop};
use puzzlelab::sat::{self, Encoding};
use varisat::ExtendFormula;

/// Small puzzles with every kind of rule, with and without solutions.
const PUZZLES: &[&str] = &[
    "queens 1",
    "queens 1 --block a1",
    "queens 2",
    "queens 3",
    "queens 4",
    "queens 7",
    "queens 8",
    "queens 8 --place a8 --block e7,f7",
    "queens 6 --place a1,b2",
    "queens 6 --place b6 --block b6",
    "queens 4 --block a1,b1,c1,d1",
    "tour 1x1",
    "tour 1x1 --start a1 --end a1",
    "tour 1x1 --closed",
    "tour 1x1 --magic",
    "tour 1x2",
    "tour 1x2 --piece 0,1",
    "tour 1x2 --piece 0,1 --end a1",
    "tour 1x2 --piece 0,1 --start a1 --end a2",
    "tour 1x2 --piece 0,1 --closed",
    "tour 1x2 --piece 0,1 --symmetry mirror",
    "tour 2x2 --piece 0,1 --symmetry quarter-turn",
    "tour 3x3",
    "tour 3x3 --hole b2",
    "tour 3x3 --hole b2 --closed --start c1",
    "tour 3x4",
    "tour 3x4 --closed",
    "tour 3x4 --start a1",
    "tour 3x4 --start a2",
    "tour 3x4 --end b1",
    "tour 3x4 --start b1 --end a1",
    "tour 3x3 --piece 0,1",
    "tour 3x3 --piece 0,1 --closed",
    "tour 3x3 --piece 0,1+1,1 --closed",
    "tour 3x3 --piece 0,1+1,1 --start b2 --end a1",
    "tour 4x4 --piece 0,1 --symmetry mirror",
    "tour 3x4 --piece 0,1+1,1 --symmetry mirror",
    "tour 3x4 --piece 0,1+1,1 --symmetry half-turn",
    "tour 3x4 --piece 0,1+1,1 --symmetry quarter-turn",
    "tour 4x4 --piece 0,1+1,1 --symmetry quarter-turn",
    "tour 3x4 --piece 0,1+1,1 --hole a1 --symmetry mirror",
    "tour 3x4 --piece 0,1+1,1 --hole a1,c1 --symmetry mirror",
    "tour 3x3 --piece 0,1+1,1+1,2 --magic",
    "tour 3x3 --piece 0,1+1,1+1,2+2,2 --magic --closed --start b1",
    "tour 4x2 --piece 0,1+1,1+0,2 --magic",
    "tour 4x3 --piece 0,1+0,2+1,2 --hole a2,b2,c2,d2 --magic",
    "tour 3x4 --magic",
    "graph 1..6 --edges 1-2,2-3,1-3,4-5,5-6,4-6,1-4,2-5,3-6",
    "graph 1..6 --edges 1-2,2-3,1-3,4-5,5-6,4-6,1-4,2-5,3-6 --fixed 1-4 --closed",
    "graph 1..6 --edges 1-2,2-3,1-3,4-5,5-6,4-6,1-4,2-5,3-6 --fixed 1-2,5-6 --start 2",
    "graph 1..6 --edges 1-2,2-3,1-3,4-5,5-6,4-6 --closed",
    "graph 1..4 --edges 1-2,1-3,1-4,2-3,3-4 --fixed 1-2,1-3,1-4",
];

fn by_sat(puzzle: &Puzzle, encoding: Encoding) -> Vec<Vec<u32>> {
    solutions(&engine(puzzle, &format!("sat:{encoding}")))
}

/// The models of a DIMACS file over all of its variables, as a plain model counter sees them.
fn models(dimacs: &[u8]) -> usize {
    let formula = varisat::dimacs::DimacsParser::parse(dimacs).expect("the header is exact");
    let mut solver = varisat::Solver::new();
    solver.add_formula(&formula);
    let mut models = 0;
    while solver.solve().unwrap() {
        let model = solver.model().unwrap();
        assert_eq!(model.len(), formula.var_count(), "a variable is free");
        solver.add_clause(&model.into_iter().map(|lit| !lit).collect::<Vec<_>>());
        models += 1;
    }
    models
}

#[test]
fn every_encoding_lists_what_native_search_lists() {
    for text in PUZZLES {
        let puzzle = puzzle(text);
        let expected = solutions(&engine(&puzzle, "textbook"));
        for encoding in Encoding::fitting(&puzzle) {
            assert_eq!(by_sat(&puzzle, encoding), expected, "{text} in {encoding}");
        }
        if Encoding::Edges.obstacle(&puzzle).is_none() {
            assert_eq!(solutions(&engine(&puzzle, "sat:arcs")), expected, "{text} in arcs");
        }
    }
}

#[test]
fn every_export_has_one_model_for_each_solution() {
    for text in PUZZLES {
        let puzzle = puzzle(text);
        let expected = solutions(&engine(&puzzle, "textbook")).len();
        for encoding in Encoding::fitting(&puzzle).filter(|encoding| encoding.is_self_contained()) {
            let mut file = Vec::new();
            sat::encode(&puzzle, encoding, &mut file, &Budget::default()).unwrap();
            assert_eq!(models(&file), expected, "{text} in {encoding}");
        }
    }
}

#[test]
fn the_default_lists_the_classic_sets() {
    let queens = (1..=10).map(|n| format!("queens {n}"));
    let tours = ["3x4", "4x5", "5x5", "3x10 --closed", "5x6 --closed", "6x6 --closed"];
    for text in queens.chain(tours.map(|tour| format!("tour {tour}"))) {
        let puzzle = puzzle(&text);
        let native = solutions(&engine(&puzzle, "backtrack"));
        assert_eq!(solutions(&engine(&puzzle, "sat")), native, "{text}");
    }
}

#[test]
fn symmetric_circuits_have_their_published_counts() {
    let small =
        |text: &str| text.contains("symmetry") && !text.contains("8x8") && !text.contains("10x10");
    let rows: Vec<_> = table("tour-counts.tsv").into_iter().filter(|row| small(&row[0])).collect();
    assert!(rows.len() >= 7);
    for row in rows {
        let puzzle = puzzle(&format!("tour {}", row[0].replace(" --unique", "")));
        for name in ["sat:edges", "sat:arcs", "sat:counter"] {
            let run = engine(&puzzle, name).unique(row[0].contains("--unique"));
            assert_eq!(count(&run), row[1], "{} by {name}", row[0]);
        }
    }
}

#[track_caller]
fn has_solution(text: &str) -> bool {
    match engine(&puzzle(text), "sat").solve(&Budget::default()).unwrap().outcome {
        Outcome::Stopped(stop) => panic!("{text}: {stop}"),
        outcome => outcome == Outcome::Solved,
    }
}

#[test]
fn the_classic_tours_are_found() {
    for tour in [
        "5x8 --piece giraffe",
        "10x10 --piece giraffe --closed",
        "10x10 --piece zebra --closed",
        "10x10 --piece 0,3+2,2 --closed",
        "14x14 --piece antelope --closed",
        "54x54 --closed",
    ] {
        assert!(has_solution(&format!("tour {tour}")), "{tour}");
    }
}

#[test]
fn colour_clauses_settle_what_cuts_cannot() {
    for tour in [
        "7x7 --closed",
        "9x9 --start b1",
        "8x8 --start a1 --end h8",
        "8x20 --piece giraffe --closed",
    ] {
        assert!(!has_solution(&format!("tour {tour}")), "{tour}");
    }
}

#[test]
fn parity_refutes_a_flower_snark() {
    // Each of the 25 petals is a centre with three tips. One ring of tips closes, and two cross over.
    let (petals, mut edges) = (25, Vec::new());
    for petal in 0..petals {
        let (here, next) = (4 * petal + 1, 4 * ((petal + 1) % petals) + 1);
        for (tip, crossed) in [(1, 1), (2, 3), (3, 2)] {
            let onward = if petal + 1 == petals { crossed } else { tip };
            edges.extend([(here, here + tip), (here + tip, next + onward)]);
        }
    }
    let edges: Vec<_> = edges.iter().map(|(a, b)| format!("{a}-{b}")).collect();
    let graph = format!("graph 1..{} --edges {}", 4 * petals, edges.join(","));
    assert!(!has_solution(&format!("{graph} --closed")));
    assert!(has_solution(&graph));
}

#[test]
#[ignore = "solves all 1710 boards"]
fn every_leaper_board_is_decided() {
    for row in table("leaper-boards.tsv") {
        let closed = if row[2] == "closed" { " --closed" } else { "" };
        let text = format!("tour {} --piece {}{closed}", row[1], row[0]);
        assert_eq!(has_solution(&text), row[3] == "yes", "{text}");
    }
}

#[test]
fn a_long_list_streams_without_repeats() {
    let printed = run(0, "list tour 12x12 --closed --engine sat --limit 500");
    assert_eq!(printed.stdout.lines().collect::<HashSet<_>>().len(), 500);
}

#[test]
fn a_stopped_run_is_unknown_and_keeps_its_figures() {
    let (hard, budget) = (puzzle("tour 8x8 --magic"), Budget::default());
    let answer = engine(&hard, "sat").solve(&budget.with_timeout(Duration::from_millis(300)));
    let answer = answer.unwrap();
    assert_eq!(answer.outcome, Outcome::Stopped(Stop::Timeout));
    assert!(answer.stats.encode_seconds.is_some());
    assert_eq!(run(3, "count queens 14 --engine sat --timeout 0.2").stdout, "");
}

#[test]
fn the_figures_describe_the_formula() {
    let stats = engine(&puzzle("queens 8"), "sat").count(&Budget::default()).unwrap().stats;
    assert_eq!((stats.variables, stats.clauses, stats.cuts), (Some(64), Some(744), None));
    assert!(stats.conflicts > Some(100) && stats.solve_seconds.is_some());
}

#[test]
fn what_cannot_be_built_is_refused_in_one_line() {
    for (words, expected) in [
        ("solve queens 1000 --engine sat:pairwise", &["1.7 billion clauses", "'product'"][..]),
        ("encode queens 100000000", &["too large", "--engine auto"]),
        ("encode tour 100x100 --encoding position", &["million variables", "'counter'"]),
        ("solve tour 10000x10000 --closed --engine sat", &["too large", "--engine auto"]),
        ("solve queens 8 --engine sat:edges", &["is for tours"]),
        ("solve queens 8 --engine sat:ladder", &["'ladder'", "pairwise"]),
        ("solve tour 8x8 --magic --engine sat:counter", &["--magic"]),
        ("encode tour 6x6 --encoding pairwise", &["position, counter"]),
        ("encode tour 6x6 --encoding edges", &["not self-contained", "'counter'", "--certificate"]),
        ("encode tour 6x6 --encoding arcs", &["not self-contained", "counter"]),
    ] {
        let printed = run(2, words);
        assert_eq!((printed.stdout.as_str(), printed.stderr.lines().count()), ("", 1), "{words}");
        assert!(expected.iter().all(|part| printed.stderr.contains(part)), "{printed:?}");
    }
}
