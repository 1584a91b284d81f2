//! The player with a backtracking search.

use serde_json::json;

use super::driver::Make;
use super::page::{END, HOME, LEFT, PETERSEN, Page, RIGHT};

in_both_browsers!(
    queens_come_and_go,
    a_tour_shows_its_rule_its_choices_and_its_givens,
    a_graph_keeps_its_numbers_clear,
    options_are_laid_down,
    each_verdict_stands_out,
);

fn queens_come_and_go(make: Make) {
    let mut page = Page::new(make);
    page.open(0, "trace queens 8");
    assert_eq!(page.count(".stage .queen"), 0);
    page.press(RIGHT, 7);
    assert_eq!(page.squares(".stage .queen", 8), ["a8", "c7"]);
    assert_eq!(page.squares(".stage .attacker", 8), ["c7"]);
    assert!(page.text(".text").starts_with("reject row 3, column 3: same column"));
    page.click("[name=forward]");
    page.click("[name=forward]");
    assert_eq!(page.squares(".stage .queen", 8), ["a8", "c7", "e6"]);
    page.click("[name=back]");
    page.press(LEFT, 5);
    assert_eq!(page.squares(".stage .queen", 8), ["a8"]);
    page.press(END, 1);
    assert_eq!(page.squares(".stage .queen", 8), ["a8", "b2", "c4", "d1", "e7", "f5", "g3", "h6"]);
    assert_eq!(page.text(".ending span"), "solution: 1 5 8 6 3 7 2 4");
    page.press(HOME, 1);
    assert_eq!(page.count(".stage .queen"), 0);

    for engine in ["textbook", "cdcl"] {
        page.open(0, &format!("trace queens 8 --place a8,e7 --engine {engine}"));
        assert_eq!(page.squares(".given-queen", 8), ["a8", "e7"]);
    }
}

fn a_tour_shows_its_rule_its_choices_and_its_givens(make: Make) {
    let mut page = Page::new(make);
    page.open(0, "trace tour 3x4 --start a1");
    assert!(page.text(".rule").contains("fewest onward moves. A tie goes to the square farthest"));
    page.press(RIGHT, 1);
    assert_eq!(page.texts(".stage .choice"), ["1", "2"]);
    page.press(RIGHT, 2);
    assert_eq!(page.each(".path", "e.getAttribute('points')"), json!(["20,140 60,60 100,140"]));
    page.click("[name=last]");
    assert_eq!(page.each(".stage .visit", "+e.textContent"), json!(Vec::from_iter(1..=12)));

    page.open_at(0, "trace tour 6x6 --closed", "#7");
    assert!(page.text(".rule").contains("The last way back to the start goes last"));
    assert!(page.text(".text").ends_with("b3 goes last, to keep a way back to the start"));
    assert_eq!(page.squares(".stage .choice.first", 6), ["c4"]);

    // Squares too small to read are not numbered.
    page.open_at(0, "trace tour 60x60", "#99");
    assert_eq!(page.texts(".stage .visit"), ["1", "99"]);

    page.open(3, "trace tour 6x6 --hole c3 --start a1 --end f6 --limit 9");
    for (class, square) in [("given-start", "a1"), ("given-end", "f6"), ("hatching", "c3")] {
        assert_eq!(page.squares(&format!(".{class}"), 6), [square]);
    }
}

fn a_graph_keeps_its_numbers_clear(make: Make) {
    let mut page = Page::new(make);
    page.file("petersen", PETERSEN);
    page.open_at(0, "trace graph petersen", "#3");
    assert_eq!(page.texts(".stage .visit"), ["1", "2", "3"]);
    assert_eq!(page.texts(".stage .choice"), ["2", "2"]);
    // The start, a visited vertex, the head of the path and an unvisited vertex all differ.
    let fills = "new Set([...document.querySelectorAll('.stage .visit circle'), document.querySelector('.stage circle')]
        .map(e => getComputedStyle(e).fill)).size";
    assert_eq!(page.ask(fills), 4);
    let is_covered = "[...document.querySelectorAll('.stage :is(.choice circle, .badge, .pencil, .gauge), .lane:has(.levels) .visit')].some(count => {
        const [a, b] = [count, e].map(shape => shape.getBoundingClientRect());
        return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom })";
    assert_eq!(page.each(".stage svg > g:not(.drawn) text", is_covered), json!(vec![false; 10]));
    page.open_at(0, "trace graph petersen --engine cdcl:position", "#60");
    assert!(page.count(".stage .visit") > 0 && page.count(".stage .gauge") > 0);
    assert_eq!(page.each(".stage svg > g:not(.drawn) text", is_covered), json!(vec![false; 10]));
}

fn options_are_laid_down(make: Make) {
    let mut page = Page::new(make);
    page.open(0, "trace langford 4");
    page.press(RIGHT, 1);
    assert_eq!(page.texts(".chosen text"), ["4", "4"]);
    assert!(page.text(".text").starts_with("try the 4s at positions 1 and 6"));
    page.press(END, 1);
    assert_eq!(page.each(".chosen", "e.getBBox().width > 0"), json!(vec![true; 4]));
    assert_eq!(page.text(".ending span"), "solution: 4 1 3 1 2 4 3 2");
}

fn each_verdict_stands_out(make: Make) {
    let mut page = Page::new(make);
    let mut backgrounds = Vec::new();
    for (code, words, verdict, ending) in [
        (0, "queens 4", "Solved in 34 steps", "solution: 2 4 1 3"),
        (1, "tour 3x4 --start a2", "Proved impossible in", "no tour: every branch was explored"),
        (3, "queens 8 --limit 5", "Stopped after 5 steps", "the trace was ended at its limit"),
    ] {
        page.open(code, &format!("trace {words}"));
        assert_eq!(page.each(".ending", "e.checkVisibility()"), json!([false]));
        let plain = page.each(".caption", "getComputedStyle(e).backgroundColor");
        page.press(END, 1);
        assert!(page.text(".ending strong").starts_with(verdict), "{words}");
        assert!(page.text(".ending span").starts_with(ending), "{words}");
        let background = page.each(".caption", "getComputedStyle(e).backgroundColor");
        assert!(background != plain && !backgrounds.contains(&background), "{words}");
        backgrounds.push(background);
    }

    page.open(0, "trace queens 14");
    assert!(page.text(".notice").contains("cut at its limit of 20,000 steps"));
    page.press(END, 1);
    assert_eq!(page.text(".ending strong"), "Cut after 20,000 steps");
}
