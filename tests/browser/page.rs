//! A tab with one of the program's pages, as a user meets it.

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::driver::{Driver, Make, Scheme};
use crate::common;

// The keys without a character, as WebDriver numbers them.
pub const TAB: &str = "\u{e004}";
pub const ENTER: &str = "\u{e007}";
pub const SHIFT: &str = "\u{e008}";
pub const ESCAPE: &str = "\u{e00c}";
pub const END: &str = "\u{e010}";
pub const HOME: &str = "\u{e011}";
pub const LEFT: &str = "\u{e012}";
pub const UP: &str = "\u{e013}";
pub const RIGHT: &str = "\u{e014}";

const LOAD: &str = "browsingContext.load";

/// The Petersen graph, which has a Hamiltonian path, no cycle, and no colouring with two colours.
pub const PETERSEN: &str =
    "1 2\n2 3\n3 4\n4 5\n5 1\n1 6\n2 7\n3 8\n4 9\n5 10\n6 8\n7 9\n8 10\n9 6\n10 7\n";

pub struct Page {
    driver: Driver,
    tab: Value,
    folder: TempDir,
    opened: u32,
}

impl Page {
    pub fn new(make: Make) -> Self {
        Page::in_scheme(make, Scheme::Light)
    }

    pub fn in_scheme(make: Make, scheme: Scheme) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut driver = Driver::start(make, scheme, folder.path());
        let tab = driver.call("browsingContext.create", json!({"type": "tab"}))["context"].take();
        let events = ["log.entryAdded", "network.beforeRequestSent", LOAD];
        driver.call("session.subscribe", json!({"events": events, "contexts": [tab]}));
        let mut page = Page { driver, tab, folder, opened: 0 };
        page.resize((1280, 720));
        page
    }

    /// Writes a file for the commands to read.
    pub fn file(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    /// Opens the page of a command, which exits with `code`, and returns what that printed.
    pub fn open(&mut self, code: i32, words: &str) -> String {
        self.open_at(code, words, "")
    }

    /// The same, at an address that ends in `fragment`.
    pub fn open_at(&mut self, code: i32, words: &str, fragment: &str) -> String {
        self.opened += 1;
        let file = self.folder.path().join(format!("{}.html", self.opened));
        let mut command = common::puzzlelab(words);
        let printed =
            common::expect(code, command.arg("--report").arg(&file).current_dir(&self.folder));
        let url = format!("file://{}", file.display());
        let params = json!({"context": self.tab, "url": format!("{url}{fragment}")});
        self.driver.call("browsingContext.navigate", params);
        // Firefox can call a navigation complete too early, so only this file's own event counts.
        self.driver.wait_for(|event| {
            let loaded = event["params"]["url"].as_str().unwrap_or_default();
            event["method"] == LOAD && loaded.starts_with(&url)
        });
        printed.stdout
    }

    /// The value of an expression, or of its promise. Since the last one, the page has logged no
    /// error and has fetched nothing but itself.
    pub fn ask(&mut self, expression: &str) -> Value {
        let expression = format!("(async () => JSON.stringify(await ({expression}) ?? null))()");
        let params = json!({"expression": expression, "target": {"context": self.tab}, "awaitPromise": true});
        let reply = self.driver.call("script.evaluate", params);
        assert_eq!(reply["type"], "success", "{expression}: {reply}");
        for event in self.driver.events.drain(..).filter(|event| event["method"] != LOAD) {
            let url = event["params"]["request"]["url"].as_str().unwrap_or_default();
            // Firefox draws the arrow of a list with a font of its own.
            let is_built_in = url.starts_with("data:font/");
            assert!(is_built_in || url.starts_with("file:") && url.contains(".html"), "{event}");
        }
        serde_json::from_str(reply["result"]["value"].as_str().unwrap()).unwrap()
    }

    pub fn wait_until(&mut self, condition: &str) {
        self.ask(&format!("new Promise(done => setInterval(() => {condition} && done(), 20))"));
    }

    /// `expression` of each element `e` that `selector` matches.
    pub fn each(&mut self, selector: &str, expression: &str) -> Value {
        self.ask(&format!("[...document.querySelectorAll('{selector}')].map(e => {expression})"))
    }

    pub fn count(&mut self, selector: &str) -> usize {
        self.each(selector, "0").as_array().unwrap().len()
    }

    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        serde_json::from_value(self.each(selector, "e.textContent")).unwrap()
    }

    pub fn text(&mut self, selector: &str) -> String {
        self.texts(selector).into_iter().next().unwrap_or_else(|| panic!("there is no {selector}"))
    }

    /// The sorted squares of the shapes that `selector` matches, on a board with this many ranks.
    pub fn squares(&mut self, selector: &str, ranks: u32) -> Vec<String> {
        let name = format!(
            "{{ const {{x, y, width, height}} = e.getBoundingClientRect();
                const at = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(e.ownerSVGElement.getScreenCTM().inverse());
                return String.fromCharCode(97 + at.x / 40) + ({ranks} - Math.floor(at.y / 40)) }}"
        );
        let names: Vec<String> = serde_json::from_value(self.each(selector, &name)).unwrap();
        names.into_iter().sorted().collect()
    }

    /// The step that the player is at.
    pub fn step(&mut self) -> usize {
        self.text(".position").split(' ').nth(1).unwrap().replace(',', "").parse().unwrap()
    }

    /// Goes to a step by its address.
    pub fn go_to(&mut self, step: usize) {
        self.ask(&format!("location.hash = {step}"));
        self.wait_until(&format!("document.querySelector('input').value == {step}"));
    }

    /// Presses the keys of `chord` together, so many times.
    pub fn press(&mut self, chord: &str, times: usize) {
        let down = chord.chars().map(|key| json!({"type": "keyDown", "value": key}));
        let up = chord.chars().rev().map(|key| json!({"type": "keyUp", "value": key}));
        let actions = vec![down.chain(up).collect_vec(); times].concat();
        self.perform(json!({"type": "key", "id": "keys", "actions": actions}));
    }

    pub fn point_at(&mut self, selector: &str) {
        let middle = "{ e.scrollIntoView({block: 'nearest'}); const {x, y, width, height} = e.getBoundingClientRect();
            return {type: 'pointerMove', x: Math.round(x + width / 2), y: Math.round(y + height / 2)} }";
        let motion = self.each(selector, middle)[0].take();
        self.perform(json!({"type": "pointer", "id": "mouse", "actions": [motion]}));
    }

    pub fn click(&mut self, selector: &str) {
        self.point_at(selector);
        let actions = ["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0}));
        self.perform(json!({"type": "pointer", "id": "mouse", "actions": actions}));
    }

    fn perform(&mut self, source: Value) {
        self.driver.call("input.performActions", json!({"context": self.tab, "actions": [source]}));
    }

    pub fn resize(&mut self, (width, height): (u32, u32)) {
        let params = json!({"context": self.tab, "viewport": {"width": width, "height": height}});
        self.driver.call("browsingContext.setViewport", params);
        self.wait_until(&format!("innerWidth == {width} && innerHeight == {height}"));
    }
}
