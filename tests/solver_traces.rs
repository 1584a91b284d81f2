//! The traces of `dpll` and `cdcl`, replayed against the formula that `encode` writes.

mod common;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;

use common::{expect, puzzlelab, run};
use itertools::Itertools;
use serde_json::Value;

type Clause = BTreeSet<i64>;

/// Follows a trace, and knows nothing of watches or activities.
#[derive(Default)]
struct Replay {
    formula: HashSet<Clause>,
    learnt: HashSet<Clause>,
    /// The level of each literal that holds.
    levels: HashMap<i64, u64>,
    level: u64,
}

impl Replay {
    fn take(&mut self, step: &Value) {
        let literals = step["clause"].as_array().into_iter().flatten();
        let clause: Clause = literals.map(|lit| lit.as_i64().unwrap()).collect();
        let is_known = self.formula.contains(&clause) || self.learnt.contains(&clause);
        let not_false = clause.iter().copied().filter(|lit| !self.holds(-lit)).collect_vec();
        match step["action"].as_str().unwrap() {
            "decide" => {
                let holds = self.levels.keys().copied().collect();
                assert_eq!(forced(&self.formula, &holds), Some(vec![]), "{step} comes too early");
                self.level += 1;
                self.assign(step);
            }
            "propagate" => {
                assert!(is_known && not_false == [step["literal"].as_i64().unwrap()], "{step}");
                self.assign(step);
            }
            "conflict" => assert!(is_known && not_false.is_empty(), "{step}"),
            "learn" => {
                assert!(not_false.is_empty() && self.implies(&clause), "{step}");
                let of_this_level = clause.iter().filter(|&lit| self.levels[&-lit] == self.level);
                assert_eq!(of_this_level.count(), 1, "{step} has no unique implication point");
                self.learnt.insert(clause);
            }
            "backjump" => {
                let level = step["level"].as_u64().unwrap();
                assert!(level < self.level, "{step}");
                self.levels.retain(|_, own| *own <= level);
                self.level = level;
            }
            other => panic!("unknown action {other}"),
        }
    }

    fn holds(&self, lit: i64) -> bool {
        self.levels.contains_key(&lit)
    }

    fn assign(&mut self, step: &Value) {
        let lit = step["literal"].as_i64().unwrap();
        assert!(!self.holds(lit) && !self.holds(-lit) && step["level"] == self.level, "{step}");
        self.levels.insert(lit, self.level);
    }

    /// Whether unit propagation leads from the negation of `clause` to a conflict.
    fn implies(&self, clause: &Clause) -> bool {
        let mut holds = clause.iter().map(|lit| -lit).collect();
        while let Some(units) = forced(self.formula.iter().chain(&self.learnt), &holds) {
            if units.is_empty() {
                return false;
            } else if units.iter().any(|lit| units.contains(&-lit)) {
                break;
            }
            holds.extend(units);
        }
        true
    }
}

/// The literals that `clauses` force, unless one of them is false.
fn forced<'a>(
    clauses: impl IntoIterator<Item = &'a Clause>,
    holds: &BTreeSet<i64>,
) -> Option<Vec<i64>> {
    let mut units = Vec::new();
    for clause in clauses {
        let mut alive = clause.iter().filter(|&lit| !holds.contains(&-lit));
        let first = *alive.next()?;
        units.extend((alive.next().is_none() && !holds.contains(&first)).then_some(first));
    }
    Some(units)
}

/// Replays the trace of `engine` on a puzzle, in an encoding or else the default. Returns its result.
fn replay(puzzle: &str, engine: &str, encoding: Option<&str>) -> Value {
    let option = encoding.map_or(String::new(), |name| format!("--encoding {name}"));
    let dimacs = run(0, &format!("encode {puzzle} {option}")).stdout;
    let lines = dimacs.lines().filter(|line| !line.starts_with(['c', 'p']));
    let numbers = lines.flat_map(str::split_whitespace).map(|word| word.parse().unwrap());
    let numbers: Vec<i64> = numbers.collect();
    let clauses = numbers.split(|&n| n == 0).filter(|clause| !clause.is_empty());
    let formula = clauses.map(|clause| clause.iter().copied().collect()).collect();
    let mut replay = Replay { formula, ..Replay::default() };

    let name = [engine].into_iter().chain(encoding).join(":");
    let json = |command: &str| -> Vec<Value> {
        let words = format!("{command} {puzzle} --engine {name} --format json");
        let output = puzzlelab(&words).output().unwrap().stdout;
        serde_json::Deserializer::from_slice(&output).into_iter().map(Result::unwrap).collect()
    };
    let mut steps = json("trace");
    let result = steps.pop().unwrap_or_else(|| panic!("{name} gives nothing for {puzzle}"));
    for (number, step) in (1..).zip(&steps) {
        assert!(step["step"] == number && step["text"].is_string(), "{step}");
        replay.take(step);
    }
    for (before, step, after) in steps.iter().tuple_windows() {
        if before["action"] == "learn" {
            assert_eq!(
                (&step["action"], &after["clause"]),
                (&"backjump".into(), &before["clause"])
            );
        }
    }
    if result["status"] == "solved" {
        assert!(replay.formula.iter().all(|clause| clause.iter().any(|&lit| replay.holds(lit))));
    } else {
        assert_eq!(result["status"], "impossible");
        assert_eq!(steps.last().unwrap()["action"], "conflict");
        assert!(engine == "dpll" || replay.level == 0);
    }
    assert!(engine == "cdcl" || replay.learnt.is_empty());

    // A cheap proof may answer `solve`. Otherwise it is the same search.
    let solved = json("solve").remove(0);
    let actions = steps.iter().counts_by(|step| step["action"].as_str().unwrap());
    for (action, figure) in
        [("decide", "decisions"), ("propagate", "propagations"), ("conflict", "conflicts")]
    {
        assert_eq!(result["stats"][figure], *actions.get(action).unwrap_or(&0), "{name} {puzzle}");
        assert!(
            solved["engine"] == "precheck" || solved["stats"][figure] == result["stats"][figure]
        );
    }
    assert_eq!(solved["solution"], result["solution"], "{name} {puzzle}");
    result
}

