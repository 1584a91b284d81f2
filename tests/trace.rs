//! `trace`: the steps in words and as JSON, and the limits of its page.

mod common;

use common::{expect, puzzlelab, run};
use itertools::Itertools;
use serde_json::{Value, json};

/// The steps of a JSON trace, and its result.
fn steps(code: i32, words: &str) -> (Vec<Value>, Value) {
    let text = run(code, &format!("trace {words} --format json")).stdout;
    let mut lines = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect_vec();
    let result = lines.pop().unwrap();
    (lines, result)
}

#[test]
fn eight_queens_go_as_in_the_textbook() {
    let text = run(0, "trace queens 8").stdout;
    let lines = text.lines().collect_vec();
    assert_eq!(
        lines[..9],
        [
            "place row 1, column 1",
            "reject row 2, column 1: same column as the queen at row 1, column 1",
            "reject row 2, column 2: same diagonal as the queen at row 1, column 1",
            "place row 2, column 3",
            "reject row 3, column 1: same column as the queen at row 1, column 1",
            "reject row 3, column 2: same diagonal as the queen at row 2, column 3",
            "reject row 3, column 3: same column as the queen at row 2, column 3",
            "reject row 3, column 4: same diagonal as the queen at row 2, column 3",
            "place row 3, column 5",
        ]
    );
    let dead_end = lines.iter().position(|line| line.starts_with("dead end")).unwrap();
    assert_eq!(
        lines[dead_end..][..2],
        ["dead end: no square is left in row 6", "step back: remove the queen at row 5, column 4"]
    );
    assert_eq!(lines.last(), Some(&"solution: 1 5 8 6 3 7 2 4"));
}

#[test]
fn the_steps_add_up_to_the_solution_and_to_the_engines_own_figures() {
    for (puzzle, key) in [
        ("queens 8", "column"),
        ("queens 8 --place c6 --block a8", "column"),
        ("tour 3x4 --engine textbook", "at"),
        ("tour 3x7 --start a1 --engine warnsdorff", "at"),
    ] {
        let (steps, result) = steps(0, puzzle);
        let mut stack = Vec::new();
        for (number, step) in (1..).zip(&steps) {
            match step["action"].as_str().unwrap() {
                "place" => stack.push(step[key].clone()),
                "back" => assert_eq!(stack.pop().as_ref(), Some(&step[key])),
                _ => {}
            }
            assert_eq!((&step["step"], &step["depth"]), (&json!(number), &json!(stack.len())));
        }
        assert_eq!(result["solution"], json!(stack), "{puzzle}");
        let count = |action| steps.iter().filter(|step| step["action"] == action).count();
        assert_eq!(result["stats"]["nodes"], count("place"));
        assert_eq!(result["stats"]["backtracks"], count("back"));
    }
}

#[test]
fn givens_are_named_as_the_cause() {
    let text = run(0, "trace queens 4 --block a4 --place d3").stdout;
    assert!(text.starts_with("reject row 1, column 1: it is blocked\n"));
    assert!(text.contains("reject row 2, column 1: the row has a given queen\n"));
}

#[test]
fn warnsdorff_shows_onward_moves_and_forced_ones() {
    let text = run(0, "trace tour 3x4 --start a1 --engine warnsdorff").stdout;
    assert!(text.starts_with(
        "start at a1 (1 of 12); next: b3 (1 onward), c2 (2 onward); \
         Warnsdorff's rule: fewest onward moves first\n"
    ));
    assert!(text.contains("\nforced move to c1 (3 of 12)"));
    assert!(!text.contains("step back"));
}

#[test]
fn warnsdorff_says_what_its_counts_do_not() {
    let text = run(0, "trace tour 6x6 --closed").stdout;
    let lines = text.lines().collect_vec();
    let by_order = "; tie: c2 is as far from the centre as b3, and comes first by rank and file";
    assert!(lines[0].ends_with(by_order));
    assert!(lines[1].ends_with("d4 (7 onward)"));
    assert_eq!(
        lines[6],
        "move to a5 (7 of 36); next: c4 (6 onward), b3 (4 onward); \
         b3 goes last, to keep a way back to the start"
    );
    assert!(lines[7].ends_with("; tie: b6 is farthest from the centre"));

    let text = run(0, "trace tour 5x5 --start a1 --end e1").stdout;
    assert!(text.lines().nth(1).unwrap().contains("; e1 is kept for the end"), "{text}");
    assert!(!run(3, "trace tour 6x6 --closed -e textbook --limit 99").stdout.contains("tie"));

    let square = expect(0, puzzlelab("trace graph -").write_stdin("1 2\n2 3\n3 4\n4 1\n")).stdout;
    assert!(square.lines().next().unwrap().ends_with("; tie: 2 comes first among the vertices"));
}

