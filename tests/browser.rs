//! Both HTML pages in headless Chromium, driven through its DevTools pipe with real keys and clicks.

#![cfg(unix)]

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync";

/// Chromium with one tab.
struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    folder: TempDir,
    session: Value,
    calls: u64,
    /// The events that came between the replies.
    events: Vec<Value>,
}

impl Browser {
    fn start() -> Self {
        let found = Command::new("chromium").arg("--version").output();
        assert!(found.is_ok_and(|output| output.status.success()), "chromium must be on PATH");
        let folder = tempfile::tempdir().unwrap();
        // SAFETY: geteuid takes nothing and cannot fail.
        let is_root = unsafe { libc::geteuid() } == 0;
        // Chromium takes commands on descriptor 3, and replies on 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"])
            .args(FLAGS.split(' ').chain(is_root.then_some("--no-sandbox")))
            .arg(format!("--user-data-dir={}/profile", folder.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser =
            Browser { process, replies, folder, session: Value::Null, calls: 0, events: vec![] };
        let mut tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        tab["flatten"] = json!(true);
        browser.session = browser.call("Target.attachToTarget", tab)["sessionId"].take();
        for domain in ["Page", "Runtime", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    fn receive(&mut self) -> Value {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message).unwrap();
        assert_eq!(message.pop(), Some(0), "chromium has gone");
        serde_json::from_slice(&message).unwrap()
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": params});
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        self.process.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{request}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    fn seen(&self, event: &str) -> usize {
        self.events.iter().filter(|message| message["method"] == event).count()
    }

    /// Opens the page of a command, which exits with `code`.
    fn open(&mut self, code: i32, words: &str) {
        let page = self.folder.path().join(format!("{}.html", self.calls));
        common::expect(
            code,
            common::puzzlelab(words).arg("--report").arg(&page).current_dir(&self.folder),
        );
        self.events.clear();
        self.call("Page.navigate", json!({"url": format!("file://{}", page.display())}));
        while self.seen("Page.loadEventFired") == 0 {
            let event = self.receive();
            self.events.push(event);
        }
    }

    fn ask(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// `expression` of each element `e` that `selector` matches.
    fn each(&mut self, selector: &str, expression: &str) -> Value {
        self.ask(&format!("[...document.querySelectorAll('{selector}')].map(e => {expression})"))
    }

    fn text(&mut self, selector: &str) -> String {
        self.each(selector, "e.textContent")[0].as_str().unwrap().to_owned()
    }

    fn press(&mut self, key: &str, times: usize) {
        let text = if key == " " { key } else { "" };
        for kind in ["keyDown", "keyUp"].repeat(times) {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key, "text": text}));
        }
    }

    fn click(&mut self, selector: &str) {
        let area = self.each(selector, "(e.scrollIntoView(), e.getBoundingClientRect().toJSON())")
            [0]
        .take();
        let middle = |from: &str, to: &str| {
            area[from].as_f64().unwrap().midpoint(area[to].as_f64().unwrap())
        };
        let (x, y) = (middle("left", "right"), middle("top", "bottom"));
        for kind in ["mousePressed", "mouseReleased"] {
            let params = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", params);
        }
    }

    /// The row and column of each queen that `selector` matches.
    fn queens(&mut self, selector: &str) -> Value {
        self.each(selector, "[e.y, e.x].map(at => Math.ceil(at.baseVal.value / 40))")
    }

    fn resize(&mut self, width: u32) {
        let screen =
            json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    /// The page fits a phone and a desktop, has a dark look, fetched nothing and threw nothing.
    fn assert_page_is_sound(&mut self) {
        let mut backgrounds = Vec::new();
        for (width, scheme) in [(360, "dark"), (1280, "light")] {
            self.resize(width);
            let feature = json!({"name": "prefers-color-scheme", "value": scheme});
            self.call("Emulation.setEmulatedMedia", json!({"features": [feature]}));
            assert_eq!(
                self.each("html", "e.scrollWidth <= e.clientWidth"),
                json!([true]),
                "{width}"
            );
            backgrounds.push(self.each("body", "getComputedStyle(e).backgroundColor"));
        }
        assert_ne!(backgrounds[0], backgrounds[1]);
        assert_eq!(self.seen("Network.requestWillBeSent"), 1, "only the page itself is loaded");
        assert_eq!(self.seen("Runtime.exceptionThrown"), 0);
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Waiting closes the pipe first, and that ends Chromium.
        let _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs chromium"]
fn the_player_steps_through_eight_queens() {
    let mut page = Browser::start();
    page.open(0, "trace queens 8");
    assert_eq!(page.queens(".queen"), json!([]));

    page.press("ArrowRight", 7);
    assert_eq!(page.queens(".queen"), json!([[1, 1], [2, 3]]));
    assert_eq!(page.queens(".attacker"), json!([[2, 3]]));
    assert!(page.text("#caption").starts_with("reject row 3, column 3: same column"));
    page.click("#forward");
    page.click("#forward");
    assert_eq!(page.queens(".queen"), json!([[1, 1], [2, 3], [3, 5]]));
    page.click("#back");
    page.press("ArrowLeft", 5);
    assert_eq!(page.queens(".queen"), json!([[1, 1]]));

    page.click("#slider");
    let middle = page.each("#slider", "e.valueAsNumber")[0].as_u64().unwrap();
    assert!((400..700).contains(&middle));
    page.press("ArrowRight", 1);
    assert_eq!(page.text("#position"), format!("Step {} of 1,086", middle + 1));

    page.press("End", 1);
    let solution = json!([[1, 1], [2, 5], [3, 8], [4, 6], [5, 3], [6, 7], [7, 2], [8, 4]]);
    assert_eq!(page.queens(".queen"), solution);
    assert!(page.text("#caption").ends_with("solution: 1 5 8 6 3 7 2 4"));
    page.press("Home", 1);
    assert_eq!(page.queens(".queen"), json!([]));

    page.each("#speed", "e.value = 1000");
    page.press(" ", 1);
    page.ask("new Promise(done => setInterval(() => document.getElementById('play').textContent === 'Play' && done(), 20))");
    assert_eq!(page.queens(".queen"), solution);
    page.assert_page_is_sound();
}

#[test]
#[ignore = "needs chromium"]
fn the_player_shows_a_tour_its_choices_and_its_failure() {
    let mut page = Browser::start();
    page.open(0, "trace tour 3x4 --start a1 --engine warnsdorff");
    page.press("ArrowRight", 1);
    assert_eq!(page.each(".choice", "e.textContent"), json!(["1", "2"]));
    page.press("ArrowRight", 2);
    assert_eq!(page.each(".path", "e.getAttribute('points')"), json!(["20,140 60,60 100,140"]));
    page.click("#last");
    assert_eq!(page.each(".visit", "+e.textContent"), json!(Vec::from_iter(1..=12)));
    page.assert_page_is_sound();

    page.open(1, "trace tour 3x4 --start a2");
    page.press("End", 1);
    assert_eq!(page.each(".visit", "e.textContent"), json!([]));
    assert!(page.text("#caption").ends_with("no tour: every branch was explored"));
}

#[test]
#[ignore = "needs chromium"]
fn the_report_has_charts_a_table_and_a_picture() {
    let mut page = Browser::start();
    page.open(0, "compare queens 6..8 60 --engines textbook,sat --timeout 2");
    assert_eq!(
        page.each("h2", "e.textContent"),
        json!(["Time", "Formula size", "Results", "A solution", "How it was measured"])
    );
    assert_eq!(page.each("tbody tr", "e.cells[2].textContent").as_array().unwrap().len(), 8);
    assert_eq!(page.each(".chart .stop", "e.textContent"), json!(["queens 60, textbook: timeout"]));
    assert_eq!(page.each(".chart", "e.querySelectorAll('.mark').length"), json!([7, 8]));
    assert_eq!(page.each(".picture use", "e.getBBox().width > 20"), json!(vec![true; 8]));
    page.assert_page_is_sound();
}

#[test]
#[ignore = "needs chromium"]
fn no_figure_of_the_report_is_cut_at_any_width() {
    let mut page = Browser::start();
    page.open(0, "compare tour 3x5 3x10 3x120 --closed --task count --runs 2 --timeout 0.5");
    for width in [320, 390, 768, 1024, 1130, 1400] {
        page.resize(width);
        assert_eq!(
            page.each(".scroll", "e.scrollWidth <= e.clientWidth"),
            json!([true]),
            "{width}"
        );
    }
    let fills = page.each(".chart .series .mark", "getComputedStyle(e).fill");
    assert_ne!(fills[0], fills[1], "3x5 has no circuit, and 3x10 has");
}

#[test]
#[ignore = "needs chromium"]
fn a_files_name_stays_text_in_both_pages() {
    let mut page = Browser::start();
    let name = format!("<script>{}<img>.txt", "long".repeat(20));
    std::fs::write(page.folder.path().join(&name), "1 2\n2 3\n3 1\n").unwrap();
    for (command, scripts) in [("trace", 2), ("compare", 0)] {
        page.open(0, &format!("{command} graph {name}"));
        assert!(page.text("h1").contains("graph <script>long"));
        assert_eq!(page.each("script, img", "0").as_array().unwrap().len(), scripts);
        page.assert_page_is_sound();
    }
}

#[test]
#[ignore = "needs chromium"]
fn the_player_lays_down_the_options_of_an_exact_cover() {
    let mut page = Browser::start();
    page.open(0, "trace langford 4");
    let placed =
        |page: &mut Browser| page.each("#pieces use:not(.lifted)", "e.getBBox().width > 0");
    page.press("ArrowRight", 1);
    assert_eq!(placed(&mut page), json!([true]));
    assert!(page.text("#caption").starts_with("try the 4s at positions 1 and 6"));
    page.press("End", 1);
    assert_eq!(placed(&mut page), json!([true, true, true, true]));
    assert!(page.text("#caption").ends_with("solution: 4 1 3 1 2 4 3 2"));
    page.assert_page_is_sound();
}
