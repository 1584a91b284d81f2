//! The pages on phones and projectors, in light and dark, and with any names in them.

use serde_json::json;

use super::driver::{Make, Scheme};
use super::page::{END, Page};

in_both_browsers!(
    the_player_fits_every_screen,
    the_pages_follow_the_system_into_the_dark,
    the_users_text_stays_text,
);

const PHONES: [(u32, u32); 4] = [(360, 640), (390, 844), (667, 340), (844, 390)];
const PROJECTORS: [(u32, u32); 3] = [(1024, 768), (1280, 720), (1920, 1080)];

/// Whether `e` lies wholly on the screen, with nothing else over its corners.
const IS_IN_VIEW: &str = "{ const {left, top, right, bottom} = e.getBoundingClientRect();
    return [[left + 5, top + 5], [right - 5, bottom - 5]].every(at => e.contains(document.elementFromPoint(...at))) }";

fn the_player_fits_every_screen(make: Make) {
    let mut page = Page::new(make);
    page.file("small.cnf", "p cnf 3 4\n-1 2 0\n-1 3 0\n-2 -3 0\n1 2 3 0\n");
    for (words, key, lanes) in [
        ("tour 30x30", END, 1),
        ("queens 8 --engine cdcl", "c", 1),
        ("cnf small.cnf --engine cdcl", "c", 1),
        ("queens 14 --engines textbook,cdcl:sequential", END, 2),
    ] {
        page.open(0, &format!("trace {words}"));
        page.press(key, 1);
        for size @ (width, height) in PHONES.into_iter().chain(PROJECTORS) {
            page.resize(size);
            let fits = "e.scrollWidth <= e.clientWidth && (e.matches('.lanes') || e.scrollHeight <= e.clientHeight)";
            assert_eq!(page.each("html, .lanes", fits), json!([true, true]), "{words}, {size:?}");
            let panes = if PROJECTORS.contains(&size) { ", .pane, .key, .rule" } else { "" };
            let parts =
                format!(".stage, .caption, .tally, .controls button, .controls input{panes}");
            let hidden =
                page.each(&parts, &format!("(e => {IS_IN_VIEW})(e) ? '' : e.className + e.name"));
            assert!(
                hidden.as_array().unwrap().iter().all(|name| name == ""),
                "{words}, {size:?}: {hidden}"
            );

            let side = page.each(".stage", "Math.min(e.clientWidth, e.clientHeight)")[0].as_u64();
            let least = u64::from(width.min(height)) * if lanes == 1 { 6 } else { 3 } / 10;
            assert!(side >= Some(least), "{words}, {size:?}: {side:?}");
        }
        // A full-size projector has letters to match.
        assert_eq!(
            page.each(".text", "parseFloat(getComputedStyle(e.parentNode).fontSize) > 22")[0],
            true
        );
    }

    // A phone keeps the board in view while its learnt clauses are read.
    page.open(0, "trace queens 8 --engine cdcl");
    page.press(END, 1);
    for size in PHONES {
        page.resize(size);
        page.click(".learnt li:last-child");
        assert_eq!(page.each(".stage", IS_IN_VIEW), json!([true]), "{size:?}");
        assert!(page.count(".stage .lit") > 0, "{size:?}");
    }
}

fn the_pages_follow_the_system_into_the_dark(make: Make) {
    for (scheme, is_dark) in [(Scheme::Light, false), (Scheme::Dark, true)] {
        let mut page = Page::in_scheme(make, scheme);
        page.file("towns", "Oslo Bergen\nBergen Alta\nAlta Oslo\n");
        let is_dim = |colour| format!("getComputedStyle(e).{colour}.match(/\\d+/)[0] < 128");
        for command in ["trace", "compare"] {
            page.open(0, &format!("{command} graph towns"));
            assert_eq!(page.each("body", &is_dim("backgroundColor")), json!([is_dark]));
            assert_eq!(page.each("h1", &is_dim("color")), json!([!is_dark]));
            // The player writes the names on paper, and the report on its own background.
            let names = page.each(".picture text[transform]", &is_dim("fill"));
            assert_eq!(names, json!(vec![command == "trace" || !is_dark; 3]), "{command}");
        }
    }
}

fn the_users_text_stays_text(make: Make) {
    let mut page = Page::new(make);
    let name = format!("<script>{}<img>.txt", "long".repeat(20));
    let edges = "<img> </script>\n</script> <b>\n<b> <img>\n<b> &lt\n&lt <img>\n&lt </script>\n";
    page.file(&name, edges);
    page.resize(PHONES[0]);
    for (code, command, options, scripts) in [
        (0, "compare graph", "", 0),
        (0, "trace graph", "--engines warnsdorff,cdcl", 2),
        (1, "trace colouring", "--colours 3 --engines textbook,cdcl", 2),
    ] {
        page.open(code, &format!("{command} {name} {options}"));
        page.press(END, 1);
        assert!(page.text("h1").contains(" <script>long"));
        assert_eq!(page.count("script, img, image"), scripts);
        let names = page.texts(".picture text[transform]");
        assert!(
            ["<img>", "</script>", "<b>", "&lt"]
                .iter()
                .all(|name| names.contains(&name.to_string()))
        );
        assert_eq!(page.each("html", "e.scrollWidth <= e.clientWidth"), json!([true]));
    }
    // The triangle has no colouring with two colours, and each name is in the way.
    page.file("triangle", "<img> <b>\n<b> </script>\n</script> <img>\n");
    page.open(1, "trace colouring triangle --colours 2 --engine dpll");
    page.press("c", 1);
    assert!(page.texts(".vertex text").iter().any(|label| label.contains("<img>")));
    assert_eq!(page.count("img, image, .vertex b"), 0);
}
