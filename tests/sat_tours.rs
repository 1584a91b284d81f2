//! What helps `edges` and `arcs` where cuts alone are too slow: elimination, and a first model.

mod common;

use std::fs;
use std::path::Path;

use common::{count, engine, expect, puzzle, puzzlelab};
use itertools::Itertools;
use puzzlelab::puzzle::{Budget, Outcome};

const ENGINES: [&str; 2] = ["sat:edges", "sat:arcs"];

/// The edges of the generalised Petersen graph GP(n, 2): a ring, spokes, and a star inside.
///
/// It has no Hamiltonian cycle if n is 5 modulo 6, and very many shorter cycles.
fn petersen(n: u32) -> impl Iterator<Item = (u32, u32)> {
    let (outer, inner) = (move |v| 1 + v % n, move |v| 1 + n + v % n);
    (0..n).flat_map(move |v| {
        [(outer(v), outer(v + 1)), (outer(v), inner(v)), (inner(v), inner(v + 2))]
    })
}

#[test]
fn elimination_refutes_a_petersen_graph_and_is_rechecked() {
    for name in ENGINES {
        let folder = tempfile::tempdir().unwrap();
        let run = |code, words: &str| expect(code, puzzlelab(words).current_dir(&folder));
        let edges = petersen(59).map(|(a, b)| format!("e {a} {b}\n")).join("");
        fs::write(folder.path().join("g.col"), format!("p edge 118 177\n{edges}")).unwrap();
        run(1, &format!("solve graph g.col --closed --engine {name} --certificate ."));
        run(0, "recheck .");

        // Another order gives other clauses.
        let path = folder.path().join("formula.cnf");
        let formula = fs::read_to_string(&path).unwrap();
        assert!(formula.contains("\nc eliminate "), "{name}");
        fs::write(&path, formula.replace("\nc eliminate ", "\nc eliminate 100 ")).unwrap();
        assert!(run(1, "recheck .").stdout.contains("does not hold"), "{name}");
    }
}

#[test]
fn a_count_is_the_same_after_elimination() {
    let edges = petersen(57).map(|(a, b)| format!("{a}-{b}")).join(",");
    let graph = puzzle(&format!("graph 1..114 --edges {edges} --closed"));
    let expected = count(&engine(&graph, "frontier"));
    for name in ENGINES {
        let answer = engine(&graph, name).count(&Budget::default()).unwrap();
        assert_eq!(answer.count.unwrap().to_string(), expected, "{name}");
        assert!(answer.stats.restarts > Some(0), "{name} needed no help");
    }
}

#[test]
fn a_large_board_starts_from_a_matching() {
    for (tour, name) in ["tour 80x80 --piece zebra --closed", "tour 75x75 --start c7 --end a1"]
        .into_iter()
        .cartesian_product(ENGINES)
    {
        let answer = engine(&puzzle(tour), name).solve(&Budget::default()).unwrap();
        assert_eq!(answer.outcome, Outcome::Solved, "{tour} by {name}");
        assert!(answer.stats.conflicts < Some(100), "{tour} by {name}: {:?}", answer.stats);
    }
}

/// The release could write `c arcs`, but only in certificates too large to keep. This one is small.
#[test]
fn a_certificate_with_arcs_and_parity_holds() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/lemmas");
    let printed = expect(0, puzzlelab("recheck").arg(folder));
    assert!(printed.stdout.contains("lemmas 3"), "{printed:?}");
}
