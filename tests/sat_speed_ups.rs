//! Threads, seeds and broken symmetries change how SAT finds the solutions, and never which.

mod common;

use std::ops::ControlFlow;
use std::time::Duration;

use common::{count, run, solutions};
use itertools::Itertools;
use puzzlelab::engine::{Engine, Run, Task};
use puzzlelab::families;
use puzzlelab::instance::Instance;
use puzzlelab::puzzle::{Budget, Classes, Outcome, Stats, Stop};
use puzzlelab::sat::{self, Encoding};
use serde_json::Value;
use varisat::ExtendFormula;

fn budget(threads: usize, seed: u64) -> Budget {
    let mut budget = Budget::default();
    (budget.threads, budget.seed) = (threads, seed);
    budget
}

/// The first `limit` solutions in their order, and the work without its times.
fn listed(text: &str, engine: &str, budget: &Budget, limit: usize) -> (Vec<Vec<u32>>, Stats) {
    let (puzzle, mut all) = (families::parse(text).unwrap(), Vec::new());
    let answer = Run::of(&*puzzle, engine.parse().unwrap()).list(budget, &mut |solution| {
        all.push(solution.to_vec());
        if all.len() == limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let mut stats = answer.unwrap().stats;
    (stats.seconds, stats.encode_seconds, stats.solve_seconds) = (None, None, None);
    (all, stats)
}

#[test]
fn any_number_of_threads_gives_the_same_list_and_the_same_work() {
    for (text, engine, seed, expected) in [
        ("queens 10", "sat", 0, 724),
        ("queens 9", "sat:product", 5, 352),
        ("queens 9", "dpll", 0, 352),
        ("queens 9", "cdcl", 3, 352),
        ("tour 5x5", "sat", 0, 1728),
        ("tour 5x5 --start a1", "cdcl:edges", 0, 304),
        ("langford 8", "sat", 0, 300),
    ] {
        let alone = listed(text, engine, &budget(1, seed), usize::MAX);
        assert_eq!(alone.0.iter().unique().count(), expected, "{text}");
        for threads in [2, 7] {
            assert!(listed(text, engine, &budget(threads, seed), usize::MAX) == alone, "{text}");
        }
    }
}

#[test]
fn threads_end_when_the_list_has_enough_or_time_is_up() {
    let [alone, together] =
        [1, 3].map(|threads| listed("queens 24", "sat", &budget(threads, 0), 900));
    assert_eq!(alone.0, together.0);

    let (queens, budget) = (families::parse("queens 18").unwrap(), budget(3, 0));
    let budget = budget.with_timeout(Duration::from_millis(300));
    let answer = Run::of(&*queens, "sat".parse().unwrap()).count(&budget).unwrap();
    assert_eq!((answer.outcome, answer.count), (Outcome::Stopped(Stop::Timeout), None));
}

#[test]
fn a_seed_changes_the_search_and_not_the_set() {
    for engine in ["sat", "cdcl"] {
        let lists =
            [0, 1, 2, 1].map(|seed| listed("queens 8", engine, &budget(1, seed), usize::MAX).0);
        assert!(lists[..3].iter().all_unique() && lists[1] == lists[3], "{engine}");
        assert!(lists.iter().map(|list| list.iter().sorted().collect_vec()).all_equal());
    }
}

#[cfg(unix)]
#[test]
fn each_run_of_a_comparison_takes_the_next_seed() {
    let folder = tempfile::tempdir().unwrap();
    let mut command =
        common::puzzlelab("compare queens 3 --engines sat@mine --runs 3 --seed 7 --solver");
    command.arg("mine=sh -c 'echo $0 >>seeds; echo s UNSATISFIABLE; exit 20' {seed}");
    common::expect(0, command.current_dir(&folder));
    assert_eq!(std::fs::read_to_string(folder.path().join("seeds")).unwrap(), "7\n8\n9\n");
}

/// The models of the export with lex-leader clauses, over all its variables.
fn leaders(puzzle: &dyn Instance, encoding: &str) -> usize {
    let mut dimacs = Vec::new();
    sat::encode_instance(puzzle, Some(encoding), true, &mut dimacs, &Budget::default()).unwrap();
    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(&dimacs[..]).unwrap();
    let mut next = || {
        let model = solver.solve().unwrap().then(|| solver.model().unwrap())?;
        solver.add_clause(&model.iter().map(|&lit| !lit).collect_vec());
        Some(())
    };
    std::iter::from_fn(&mut next).count()
}

#[test]
fn broken_symmetries_leave_every_list_and_count_as_it_is() {
    let examples = families::kinds().flat_map(|kind| kind.examples.iter().copied());
    let more = [
        "queens 7 --block d4",
        "tour 3x4 --start a1 --end a4",
        "tour 3x4 --start a1 --end c4",
        "tour 3x3 --piece 0,1+1,1 --closed",
        "tour 4x4 --piece 0,1 --symmetry mirror",
        "tiling 4x4 --tiles dominoes --reuse",
        "pieces 4 --piece knight --count 4 --dominate",
        "langford 7",
    ];
    let own = families::kinds().flat_map(|kind| kind.own_encodings).map(|own| own.0.to_owned());
    let encodings = Encoding::ALL.map(|e| e.to_string()).into_iter().chain(own).unique();
    let names = encodings.map(|name| format!("sat:{name}")).chain(["cdcl".to_owned()]);
    let engines =
        names.map(|name| name.parse::<Engine>().unwrap().breaking_symmetry()).collect_vec();
    for text in examples.chain(more) {
        let puzzle = &*families::parse(text).unwrap();
        let fitting =
            engines.iter().filter(|e| e.supports_instance(puzzle, Task::List, true).is_ok());
        for (engine, unique) in fitting.cartesian_product([false, true]) {
            let run =
                |engine: &Engine| Run::of(puzzle, engine.clone()).shortcuts(false).unique(unique);
            let expected = solutions(&run(&Engine::Textbook));
            assert_eq!(solutions(&run(engine)), expected, "{engine} {text}");
            let found = run(engine).solve(&Budget::default()).unwrap().solution;
            assert_eq!(found.is_some(), !expected.is_empty(), "{engine} {text}");
        }
    }
}

#[test]
fn an_export_keeps_one_model_of_each_class() {
    for (text, encoding) in [
        ("queens 8", "pairwise"),
        ("queens 7 --place d4", "product"),
        ("langford 7", "sequential"),
        ("tour 3x10 --closed", "counter"),
        ("tour 4x4 --piece 0,1 --closed", "position"),
        ("tiling 4x4 --tiles dominoes --reuse", "pairwise"),
        ("pieces 4 --piece king --count 3", "pairwise"),
        ("colouring 1..5 --edges 1-2,2-3,3-4,4-5,1-5 --colours 4", "pairwise"),
    ] {
        let puzzle = &*families::parse(text).unwrap();
        let (all, classes) =
            (solutions(&Run::of(puzzle, Engine::Textbook)), Classes::of_instance(puzzle));
        let expected = all.iter().map(|solution| classes.representative(solution)).unique().count();
        assert!(expected < all.len(), "{text}");
        assert_eq!(leaders(puzzle, encoding), expected, "{text}");
    }
}

fn conflicts(code: i32, words: &str) -> u64 {
    let result: Value =
        serde_json::from_str(&run(code, &format!("{words} --format json")).stdout).unwrap();
    result["stats"]["conflicts"].as_u64().unwrap()
}

#[test]
fn broken_symmetries_save_conflicts() {
    let words = "count queens 10 --unique --engine sat";
    assert!(3 * conflicts(0, &format!("{words} --break-symmetry")) < conflicts(0, words));

    let pigeons = families::parse("pigeonhole 30").unwrap();
    let engine = "sat".parse::<Engine>().unwrap().breaking_symmetry();
    assert_eq!(count(&Run::of(&*pigeons, engine).shortcuts(false)), "0");

    let table =
        run(0, "compare queens 8 --task count --engines backtrack,sat --break-symmetry -f json");
    let study: Value = serde_json::from_str(&table.stdout).unwrap();
    assert!(
        study["rows"][1]["count"] == "92"
            && study["rows"][1]["stats"]["variables"].as_u64() > Some(64)
    );
}

#[test]
fn symmetry_is_not_broken_in_silence_where_it_cannot_be() {
    let folder = tempfile::tempdir().unwrap();
    for (words, cause) in [
        ("count queens 8", "use it with the engine sat"),
        ("compare queens 8 --engines backtrack", "use it with the engine sat"),
        ("encode sudoku 4", "no symmetry to break"),
        ("count sudoku 4 --engine sat", "no symmetry to break"),
        ("solve queens 3 --engine sat --certificate proof", "a certificate takes no"),
    ] {
        let mut command = common::puzzlelab(&format!("{words} --break-symmetry"));
        let printed = common::expect(2, command.current_dir(&folder));
        assert!(
            printed.stderr.contains(cause) && printed.stdout.is_empty(),
            "{words}: {printed:?}"
        );
    }
}