#[test]
fn warnsdorff_explains_every_move_that_is_not_the_only_one_with_the_fewest() {
    let (mut ties, mut detours) = (0, 0);
    for puzzle in ["8x8 --closed", "6x5 --closed", "7x7", "8x8 --hole d4,e4 --closed"] {
        let output = puzzlelab(&format!("trace tour {puzzle} --limit 2000 -f json")).output();
        for line in String::from_utf8(output.unwrap().stdout).unwrap().lines() {
            let step: Value = serde_json::from_str(line).unwrap();
            let Some(next) = step["next"].as_array() else { continue };
            let text = step["text"].as_str().unwrap();
            let is_held_back = |next: &&Value| {
                text.contains(&format!("; {} goes last", next["at"].as_str().unwrap()))
            };
            assert!(next.iter().rev().skip(1).all(|next| !is_held_back(&next)), "{text}");
            let free = next.iter().filter(|next| !is_held_back(next));
            let counts = free.map(|next| next["onward"].as_u64()).collect_vec();
            assert!(counts.is_sorted(), "{text}");
            assert_eq!(
                text.contains("; tie: "),
                matches!(counts[..], [a, b, ..] if a == b),
                "{text}"
            );
            ties += usize::from(text.contains("; tie: "));
            detours += next.len() - counts.len();
        }
    }
    assert!(ties > 20 && detours > 2, "{ties}, {detours}");
}

#[test]
fn two_engines_are_traced_in_turn_each_with_its_ending() {
    let alone = |engine| run(0, &format!("trace queens 6 --engine {engine}")).stdout;
    let both = run(0, "trace queens 6 --engines auto,cdcl");
    assert_eq!(both.stdout, format!("== textbook\n{}== cdcl\n{}", alone("auto"), alone("cdcl")));
    assert!(both.stderr.contains("engine textbook: ") && both.stderr.contains("engine cdcl: "));
    assert_eq!(run(0, "trace queens 6 --engines cdcl").stdout, alone("cdcl"));
    run(1, "trace queens 3 --engines dpll,cdcl");

    // The limit is just enough for the first.
    let limit = steps(0, "queens 4").0.len();
    let words = format!("queens 4 --engines textbook,cdcl:sequential --limit {limit}");
    let text = run(3, &format!("trace {words}")).stdout;
    assert!(text.contains("\nsolution: 2 4 1 3\n== cdcl:sequential\n"));
    assert!(text.lines().last().unwrap().starts_with("stopped: "));
    let (lines, last) = steps(3, &words);
    let results = [&lines[limit], &last].map(|result| json!([result["engine"], result["status"]]));
    assert_eq!(results, [json!(["textbook", "solved"]), json!(["cdcl:sequential", "stopped"])]);
    assert_eq!((lines.len(), &lines[limit + 1]["step"]), (2 * limit + 1, &json!(1)));
}

#[test]
fn an_impossible_tour_is_explored_to_the_end() {
    for engine in ["auto", "textbook", "warnsdorff"] {
        let text = run(1, &format!("trace tour 3x4 --start a2 --engine {engine}")).stdout;
        assert!(text.contains("dead end at "));
        assert!(text.ends_with("step back from a2\nno tour: every branch was explored\n"));
    }
    // The colours alone would rule this one out.
    assert!(run(1, "trace tour 3x3 --closed").stdout.starts_with("start at a1"));
}

#[test]
fn the_limit_stops_only_a_search_that_needs_more() {
    let needed = steps(0, "queens 6").0.len();
    run(0, &format!("trace queens 6 --limit {needed}"));
    let printed = run(3, &format!("trace queens 6 --limit {}", needed - 1));
    assert_eq!(printed.stdout.lines().count(), needed - 1);
    assert!(printed.stderr.starts_with("stopped:"));
    assert_eq!(steps(3, "tour 3x4 --start a2 --limit 5").1["status"], "stopped");
}

#[test]
fn a_long_trace_is_cut_in_the_page_alone() {
    let folder = tempfile::tempdir().unwrap();
    let printed = expect(0, puzzlelab("trace queens 14 --report page.html").current_dir(&folder));
    assert!(printed.stdout.lines().count() > 20_001 && printed.stderr.contains("cut at 20000"));
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains("cut at its limit of 20,000 steps"));
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    let recording: Value = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
    let film = &recording["films"][0];
    let text = |index: &Value| film["frames"][index.as_u64().unwrap() as usize]["text"].as_str();
    let played = film["steps"].as_array().unwrap().iter().map(|index| text(index).unwrap());
    assert!(played.eq(printed.stdout.lines().take(20_000)));
    assert!(page.len() < 300_000, "{} bytes", page.len());
}

#[test]
fn what_cannot_be_traced_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (words, cause) in [
        ("queens 8 --engine sat", "use textbook"),
        ("tour 5 --engine backtrack", "use textbook, warnsdorff"),
        ("queens 8 --engines textbook,sat --report page.html", "use textbook"),
        ("tour 5 --engines warnsdorff,cdcl:edges", "cannot be traced"),
        ("queens 8 --engines textbook,dpll,cdcl", "at most two"),
        ("queens 8 --engines textbook,cdcl --engine dpll", "cannot be used with"),
        ("tour 101 --report page.html", "up to 100"),
        ("queens 8 --report same -o same", "a file of its own"),
    ] {
        let printed = expect(2, puzzlelab(&format!("trace {words}")).current_dir(&folder));
        assert!(printed.stdout.is_empty() && printed.stderr.contains(cause), "{printed:?}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
