//! The player's buttons, keys and address.

use serde_json::json;

use super::driver::Make;
use super::page::{END, ENTER, HOME, LEFT, Page, RIGHT, SHIFT, TAB};

in_both_browsers!(
    keys_keep_their_meaning_after_a_click,
    the_address_and_the_step_follow_each_other,
    a_race_goes_in_step_and_each_engine_keeps_its_count,
    two_players_share_a_document,
);

fn keys_keep_their_meaning_after_a_click(make: Make) {
    let mut page = Page::new(make);
    page.open(0, "trace queens 8");
    for button in ["first", "back", "forward", "next-conflict", "slower"] {
        page.click(&format!("[name={button}]"));
        page.press(" ", 1);
        assert_eq!(page.text("[name=play]"), "Pause", "{button}");
        page.press(" ", 1);
        assert_eq!(page.text("[name=play]"), "Play", "{button}");
    }

    page.press(HOME, 1);
    page.click("[name=faster]");
    page.press(RIGHT, 3);
    page.press(LEFT, 1);
    assert_eq!((page.step(), page.text(".rate")), (2, "4/s".to_owned()));
    page.click("input");
    let middle = page.step();
    page.press(RIGHT, 1);
    assert!((400..700).contains(&middle) && page.step() == middle + 1);

    // The keyboard alone reaches a button, and presses it either way.
    page.press(&format!("{SHIFT}{TAB}"), 1);
    assert_eq!(page.each(":focus", "e.name"), json!(["next-conflict"]));
    for key in [ENTER, " "] {
        let before = page.step();
        page.press(key, 1);
        assert!(page.step() > before && page.text(".text").starts_with("dead end"));
    }

    page.press("+", 9);
    page.click("[name=play]");
    page.wait_until("document.querySelector('[name=play]').textContent == 'Play'");
    assert_eq!((page.step(), page.text(".rate")), (1086, "1,000/s".to_owned()));
}

fn the_address_and_the_step_follow_each_other(make: Make) {
    let mut page = Page::new(make);
    page.open_at(0, "trace queens 8", "#37");
    assert_eq!(page.step(), 37);
    let history = page.ask("history.length");
    // More than a browser lets the address change in a row.
    page.press(RIGHT, 210);
    page.wait_until("location.hash == '#247'");
    assert_eq!(page.ask("history.length"), history);
    page.go_to(5);
    for (fragment, step) in [("#99999", 1086), ("#-4", 0), ("#nonsense", 0)] {
        page.open_at(0, "trace queens 8", fragment);
        assert_eq!(page.step(), step);
    }
}

fn a_race_goes_in_step_and_each_engine_keeps_its_count(make: Make) {
    let mut page = Page::new(make);
    let printed = page.open(0, "trace queens 6 --engines textbook,cdcl --format json");
    let lines =
        printed.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let (steps, results): (Vec<_>, Vec<_>) = lines.partition(|line| line["step"].is_u64());
    let at = |number: usize| steps.iter().filter(move |step| step["step"] == number);
    assert_eq!(page.texts("h2"), ["textbook", "cdcl"]);

    for (key, actions) in [("c", ["dead-end", "conflict"]), ("d", ["place", "decide"])] {
        let is_wanted =
            |&number: &usize| at(number).any(|step| actions.iter().any(|a| step["action"] == *a));
        let wanted = Vec::from_iter((1..200).filter(is_wanted).take(6));
        page.press(HOME, 1);
        for &number in &wanted {
            page.press(key, 1);
            let texts = Vec::from_iter(at(number).map(|step| &step["text"]));
            assert_eq!((page.step(), page.each(".text", "e.textContent")), (number, json!(texts)));
        }
        page.press(&format!("{SHIFT}{key}"), 1);
        assert_eq!(page.step(), wanted[4]);
    }

    // The shorter search shows its verdict while the other goes on.
    page.press(END, 1);
    page.press(LEFT, 1);
    assert_eq!(page.count(".ending:not([hidden])"), 1);
    page.press(END, 1);
    assert_eq!(page.each(".lane", "e.dataset.state"), json!(["solved", "solved"]));
    let tallies = page.each(".tally", "Object.fromEntries([...e.children].map(d => [d.firstChild.textContent, +d.lastChild.textContent]))");
    for (lane, name, figure) in [
        (0, "placed", "nodes"),
        (0, "steps back", "backtracks"),
        (1, "decisions", "decisions"),
        (1, "forced", "propagations"),
        (1, "conflicts", "conflicts"),
    ] {
        assert_eq!(tallies[lane][name], results[lane]["stats"][figure], "{name}");
    }
}

fn two_players_share_a_document(make: Make) {
    let mut page = Page::new(make);
    page.open(0, "trace queens 5 --engine cdcl");
    page.ask(
        "(async () => {
            const script = document.querySelector('script[type=module]').textContent.replace(/^mountAsPage.*/m, '');
            const recording = document.getElementById('recording').textContent;
            document.querySelector('#player').remove();
            const twice = `for (const id of ['one', 'two']) {
                const root = Object.assign(document.createElement('div'), {id, style: 'height: 350px'});
                mount(document.body.appendChild(root), ${recording});
            }`;
            document.body.append(Object.assign(document.createElement('script'), {type: 'module', text: script + twice}));
        })()",
    );
    page.wait_until("document.querySelector('#two .deck')");
    page.click("#two [name=forward]");
    page.press(RIGHT, 2);
    assert_eq!(page.each("input", "e.valueAsNumber"), json!([0, 3]));
    assert_eq!(page.each(".stage", "e.querySelectorAll('.queen').length"), json!([0, 1]));
    assert_eq!(page.count(".deck [id]"), 0);
}