#[test]
fn every_step_follows_from_the_exported_formula() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    let cnf =
        file("f.cnf", "c ind 4 2 0\np cnf 6 5\n1 1 2 0\n-4 4 0\n-2 -4 5 0\n-5 -4 0\n-1 4 0\n");
    let wheel = file("wheel.txt", "1 2\n2 3\n3 4\n4 5\n5 1\n6 1\n6 2\n6 3\n6 4\n6 5\n");
    let cover = file("c.dlx", "2|A B | x\nA x:1\nA B x:2\nA x:2\nB\n");
    for (puzzle, encoding) in [
        ("queens 3", None),
        ("queens 8", None),
        ("queens 8 --break-symmetry", None),
        ("queens 6 --place a1", Some("sequential")),
        ("queens 8 --block a8,c7", Some("commander")),
        ("queens 8", Some("product")),
        ("tour 3x4", None),
        ("tour 3x4 --start a2", None),
        ("tour 3x4", Some("position")),
        (&format!("graph {wheel} --closed"), None),
        (&format!("colouring {wheel} --colours 3"), None),
        (&format!("cnf {cnf}"), None),
        (&format!("cover {cover}"), None),
        ("sudoku 4", None),
        ("langford 5", None),
        ("pigeonhole 4", None),
        ("tiling 4x3 --tiles trominoes --reuse", None),
        ("pieces 4 --piece king --count 4", None),
    ] {
        let [dpll, cdcl] = ["dpll", "cdcl"].map(|engine| replay(puzzle, engine, encoding));
        assert_eq!(dpll["status"], cdcl["status"], "{puzzle}");
    }
}

#[test]
fn a_trace_holds_across_restarts_and_with_a_seed() {
    assert!(replay("pigeonhole 5", "cdcl", None)["stats"]["restarts"].as_u64() > Some(0));
    let solutions = (1..5).map(|seed| replay(&format!("queens 8 --seed {seed}"), "cdcl", None));
    assert!(!solutions.map(|result| result["solution"].to_string()).all_equal());
}

#[test]
#[ignore = "slow"]
fn a_trace_holds_after_clauses_are_forgotten() {
    assert!(replay("pigeonhole 7", "cdcl", None)["stats"]["conflicts"].as_u64() > Some(2500));
}

#[track_caller]
fn assert_says(code: i32, words: &str, lines: &[&str]) {
    let text = run(code, words).stdout;
    for line in lines {
        assert!(text.lines().contains(line), "{words} lacks: {line}\n{text}");
    }
}

#[test]
fn the_text_speaks_of_the_puzzle() {
    assert_says(
        0,
        "trace queens 4 --engine cdcl",
        &[
            "decide: a queen on a4 (level 1)",
            "no queen on c2, because of the queen on a4 (at most one queen on each diagonal)",
            "conflict, because d4, d3, d2 and d1 are ruled out (exactly one queen in each column)",
            "learnt: if c3, then d4 or d1 (so not both a4 and c3)",
            "jump back from level 2 to level 1",
            "no queen on c3, because d4 and d1 are ruled out (learnt in step 17)",
            "learnt: no queen on a4",
            "solution: 2 4 1 3",
        ],
    );
    assert_says(
        0,
        "trace queens 4 --engine dpll",
        &["step back from level 2 to level 0", "try instead: no queen on a4 (level 1)"],
    );
    // The cause is the queen, and not the auxiliary variable between the two squares.
    assert_says(
        0,
        "trace queens 8 --engine dpll:sequential",
        &["no queen on h1, because of the queen on a8 (at most one queen on each diagonal)"],
    );
    assert_says(
        0,
        "trace tour 3x4 --engine cdcl",
        &[
            "no start at c1, because of the move from a2 to c1 (one arc out of each place and one into it, never both ways along an edge)",
        ],
    );
    assert_says(
        1,
        "trace pigeonhole 2 --engine cdcl",
        &[
            "no pigeon 2 in hole 1, because of pigeon 1 in hole 1 (at most one pigeon in a hole)",
            "no solution: the last conflict rests on no decision",
        ],
    );
}

#[test]
fn a_formulas_variables_keep_the_numbers_of_its_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("f.cnf"), "c ind 3 0\np cnf 3 2\n1 2 0\n-3 -1 0\n").unwrap();
    let text = expect(0, puzzlelab("trace cnf f.cnf --engine dpll").current_dir(&folder)).stdout;
    let expected = "decide: x3 is true (level 1)\nx1 is false, because x3 is true (clause 2)\n\
        x2 is true, because x1 is false (clause 1)\nsolution: 3\n";
    assert_eq!(text, expected);
}

#[test]
fn a_trace_stops_at_its_limit_and_refuses_what_it_cannot_show() {
    assert_eq!(run(3, "trace queens 8 --engine cdcl --limit 30").stdout.lines().count(), 30);
    for (words, cause) in [
        ("trace queens 8 --engine sat", "does not show its steps: use textbook, dpll, cdcl"),
        ("trace tour 6 --engine cdcl:edges", "adds clauses while it solves: use counter"),
        ("trace queens 8 --engine dpll:counter", "is for tours"),
        ("solve queens 8 --engine cdcl@minisat", "only 'sat' takes '@SOLVER'"),
    ] {
        let message = run(2, words).stderr;
        assert!(message.contains(cause), "{words}: {message}");
    }
}
