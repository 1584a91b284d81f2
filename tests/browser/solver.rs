//! The player with `dpll` and `cdcl`, held to the JSON of the same trace.

use itertools::Itertools;
use serde_json::{Value, json};

use super::driver::Make;
use super::page::{END, ESCAPE, HOME, PETERSEN, Page, RIGHT, TAB, UP};

in_both_browsers!(
    the_board_shows_the_trail_and_the_clause_at_work,
    each_conflict_has_its_graph_and_the_cut_is_the_learnt_clause,
    a_learnt_clause_lights_its_squares,
    a_formula_shows_its_clauses,
    every_family_and_encoding_plays_to_its_end,
);

/// Opens the page of a trace, and returns its steps.
fn open(page: &mut Page, code: i32, words: &str) -> Vec<Value> {
    let printed = page.open(code, &format!("trace {words} --format json"));
    printed.lines().dropping_back(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn clause(step: &Value) -> Vec<i64> {
    serde_json::from_value(step["clause"].clone()).unwrap_or_default()
}

/// The sorted squares of some literals of six queens, whose variables go row by row from the top.
fn squares(literals: impl IntoIterator<Item = i64>) -> Vec<String> {
    let name = |index: i64| format!("{}{}", (b'a' + (index % 6) as u8) as char, 6 - index / 6);
    literals.into_iter().map(|literal| name(literal.abs() - 1)).sorted().collect()
}

/// A random formula of three literals a clause.
fn random_formula(variables: i32, clauses: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut literal = || random.i32(1..=variables) * if random.bool() { 1 } else { -1 };
    let lines = (0..clauses).map(|_| format!("{} {} {} 0\n", literal(), literal(), literal()));
    format!("p cnf {variables} {clauses}\n{}", lines.format(""))
}

fn the_board_shows_the_trail_and_the_clause_at_work(make: Make) {
    let mut page = Page::new(make);
    for engine in ["dpll", "cdcl"] {
        let steps = open(&mut page, 0, &format!("queens 6 --engine {engine}"));
        assert_eq!(page.texts(".stage text").concat(), "123456abcdef");
        let mut trail = Vec::new();
        for step in &steps[..50] {
            let level = step["level"].as_u64().unwrap_or(0);
            match step["literal"].as_i64() {
                Some(literal) => trail.push((literal, level, step["action"] == "decide")),
                None if step["action"] == "backjump" => trail.retain(|set| set.1 <= level),
                None => {}
            }
            page.press(RIGHT, 1);
            let those = |is_meant: &dyn Fn(i64, u64, bool) -> bool| {
                squares(trail.iter().filter(|set| is_meant(set.0, set.1, set.2)).map(|set| set.0))
            };
            let lit = if step["action"] == "decide" {
                those(&|_, at, _| at == level)
            } else {
                squares(clause(step))
            };
            for (selector, expected) in [
                (".stage .queen", those(&|literal, _, _| literal > 0)),
                (".stage .excluded", those(&|literal, _, _| literal < 0)),
                (".stage .tint.level-2", those(&|_, level, _| level == 2)),
                (".stage .badge.decided", those(&|_, _, is_decision| is_decision)),
                (".stage .lit", lit),
            ] {
                assert_eq!(page.squares(selector, 6), expected, "{selector} at {step}");
            }
        }
    }
}

fn each_conflict_has_its_graph_and_the_cut_is_the_learnt_clause(make: Make) {
    let mut page = Page::new(make);
    page.file("random.cnf", &random_formula(30, 190));
    // Each box: its literal, whether it is marked as learnt, and whether it lies past the cut.
    let sides = "{ const box = e.firstElementChild.nextElementSibling.getBBox();
        const cut = document.querySelector('.cut').getBBox().x;
        return [+e.dataset.literal, e.matches('.in-cut'), box.x > cut] }";
    for (code, words) in [(0, "queens 6"), (1, "pigeonhole 3"), (1, "cnf random.cnf")] {
        let steps = open(&mut page, code, &format!("{words} --engine cdcl"));
        let conflicts = steps.iter().tuple_windows().filter(|(_, next)| next["action"] == "learn");
        let conflicts = conflicts.collect_vec();
        assert!(conflicts.len() > 3, "{words}");
        for (conflict, learn) in conflicts {
            page.press("c", 1);
            assert_eq!(json!(page.step()), conflict["step"]);
            let boxes: Vec<(i64, bool, bool)> =
                serde_json::from_value(page.each(".vertex[data-literal]", sides)).unwrap();
            let cut = boxes.iter().filter(|vertex| vertex.1).map(|vertex| -vertex.0);
            assert!(cut.sorted().eq(clause(learn).into_iter().sorted()), "{learn}: {boxes:?}");
            assert!(boxes.iter().all(|&(_, is_learnt, is_past)| !(is_learnt && is_past)));
            // What lies past the cut was forced by what lies in it or past it, or by level 0.
            for &(literal, ..) in boxes.iter().filter(|vertex| vertex.2) {
                let before = &steps[..conflict["step"].as_u64().unwrap() as usize];
                let setting =
                    |literal| before.iter().rfind(|step| step["literal"] == json!(literal));
                for cause in clause(setting(literal).unwrap()).into_iter().filter(|&l| l != literal)
                {
                    let is_drawn = boxes.iter().any(|v| v.0 == -cause && (v.1 || v.2));
                    assert!(is_drawn || setting(-cause).unwrap()["level"] == 0, "{conflict}");
                }
            }
        }
    }

    // A large graph keeps its cut, and folds the rest.
    open(&mut page, 3, "tiling 10x6 --tiles pentominoes --engine cdcl --limit 9000");
    assert!((0..9).any(|_| {
        page.press("c", 1);
        page.count(".folded") > 0
    }));
    assert!(page.count(".vertex") <= 33 && page.count(".in-cut") > 0 && page.count(".cut") == 1);

    open(&mut page, 0, "queens 6 --engine dpll");
    page.press("c", 1);
    assert_eq!([".falsum", ".cut", ".learnt"].map(|selector| page.count(selector)), [1, 0, 0]);
    let height = |page: &mut Page| page.each(".graph", "e.clientHeight")[0].as_u64().unwrap();
    let small = height(&mut page);
    page.click("[name=enlarge]");
    assert!(height(&mut page) > 3 * small / 2);
    page.press(ESCAPE, 1);
    assert_eq!(height(&mut page), small);
}

fn a_learnt_clause_lights_its_squares(make: Make) {
    let mut page = Page::new(make);
    let steps = open(&mut page, 0, "queens 6 --engine cdcl");
    let learnt = steps.iter().filter(|step| step["action"] == "learn").map(clause).collect_vec();
    page.press(END, 1);
    assert_eq!(page.count(".learnt li"), learnt.len());
    page.point_at(".learnt li:nth-child(2)");
    assert_eq!(page.squares(".stage .lit", 6), squares(learnt[1].clone()));
    page.point_at("h1");
    assert_eq!(page.count(".stage .lit"), 0);

    assert!((0..9).any(|_| {
        page.press(TAB, 1);
        page.count(".learnt li:focus") == 1
    }));
    for clause in learnt.iter().rev().take(3) {
        assert_eq!(page.squares(".stage .lit", 6), squares(clause.clone()));
        page.press(UP, 1);
    }
    page.press(HOME, 1);
    assert_eq!([".learnt li", ".stage .lit"].map(|selector| page.count(selector)), [0, 0]);
    page.press(RIGHT, 1);
    assert_eq!(page.step(), 1);
}

fn a_formula_shows_its_clauses(make: Make) {
    let mut page = Page::new(make);
    page.file("small.cnf", "p cnf 3 4\n-1 2 0\n-1 3 0\n-2 -3 0\n1 2 3 0\n");
    open(&mut page, 0, "cnf small.cnf --engine cdcl");
    assert_eq!(page.texts(".formula li"), ["¬x1x2", "¬x1x3", "¬x2¬x3", "x1x2x3"]);
    assert_eq!(page.count(".stage svg"), 0);
    page.press("c", 1);
    assert_eq!(page.texts(".at-work.conflict .false"), ["¬x2", "¬x3"]);
    assert_eq!(page.text(".formula p"), "Satisfied: 3 of 4 clauses.");
    page.press(END, 1);
    assert_eq!(page.count(".formula .satisfied"), 4);
    page.point_at(".learnt li");
    assert_eq!(page.texts(".formula .lit"), ["¬x1", "¬x1", "x1"]);

    page.file("large.cnf", &random_formula(400, 1700));
    open(&mut page, 3, "cnf large.cnf --engine cdcl --limit 3000");
    page.press("c", 1);
    assert!(page.text(".formula p").ends_with("of the formula's 1,700."));
    assert_eq!(page.count(".at-work.conflict"), 1);
}

fn every_family_and_encoding_plays_to_its_end(make: Make) {
    let mut page = Page::new(make);
    page.file("petersen", PETERSEN);
    page.file("knuth.dlx", "a b c d e f g\nc e\na d g\nb c f\na d f\nb g\nd e g\n");
    page.file("nothing.cnf", "p cnf 0 0\n");
    page.file("false.cnf", "p cnf 1 1\n0\n");
    for (code, puzzle, encoding, shape, shapes) in [
        (0, "queens 6", ":sequential", ".queen", 6),
        (0, "queens 6 --block b6", ":commander", ".queen", 6),
        (0, "queens 6", ":product", ".queen", 6),
        (0, "tour 3x4", ":position", ".visit", 12),
        (0, "tour 3x4", ":counter", "polyline.move", 11),
        (0, "graph petersen", "", "polyline.move", 9),
        (0, "sudoku 1...........2...", "", ".chosen", 16),
        (0, "colouring petersen --colours 3", "", ".chosen", 10),
        (0, "tiling 4x3 --tiles trominoes --reuse", "", ".chosen", 4),
        (0, "pieces 4 --piece knight --count 8", "", ".chosen", 8),
        (0, "langford 4", "", ".chosen", 4),
        (0, "cover knuth.dlx", "", ".chosen", 3),
        (1, "pigeonhole 3", "", ".queen", 0),
        (0, "cnf nothing.cnf", "", ".chosen", 0),
        (1, "cnf false.cnf", "", ".chosen", 0),
    ] {
        page.open(code, &format!("trace {puzzle} --engines dpll{encoding},cdcl{encoding}"));
        // No step draws at a position, or with a name, that does not exist.
        let play = "{ const seen = [];
            for (let step = 0; step <= Math.min(e.max, 150); step += 1) {
                e.value = step;
                e.dispatchEvent(new Event('input'));
                seen.push(...document.querySelector('.lanes').innerHTML.match(/NaN|undefined|Infinity/) ?? []);
            }
            return seen }";
        assert_eq!(page.each("input", play), json!([[]]), "{puzzle}");
        page.press(END, 1);
        let state = if code == 0 { "solved" } else { "impossible" };
        assert_eq!(page.each(".lane", "e.dataset.state"), json!([state, state]), "{puzzle}");
        assert_eq!(page.count(&format!(".stage {shape}")), 2 * shapes, "{puzzle}");
    }

    // A cell's pencil marks are the digits that the givens leave it.
    open(&mut page, 0, "sudoku 12.............. --engine dpll");
    page.press("d", 1);
    assert_eq!(page.squares(".stage .tint.decided", 4), ["c4"]);
    assert_eq!(page.texts(".stage .pencil")[..3], ["34", "234", "234"]);
    // A pigeon's variable lies in the column of its hole.
    open(&mut page, 1, "pigeonhole 3 --engine dpll");
    page.press("c", 1);
    assert!(page.squares(".stage .tint.level-1", 4).contains(&"c4".to_owned()));
}
