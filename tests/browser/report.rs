//! The page of a comparison.

use serde_json::json;

use super::driver::Make;
use super::page::{END, Page};

in_both_browsers!(
    it_has_charts_a_table_and_a_picture,
    no_figure_is_cut_at_any_width,
    any_two_engines_can_be_set_against_each_other
);

fn it_has_charts_a_table_and_a_picture(make: Make) {
    let mut page = Page::new(make);
    page.open(0, "compare queens 6..8 60 --engines textbook,sat --timeout 2");
    assert_eq!(
        page.texts("h2"),
        [
            "Summary",
            "Time",
            "Formula size",
            "Cactus plot",
            "sat against textbook",
            "Results",
            "A solution",
            "How it was measured"
        ]
    );
    assert_eq!(page.count(".rows tbody tr"), 8);
    assert_eq!(page.texts(".chart .stop"), ["queens 60, textbook: timeout"]);
    assert_eq!(page.each(".chart", "e.querySelectorAll('.mark').length"), json!([7, 8, 7, 4]));
    assert_eq!(page.each(".picture use", "e.getBBox().width > 20"), json!(vec![true; 8]));
}

fn no_figure_is_cut_at_any_width(make: Make) {
    let mut page = Page::new(make);
    page.open(0, "compare tour 3x5 3x10 3x120 --closed --task count --runs 2 --timeout 0.5");
    for width in [320, 390, 768, 1024, 1130, 1400, 1920] {
        page.resize((width, 800));
        let fits = page.each("html, .scroll", "e.scrollWidth <= e.clientWidth");
        assert_eq!(fits, json!([true, true, true]), "{width}");
    }
    let fills = page.each(".chart .series .mark", "getComputedStyle(e).fill");
    assert_ne!(fills[0], fills[1], "3x5 has no circuit, and 3x10 has");
}

fn any_two_engines_can_be_set_against_each_other(make: Make) {
    let mut page = Page::new(make);
    page.open(0, &format!("compare queens {} -e textbook,backtrack,sat", ["1..6"; 12].join(" ")));
    let shown = |page: &mut Page| page.each(".scatters figure", "e.checkVisibility()");
    assert_eq!(shown(&mut page), json!([true, false, false]));
    page.ask("document.querySelector('select').focus()");
    page.press(END, 1);
    assert_eq!(shown(&mut page), json!([false, false, true]));
    assert_eq!(page.each("table", "e.checkVisibility()"), json!([true, false]));
    assert_eq!(page.text("summary"), "Show all 216 rows");
}
